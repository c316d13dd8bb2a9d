// The menu that drops a ready-made object into the picture.
import type { Ocean, Scene, Vector } from '../index.ts';
import { add, unit } from '../ocean/vectors.ts';
import { addCommand } from './shell/commands.ts';
import { toLabel } from './words.ts';

type SceneObject = NonNullable<Scene['objects']>[number];

const ON_ITS_SIDE: SceneObject['rotation'] = [0.1, 0.1, 0.7, 0.7];
const disc = (radius: number, height: number, y: number) => ({
  shape: { type: 'cylinder' as const, radius, height },
  position: [0, y, 0] as Vector,
});

const STARTERS: Record<string, SceneObject> = {
  crate: { shape: { type: 'box', size: [1.3, 0.8, 1] }, material: 'pine', density: 350, rotation: [0.1, 0.3, 0, 0.95] },
  ball: { shape: { type: 'sphere', radius: 0.45 }, material: 'plastic', density: 150 },
  barrel: {
    shape: { type: 'cylinder', radius: 0.36, height: 1 },
    material: 'oak',
    density: 400,
    rotation: ON_ITS_SIDE,
  },
  log: { shape: { type: 'cylinder', radius: 0.28, height: 4.5 }, material: 'pine', rotation: ON_ITS_SIDE },
  buoy: {
    shape: {
      type: 'compound',
      parts: [
        disc(0.8, 0.7, 0),
        disc(0.3, 0.8, 0.75),
        { ...disc(0.3, 0.3, 1.3), color: [0.75, 0.75, 0.72] },
        disc(0.3, 0.3, 1.6),
        { ...disc(0.09, 0.3, 1.9), color: [0.8, 0.6, 0.2] },
      ],
    },
    material: 'steel',
    color: [0.55, 0.025, 0.015],
    density: 400,
    centerOfMass: [0, -0.5, 0],
  },
  boat: { shape: { type: 'motorboat' }, motor: {} },
};

/** Where things land when the middle of the picture shows the sky or the far distance. */
const AHEAD_M = 16;

async function landingPlace(ocean: Ocean): Promise<Vector> {
  const { position: eye, target } = ocean.getCamera();
  // Strewn, so that one does not land inside the last.
  const seen = await ocean.pick(innerWidth * (0.35 + 0.2 * Math.random()), innerHeight * (0.55 + 0.1 * Math.random()));
  const offset = add(seen?.position ?? target, eye, -1);
  if (seen && Math.hypot(...offset) < AHEAD_M + 4 * Math.abs(offset[1])) return seen.position;
  const [x, , z] = add(eye, unit([offset[0], 0, offset[2]]), AHEAD_M + 2 * Math.abs(offset[1]));
  const [water] = await ocean.sampleWater([[x, z]]);
  return [x, water?.height ?? 0, z];
}

async function addObject(ocean: Ocean, name: string): Promise<void> {
  const place = add(await landingPlace(ocean), [0, name === 'boat' ? 0 : 2, 0]);
  const taken = new Set(ocean.getScene({ data: false }).objects?.map(({ id }) => id));
  let id = name;
  for (let number = 2; taken.has(id); number++) id = `${name}-${number}`;
  await ocean.set('/objects/-', { id, ...STARTERS[name], position: place.map((value) => Number(value.toFixed(1))) });
}

export function offerObjects(ocean: Ocean): void {
  for (const name of Object.keys(STARTERS))
    addCommand({ label: toLabel(name), menu: 'add', run: () => addObject(ocean, name) });
}
