// Where a new pontoon goes, and how large it is.
import type { Pontoon } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { idsOf } from '../viewport/ids.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { freeName } from './names.ts';

const SEA_WATER_DENSITY = 1025;
/** As shares of the hull's beam and length: the corners, across from each other so that two balance, then between. */
const PLACES: [name: string, across: number, along: number][] = [
  ['port bow', 0, 0],
  ['starboard stern', 1, 1],
  ['starboard bow', 1, 0],
  ['port stern', 0, 1],
  ['port', 0, 0.5],
  ['starboard', 1, 0.5],
  ['bow', 0.5, 0],
  ['stern', 0.5, 1],
];

const idAt = ({ scene }: Workspace, pointer: string) => idsOf(scene, 'objects')[thingAt(pointer)?.index ?? 0] ?? '';

/** The bounds and the sockets of the object at a pointer. */
export const describeObject = (workspace: Workspace, pointer: string) =>
  workspace.ocean.describeMesh(idAt(workspace, pointer));

async function add(workspace: Workspace, pointer: string, count: number): Promise<void> {
  const { ocean } = workspace;
  const id = idAt(workspace, pointer);
  // A scattered object is there only as its copies.
  const { mass = SEA_WATER_DENSITY } = (await ocean.getPose(id)) ?? (await ocean.getPose(`${id}.0`)) ?? {};
  const [least, greatest] = describeObject(workspace, pointer)?.bounds ?? [[-1, -1, -1] as Vector, [1, 1, 1] as Vector];
  const pontoons: Pontoon[] = [...(workspace.scene.objects?.[thingAt(pointer)?.index ?? 0]?.pontoons ?? [])];
  // Four of them carry the object when half under water.
  const radius = Math.max(0.0025, Math.cbrt((3 * mass) / (8 * Math.PI * SEA_WATER_DENSITY)));
  const y = Math.min(least[1] + radius, (least[1] + greatest[1]) / 2);
  const between = (axis: 0 | 2, share: number) => least[axis] + share * (greatest[axis] - least[axis]);

  for (let added = 0; added < count; added++) {
    const isFree = ([name]: (typeof PLACES)[number], index: number) =>
      pontoons.every(({ id }) => id !== name) && (index >= pontoons.length || pontoons.every(isOurs));
    const [name, across, along] = PLACES.find(isFree) ?? ['middle', 0.5, 0.5];
    const position = [between(0, across), y, between(2, along)].map((value) => Number(value.toFixed(3))) as Vector;
    pontoons.push({ id: freeName(pontoons, name), position, radius: Number(radius.toPrecision(2)) });
  }
  await workspace.set(`${pointer}/pontoons`, pontoons);
}

const isOurs = ({ id }: Pontoon) => PLACES.some(([name]) => name === id);

let last: Promise<unknown> = Promise.resolve();

/** Each call waits for the one before, so that quick clicks fill different corners. */
export function addPontoon(workspace: Workspace, objectPointer: string, count = 1): Promise<void> {
  const adding = last.then(() => add(workspace, objectPointer, count));
  last = adding.catch(() => {});
  return adding;
}
