// An object as a naval architect sees it: what floats it, what it weighs, and which way is up and ahead.
import type { Draft, HullDescription, HullPart, Quaternion, Viewer } from '../../generated/spindrift.js';
import type { Vector } from '../types.ts';
import { add, cross, dot, rotate } from '../vectors.ts';

export type Rotation = Quaternion;
export type Ball = Extract<HullPart, { radius: number }>;

/** Three directions in the object's frame, right-handed. */
export interface Axes {
  starboard: Vector;
  up: Vector;
  aft: Vector;
}

export interface Hull extends HullDescription {
  upright: Axes;
}

const [X, Y, Z]: [Vector, Vector, Vector] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const scaled = (vector: Vector, scale: number): Vector => add([0, 0, 0], vector, scale);

/** The world's up, in the frame of an object with this rotation. */
export const upIn = ([x, y, z, w]: Rotation): Vector => rotate([x, y, z, -w], Y);

/** The point of the parts that lies least far along a direction. */
export function lowestPoint(parts: Hull['parts'], up: Vector): Vector {
  const points = parts.flatMap((part) => ('radius' in part ? [add(part.center, up, -part.radius)] : part.corners));
  return points.reduce((lowest, point) => (dot(point, up) < dot(lowest, up) ? point : lowest), points[0] ?? [0, 0, 0]);
}

/** The least and the most that the parts reach along a direction. */
export function extent(parts: Hull['parts'], along: Vector): [number, number] {
  return [dot(lowestPoint(parts, along), along), dot(lowestPoint(parts, scaled(along, -1)), along)];
}

/** Up is the side that starts uppermost. The bow is toward -Z, unless the object is longer the other way. */
function uprightAxes(parts: Hull['parts'], rotation: Rotation): Axes {
  const start = upIn(rotation);
  const sides = [Y, X, Z].flatMap((axis) => [axis, scaled(axis, -1)]);
  const up = sides.reduce((best, side) => (dot(side, start) > dot(best, start) + 1e-9 ? side : best));
  const length = (axis: Vector) => extent(parts, axis).reduce((least, most) => most - least);
  const level = [Z, scaled(X, -1), Y].filter((axis) => dot(axis, up) === 0);
  const aft = level.reduce((best, axis) => (length(axis) > 1.001 * length(best) ? axis : best));
  return { starboard: cross(up, aft), up, aft };
}

/** `rotation` is the one that the scene gives the object. */
export function readHull(draft: Draft, index: number, rotation: Rotation = [0, 0, 0, 1]): Hull | undefined {
  const hull = draft.describeHull(index);
  if (!hull) return undefined;
  const size = Math.hypot(...rotation);
  return { ...hull, upright: uprightAxes(hull.parts, rotation.map((part) => part / size) as Rotation) };
}

/** What the engine would make of an object with these fields changed. The scene stays as it is. */
export function hullWith(viewer: Viewer, index: number, changes: object = {}): Hull | undefined {
  const draft = viewer.draft();
  try {
    for (const [key, value] of Object.entries(changes)) draft.set(`/objects/${index}/${key}`, JSON.stringify(value));
    return readHull(draft, index);
  } finally {
    draft.free();
  }
}

/** The world's level directions and its up, for a hull that is heeled to starboard and then trimmed bow up, in radians. */
export function inclined({ starboard, up, aft }: Axes, heel: number, trim: number): Axes {
  const mast = add(scaled(up, Math.cos(heel)), starboard, -Math.sin(heel));
  return {
    starboard: add(scaled(starboard, Math.cos(heel)), up, Math.sin(heel)),
    up: add(scaled(mast, Math.cos(trim)), aft, -Math.sin(trim)),
    aft: add(scaled(aft, Math.cos(trim)), mast, Math.sin(trim)),
  };
}

/** The inverse of `inclined`. */
export function inclination({ starboard, up, aft }: Axes, rotation: Rotation): { heel: number; trim: number } {
  const sky = upIn(rotation);
  const [across, over] = [-dot(sky, starboard), dot(sky, up)];
  return { heel: Math.atan2(across, over), trim: Math.atan2(-dot(sky, aft), Math.hypot(across, over)) };
}

/** The rotation that turns these axes to the world's X, Y and Z, from its largest component (Shepperd 1978). */
export function rotationOf({ starboard: [a, b, c], up: [d, e, f], aft: [g, h, i] }: Axes): Rotation {
  const candidates: Rotation[] = [
    [1 + a - e - i, b + d, c + g, h - f],
    [b + d, 1 - a + e - i, f + h, c - g],
    [c + g, f + h, 1 - a - e + i, d - b],
    [h - f, c - g, d - b, 1 + a + e + i],
  ];
  const best = candidates.sort((one, other) => Math.hypot(...other) - Math.hypot(...one))[0] as Rotation;
  return best.map((part) => part / Math.hypot(...best)) as Rotation;
}
