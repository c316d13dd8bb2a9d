// Labels at points of the scene, and on the water and objects as they move.
import type { Pose } from '../../generated/spindrift.js';
import type { Ocean } from '../../ocean/ocean.ts';
import type { GroundPoint, MeshDescription, Vector } from '../../ocean/types.ts';
import { add, rotate } from '../../ocean/vectors.ts';
import { make } from '../dom.ts';
import { coalesced, mistake, numbersIn, type Place } from './part.ts';
import { type Pin, showPins } from './pins.ts';

/** A pose comes a frame or two late, and is carried forward by its velocity. After longer, time has jumped. */
const MAX_LEAD_S = 0.25;

interface Label {
  content: Node | string;
  name: string;
  at: string;
}

/** A label ends after its anchor, so its text may hold commas. */
function parseLabels(list: string): Label[] {
  return [...list.matchAll(/[^\s,][^@]*(@[^,]*)?/g)].map(([item]) => {
    const sign = item.includes('@') ? item.lastIndexOf('@') : item.length;
    const name = item.slice(0, sign).trim();
    return { content: name, name, at: item.slice(sign + 1).trim() };
  });
}

function childLabel(child: HTMLElement): Label {
  const slot = make('slot');
  slot.assign(child);
  return { content: slot, name: child.textContent?.trim() ?? '', at: child.dataset.at?.trim() ?? '' };
}

/** The middle of the top of its bounds as they now lie, so that the label does not cover it. */
function topOf(shape: MeshDescription | null | undefined, { position, rotation }: Pose): Vector {
  if (!shape) return position;
  const [least, greatest] = shape.bounds;
  const half = add([0, 0, 0], add(greatest, least, -1), 0.5);
  const reaches: Vector[] = [
    [half[0], 0, 0],
    [0, half[1], 0],
    [0, 0, half[2]],
  ];
  const rise = reaches.reduce((sum, reach) => sum + Math.abs(rotate(rotation, reach)[1]), 0);
  return add(add(position, rotate(rotation, add(least, half))), [0, rise, 0]);
}

/** On the water, or where that is dry on the land. */
async function surfaceAt(ocean: Ocean, points: GroundPoint[]): Promise<Vector[]> {
  if (points.length === 0) return [];
  const waters = await ocean.sampleWater(points);
  const lands = waters.every(({ water }) => water !== null) ? [] : await ocean.sampleTerrain(points);
  return points.map(([x, z], index) => {
    const { water = null, height = 0 } = waters[index] ?? {};
    return [x, water === null ? (lands[index]?.height ?? 0) : height, z];
  });
}

export async function showLabels(place: Place, list: string, children: HTMLElement[]): Promise<void> {
  const { ocean, signal, complain } = place;
  const followed = new Map<string, (Pose & { top: Vector }) | null>();
  const whereIs = (id: string) => {
    const pose = followed.get(id);
    if (!pose) return undefined;
    const lead = ocean.engine.drawnTime() - pose.time;
    return add(pose.top, pose.velocity, Math.abs(lead) < MAX_LEAD_S ? lead : 0);
  };

  const labels = [...parseLabels(list), ...children.map(childLabel)];
  if (labels.length === 0) return;
  const grounds: GroundPoint[] = [];
  let surface: Vector[] = [];
  const pins = labels.map(({ content, at }): Pin => {
    const [point, ground] = [numbersIn(at, 3) as Vector | undefined, numbersIn(at, 2) as GroundPoint | undefined];
    if (ground) {
      const index = grounds.push(ground) - 1;
      return { content, where: () => surface[index] };
    }
    if (!point && at) followed.set(at, null);
    return { content, where: () => point ?? whereIs(at) };
  });
  const placePins = showPins(place, pins);

  const shapes = new Map<string, MeshDescription | null>();
  ocean.addEventListener('change', () => shapes.clear(), { signal });
  const follow = coalesced(async () => {
    const read = async (id: string) => {
      const pose = await ocean.getPose(id);
      if (!shapes.has(id)) shapes.set(id, ocean.describeMesh(id));
      followed.set(id, pose && { ...pose, top: topOf(shapes.get(id), pose) });
    };
    [surface] = await Promise.all([surfaceAt(ocean, grounds), ...[...followed.keys()].map(read)]);
    placePins();
  }, place);
  if (followed.size + grounds.length > 0) ocean.addEventListener('frame', follow, { signal });
  await follow();

  for (const { name, at } of labels) {
    if (!at) complain(mistake(`The label "${name}" has no place. Give it "x y z", "x z" or the id of an object.`));
    else if (followed.get(at) === null) {
      complain(mistake(`The label "${name}" is at "${at}", which is neither "x y z", "x z" nor the id of an object.`));
    }
  }
}
