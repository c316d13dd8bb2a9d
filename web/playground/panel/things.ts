// Duplicating and removing water bodies, objects, and the items of any other list.
import {
  NUMBER_KEY_DEFAULTS,
  OBJECT_DEFAULTS,
  PONTOON_DEFAULTS,
  RIVER_POINT_DEFAULTS,
  SCATTER_DEFAULTS,
} from '../../generated/defaults.ts';
import type { Pontoon, RiverPoint, SceneObject, Water } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { valueAt } from '../../ocean/pointer.ts';
import { add } from '../../ocean/vectors.ts';
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { nameOf } from '../words.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { shortRotation } from './attitude.ts';
import { freeName } from './names.ts';
import { describeObject } from './pontoons.ts';
import { setAndTidy } from './unused-assets.ts';

export { addPontoon } from './pontoons.ts';

const MAX_PLACES_TRIED = 12;

const isThing = (pointer: string) => /^\/(water|objects)\/\d+$/.test(pointer);
const rounded = (value: number) => Number(value.toFixed(2));
const breadth = (values: number[]) => Math.max(...values) - Math.min(...values);

const anchorsOf = ({ mooring = [] }: SceneObject) => [mooring].flat().map(({ anchor }) => anchor);

/** Moves points, or areas of two points, to the east. */
function shift(by: number, points: (number[] | undefined)[], areas: (number[] | undefined)[] = []): void {
  for (const point of [...points, ...areas]) if (point) point[0] = rounded((point[0] ?? 0) + by);
  for (const area of areas) if (area) area[2] = rounded((area[2] ?? 0) + by);
}

/** Beside where the original has floated to, and clear of any copies that are there already. */
async function setBeside(workspace: Workspace, pointer: string, copy: SceneObject): Promise<void> {
  const ids = new Set(workspace.ocean.resolved.bodyIds(thingAt(pointer)?.index ?? 0));
  const [least, greatest] = describeObject(workspace, pointer)?.bounds ?? [[0, 0, 0] as Vector, [1, 1, 1] as Vector];
  const size = Math.hypot(...add(greatest, least, -1));
  const bodies = await workspace.ocean.getObjects();
  if (copy.scatter) {
    const [x0, z0, x1, z1] = copy.scatter.area ?? SCATTER_DEFAULTS.area;
    const own = bodies.filter(({ id }) => ids.has(id));
    const drift = (axis: 0 | 2, middle: number) =>
      own.reduce((sum, { position }) => sum + (position[axis] - middle) / own.length, 0);
    const [east, south] = [drift(0, (x0 + x1) / 2) + size, drift(2, (z0 + z1) / 2)];
    copy.scatter.area = [rounded(x0 + east), rounded(z0 + south), rounded(x1 + east), rounded(z1 + south)];
    return shift(size, anchorsOf(copy));
  }
  const { position = copy.position ?? OBJECT_DEFAULTS.position, rotation } = bodies.find(({ id }) => ids.has(id)) ?? {};
  const isTaken = (east: number) =>
    bodies.some((body) => Math.hypot(...add(body.position, add(position, [east, 0, 0]), -1)) < size / 2);
  let east = size;
  for (let tried = 1; tried < MAX_PLACES_TRIED && isTaken(east); tried++) east += size;
  copy.position = position.map(rounded) as Vector;
  const turned = rotation && shortRotation(rotation, copy.rotation);
  if (turned) copy.rotation = turned;
  shift(east, [copy.position, ...anchorsOf(copy)]);
}

/** So that a copy shows beside its original, and not inside it. */
async function setAside(workspace: Workspace, pointer: string, copy: unknown): Promise<void> {
  if (/^\/objects\/\d+$/.test(pointer)) await setBeside(workspace, pointer, copy as SceneObject);
  else if (isThing(pointer)) {
    const { type, outline = [], holes = [], path = [], flow } = copy as Water;
    const spine = path.flatMap(({ position }) => (position ? [position] : []));
    const widest = Math.max(RIVER_POINT_DEFAULTS.width, ...path.map(({ width = 0 }) => width));
    if (type === 'lake') shift(1.2 * breadth(outline.map(([x]) => x)), [...outline, ...holes.flat()]);
    if (type === 'river') shift(breadth(spine.map(([x]) => x)) + 2 * widest, spine, [flow?.area]);
  } else if (pointer.includes('/pontoons/')) {
    // Most hulls are the same on both sides.
    const pontoon = copy as Pontoon;
    const [x, y, z] = pontoon.position ?? PONTOON_DEFAULTS.position;
    const others = valueAt(workspace.scene, pointer.replace(/\/\d+$/, '')) as Pontoon[];
    const isTaken = x === 0 || others.some(({ position }) => String(position) === String([-x, y, z]));
    pontoon.position = isTaken
      ? [x, y, rounded(z + (z > 0 ? -2 : 2) * (pontoon.radius ?? PONTOON_DEFAULTS.radius))]
      : [-x, y, z];
    pontoon.socket = undefined;
  } else if (pointer.includes('/holes/')) {
    const hole = copy as number[][];
    shift(1.2 * breadth(hole.map(([x = 0]) => x)), hole);
  }
}

/** A point halfway to the next one, or at the end of a line a little further on. */
function pointAfter(points: number[][], index: number): number[] {
  const [here = [], next] = points.slice(index);
  const [other, share] = next ? [next, 0.5] : [points[index - 1] ?? here, -0.5];
  return here.map((value, axis) => rounded(value + share * ((other[axis] ?? 0) - value)));
}

export function duplicate(workspace: Workspace, pointer: string): Promise<void> {
  return workspace.inTurn(() => addCopy(workspace, pointer));
}

async function addCopy(workspace: Workspace, pointer: string): Promise<void> {
  const [, listPointer = '', at] = /^(.*)\/(\d+)$/.exec(pointer) ?? [];
  if (!at) return;
  const index = Number(at);
  // A list that is absent and yet shows an item holds its default, which is one empty item.
  const list = (valueAt(workspace.scene, listPointer) ?? [{}]) as { id?: string }[];
  const copy = structuredClone(list[index]);
  const insert = (item: unknown) => workspace.set(listPointer, (list as unknown[]).toSpliced(index + 1, 0, item));
  if (!copy) return;
  if (Array.isArray(copy) && typeof copy[0] === 'number') await insert(pointAfter(list as number[][], index));
  else if (listPointer.endsWith('/path')) {
    const points = (list as RiverPoint[]).map(({ position = RIVER_POINT_DEFAULTS.position }) => position);
    await insert({ ...copy, position: pointAfter(points, index) });
  } else if (listPointer.endsWith('/keys')) {
    const times = (list as { time?: number }[]).map(({ time = NUMBER_KEY_DEFAULTS.time }) => time);
    const [time = 0, next = time + 2] = times.slice(index);
    await insert({ ...copy, time: (time + next) / 2 });
  } else {
    if (copy.id) copy.id = freeName(list, copy.id.replace(/-\d+$/, ''));
    await setAside(workspace, pointer, copy);
    // At the end, so that what points at the others still does.
    const added = `${listPointer}/${(valueAt(workspace.scene, listPointer) as unknown[] | undefined)?.length ?? list.length}`;
    if ((await workspace.set(added, copy)) && workspace.selection === pointer) workspace.select(added);
  }
}

export async function remove(workspace: Workspace, pointer: string): Promise<void> {
  const [, list = '', at] = /^(.*)\/(\d+)$/.exec(pointer) ?? [];
  const name = nameOf(valueAt(workspace.scene, pointer), list === '/water' ? 'water' : 'object', Number(at));
  // Of things that are alike, only this knows which one goes.
  const { selection } = workspace;
  if (`${selection}/`.startsWith(`${pointer}/`))
    workspace.select(isThing(pointer) ? null : pointer.split('/', 3).join('/'));
  if (!(await setAndTidy(workspace, pointer, undefined))) workspace.select(selection);
  else if (isThing(pointer)) notice.info(`Removed ${name}. Undo brings it back.`);
}

export function offerThings(workspace: Workspace): void {
  const onSelection = (act: typeof remove) => () => {
    // The tools have selections of their own.
    const isInTool = document.activeElement?.closest('#graph-editor, #drawer, #timeline');
    return workspace.selection && !isInTool && act(workspace, workspace.selection);
  };
  addCommand({ label: 'Duplicate what is selected', keys: ['Ctrl+D'], run: onSelection(duplicate) });
  addCommand({ label: 'Remove what is selected', keys: ['Delete', 'Backspace'], run: onSelection(remove) });
}
