// The menu that drops a ready-made object into the picture.
import type { Ocean, Scene, Vector } from '../index.ts';
import { add, unit } from '../ocean/vectors.ts';
import { Weather } from './panel/front/weather.ts';
import { freeName } from './panel/names.ts';
import { addCommand } from './shell/commands.ts';
import { byId, make } from './shell/dom.ts';
import { canvas } from './viewport/overlay.ts';
import { toLabel } from './words.ts';
import { thingAt, type Workspace } from './workspace.ts';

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
  log: {
    shape: { type: 'cylinder', radius: 0.28, height: 4.5 },
    material: 'pine',
    rotation: ON_ITS_SIDE,
    river: { alignment: {} },
  },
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
  sailboat: { shape: { type: 'sailboat' } },
};

/** Where things land when the middle of the picture shows the sky or the far distance. */
const AHEAD_M = 16;

async function landingPlace(ocean: Ocean): Promise<Vector> {
  const { position: eye, target } = ocean.getCamera();
  // Strewn, so that one does not land inside the last.
  const [across, down] = [0.35 + 0.2 * Math.random(), 0.55 + 0.1 * Math.random()];
  const seen = await ocean.pick(canvas.clientWidth * across, canvas.clientHeight * down);
  const offset = add(seen?.position ?? target, eye, -1);
  if (seen && Math.hypot(...offset) < AHEAD_M + 4 * Math.abs(offset[1])) return seen.position;
  const [x, , z] = add(eye, unit([offset[0], 0, offset[2]]), AHEAD_M + 2 * Math.abs(offset[1]));
  const [water] = await ocean.sampleWater([[x, z]]);
  return [x, water?.height ?? 0, z];
}

/** Near the head of the river that is selected, if one is. */
function riverHead({ scene, selection }: Workspace): Vector | undefined {
  const thing = thingAt(selection);
  const water = thing?.list === 'water' ? scene.water?.[thing.index] : undefined;
  const [head, next] = (water?.type === 'river' ? (water.path ?? []) : []).map(({ position }) => position);
  return head && next && add(head, add(next, head, -1), 0.2 + 0.2 * Math.random());
}

async function addObject(workspace: Workspace, name: string): Promise<void> {
  const place = add(riverHead(workspace) ?? (await landingPlace(workspace.ocean)), [
    0,
    name.endsWith('boat') ? 0 : 2,
    0,
  ]);
  const id = freeName(workspace.scene.objects ?? [], name);
  const position = place.map((value) => Number(value.toFixed(1)));
  await workspace.asOneStep(async () => {
    // Sails need a wind, and the one that raised the sea is the obvious one.
    const weather = name === 'sailboat' && !workspace.scene.wind && Weather.of(workspace.scene);
    if (weather !== false) await workspace.set('/wind', weather?.wind ?? {});
    await workspace.set('/objects/-', { id, ...STARTERS[name], position });
  });
}

async function addOcean(workspace: Workspace): Promise<void> {
  const { water = [] } = workspace.scene;
  const isAdded = await workspace.set('/water/-', { id: freeName(water, 'sea'), type: 'ocean' });
  if (isAdded) workspace.select(`/water/${water.length}`);
}

export function offerObjects(workspace: Workspace): void {
  for (const name of Object.keys(STARTERS))
    addCommand({ label: toLabel(name), menu: 'add', run: () => addObject(workspace, name) });
  addCommand({ label: 'Ocean', menu: 'add', run: () => addOcean(workspace) });
}

/** A large button for the same menu. */
export const addMenuButton = (): HTMLElement =>
  make('button', { type: 'button', className: 'primary add', popoverTargetElement: byId('add-menu') }, 'Add something');
