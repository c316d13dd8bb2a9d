// Moving and turning an object. The handles sit where it is now, and make that, as changed, where it starts.
import { OBJECT_DEFAULTS, SCATTER_DEFAULTS } from '../../../generated/defaults.ts';
import type { SceneObject } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add, cross, dot, rotate } from '../../../ocean/vectors.ts';
import { shortRotation } from '../../panel/attitude.ts';
import { type Movable, moveHandles, ringHandles, slide } from '../handles/gizmo.ts';
import { isInView, loopThrough, SQUARE } from '../handles/marks.ts';
import { roundTo } from '../handles/tracks.ts';
import type { Drawing, Edits, Handle } from '../handles/types.ts';
import type { Body, Placement } from './body.ts';

export type Mode = 'move' | 'rotate';
type Rotation = Placement['rotation'];

/** A body that is this near to where it starts has not moved. */
const UNMOVED_M = 0.002;

function turned([x, y, z, w]: Rotation, axis: Vector, degrees: number): Rotation {
  const half = (degrees * Math.PI) / 360;
  const [by, cosine] = [add([0, 0, 0], axis, Math.sin(half)), Math.cos(half)];
  return [...add(add(cross(by, [x, y, z]), by, w), [x, y, z], cosine), cosine * w - dot(by, [x, y, z])];
}

/** The scene's own numbers where they still hold, and short ones elsewhere. */
function shortPosition(position: Vector, start: Vector = OBJECT_DEFAULTS.position): Vector {
  const short = (value: number, own = 0) => (Math.abs(value - own) < UNMOVED_M ? own : roundTo(value, 0.01));
  return position.map((value, index) => short(value, start[index])) as Vector;
}

export function objectHandles(view: Projection, pointer: string, object: SceneObject, body: Body, mode: Mode) {
  const now = body.placement;
  if (!now) return [];
  const origin = add(now.position, rotate(now.rotation, body.pivot));
  const start = (position: Vector, rotation: Rotation): Edits => {
    body.assume({ position, rotation });
    return { [`${pointer}/position`]: position, [`${pointer}/rotation`]: shortRotation(rotation, object.rotation) };
  };
  const turn = (axis: Vector, degrees: number) => {
    const rotation = turned(now.rotation, axis, degrees);
    return start(shortPosition(add(origin, rotate(rotation, body.pivot), -1), object.position), rotation);
  };
  const values = shortPosition(now.position, object.position);
  const handles =
    mode === 'rotate'
      ? ringHandles(view, body.id, origin, turn)
      : moveHandles(view, { name: body.id, origin, values, place: (position) => start(position, now.rotation) });
  return handles.map((handle): Handle => ({ ...handle, holdsTime: true }));
}

/** Copies have no one place, so it is the area that they start in which is moved and stretched. */
export function scatterDrawing(view: Projection, pointer: string, object: SceneObject, name: string): Drawing {
  const [x0, z0, x1, z1] = object.scatter?.area ?? SCATTER_DEFAULTS.area;
  const [x, y, z] = object.position ?? OBJECT_DEFAULTS.position;
  const area = (...values: number[]) => ({ [`${pointer}/scatter/area`]: values.map((at) => roundTo(at, 0.001)) });
  const middle: Vector = [(x0 + x1) / 2, y, (z0 + z1) / 2];
  const move = (to: Vector): Edits => {
    const [east, , south] = add(to, middle, -1);
    return { ...area(x0 + east, z0 + south, x1 + east, z1 + south), [`${pointer}/position`]: [x, to[1], z] };
  };
  const corner = (origin: Vector, place: Movable['place']): Movable => ({ name, origin, values: origin, place });
  const corners = [
    corner([x0, y, z0], ([x, , z]) => area(Math.min(x, x1), Math.min(z, z1), x1, z1)),
    corner([x1, y, z0], ([x, , z]) => area(x0, Math.min(z, z1), Math.max(x, x0), z1)),
    corner([x1, y, z1], ([x, , z]) => area(x0, z0, Math.max(x, x0), Math.max(z, z0))),
    corner([x0, y, z1], ([x, , z]) => area(Math.min(x, x1), z0, x1, Math.max(z, z0))),
  ];
  const stretch = (thing: Movable, index: number): Handle[] => {
    const [key, label] = [`corner ${index}`, `Corner ${index + 1} of the area of ${name}`];
    const handle = {
      key,
      label,
      look: 'size',
      at: view.project(thing.origin),
      knob: SQUARE,
      begin: slide(view, thing),
    };
    return isInView(view, thing.origin) ? [handle] : [];
  };
  const edge = corners.map(({ origin }) => origin);
  return {
    lines: { edge: loopThrough(view, edge) },
    handles: [...corners.flatMap(stretch), ...moveHandles(view, { name, origin: middle, values: middle, place: move })],
  };
}
