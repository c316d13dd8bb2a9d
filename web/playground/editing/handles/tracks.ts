// What a motion on the screen means in the world: along a line, across a plane, or round an axis.
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add, cross, dot, unit } from '../../../ocean/vectors.ts';
import type { Motion, Pixel } from './types.ts';

export type Axes = [Vector, Vector, Vector];
export const WORLD: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Toward the horizon a pixel stands for no end of metres, so a drag goes at most this many times as far away. */
const FARTHEST = 5;
/** The sine of the slant below which a plane is too nearly edge on for a ray to be cut with it. */
const EDGE_ON = { plane: 0.06, ring: 0.3 };
const DEGREES = { step: 5, snap: 15 };

/** To a multiple of `grain`, with no tail of binary digits. */
export const roundTo = (value: number, grain: number) => Number((Math.round(value / grain) * grain).toFixed(4)) || 0;

export const metresPerPixel = (view: Projection, point: Vector) => view.project(point).depth * view.perPixel;

/** The least of 1, 5, 10, 50 and so on, or their fractions, that is at least `value`. */
function roundNumber(value: number): number {
  const power = 10 ** Math.ceil(Math.log10(Math.max(value, 0.001)));
  return value <= power / 2 && power > 0.001 ? power / 2 : power;
}

/** Lengths that suit the scale at which a point is seen. */
class Ruler {
  readonly perPixel: number;

  constructor(perPixel: number) {
    this.perPixel = perPixel;
  }

  /** What values are rounded to: about a pixel, so that links stay short. */
  get grain(): number {
    return 10 ** Math.max(-3, Math.floor(Math.log10(2 * this.perPixel)));
  }

  step({ snaps }: Motion): number {
    return roundNumber(this.perPixel * (snaps ? 16 : 3));
  }

  round(value: number, motion: Motion): number {
    return roundTo(value, motion.snaps ? this.step(motion) : this.grain);
  }
}

export const rulerAt = (view: Projection, point: Vector) => new Ruler(Math.abs(metresPerPixel(view, point)));

/** The way that `axis` runs on the screen, and the pixels that a metre of it takes. Seen end on, it runs up. */
export function onScreen(view: Projection, origin: Vector, axis: Vector): Pixel & { perMetre: number } {
  const size = metresPerPixel(view, origin);
  const [from, to] = [view.project(origin), view.project(add(origin, axis, size))];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const way = length > 0.05 ? { x: (to.x - from.x) / length, y: (to.y - from.y) / length } : { x: 0, y: -1 };
  return { ...way, perMetre: Math.max(length, 0.2) / size };
}

/** Metres along `axis`. Right and up are the keys for more. */
export function along(view: Projection, origin: Vector, axis: Vector, motion: Motion): number {
  const { pixels, steps } = motion;
  if (steps) return (steps.right + steps.up) * rulerAt(view, origin).step(motion);
  const { x, y, perMetre } = onScreen(view, origin, axis);
  const flat = (pixels.x * x + pixels.y * y) / perMetre;
  // Undoes the perspective: a point that has gone t along the axis is seen at t / (1 + t * receding).
  const receding = dot(axis, view.forward) / view.project(origin).depth;
  return flat / Math.max(1 - flat * receding, 1 / FARTHEST);
}

/** Where the ray through a pixel meets a plane, or as far toward the horizon as is allowed. */
export function onPlane(view: Projection, origin: Vector, normal: Vector, { x, y }: Pixel): Vector {
  const ray = view.ray(x, y);
  const farthest = FARTHEST * Math.abs(view.project(origin).depth);
  const depth = dot(add(origin, view.eye, -1), normal) / dot(ray, normal);
  const point = add(view.eye, ray, depth > 0 ? Math.min(depth, farthest) : farthest);
  return add(point, normal, dot(add(origin, point, -1), normal));
}

const slantOf = (view: Projection, origin: Vector, normal: Vector) =>
  Math.abs(dot(unit(add(origin, view.eye, -1)), normal));

/** A shift in the plane of two axes. Each arrow key keeps to the axis that looks most like its way. */
export function across(view: Projection, origin: Vector, u: Vector, v: Vector, motion: Motion): Vector {
  const { pixels, steps } = motion;
  const normal = cross(u, v);
  const away = add(view.forward, view.down, -1);
  const toward = (axis: Vector, way: Vector) => add([0, 0, 0], axis, dot(axis, way) < 0 ? -1 : 1);
  const mix = (right: Vector, a: number, ahead: Vector, b: number) =>
    add(add([0, 0, 0], toward(right, view.right), a), toward(ahead, away), b);
  if (steps) {
    const [right, ahead] = Math.abs(dot(u, view.right)) >= Math.abs(dot(v, view.right)) ? [u, v] : [v, u];
    const step = rulerAt(view, origin).step(motion);
    return mix(right, steps.right * step, ahead, steps.up * step);
  }
  if (slantOf(view, origin, normal) < EDGE_ON.plane) {
    const [ahead, size] = [unit(cross(normal, view.right)), metresPerPixel(view, origin)];
    return mix(cross(ahead, normal), pixels.x * size, ahead, -FARTHEST * pixels.y * size);
  }
  const { x, y } = view.project(origin);
  return add(onPlane(view, origin, normal, { x: x + pixels.x, y: y + pixels.y }), origin, -1);
}

/** Whole degrees about `axis`, for a ring of `radius` pixels that was taken at `press`. */
export function around(
  view: Projection,
  ring: { origin: Vector; axis: Vector; radius: number },
  press: Pixel,
  { pixels, steps, snaps }: Motion,
): number {
  if (steps) return (steps.right + steps.up) * (snaps ? DEGREES.snap : DEGREES.step);
  const { origin, axis, radius } = ring;
  const spoke = (pixel: Pixel) => add(onPlane(view, origin, axis, pixel), origin, -1);
  const [from, to] = [spoke(press), spoke({ x: press.x + pixels.x, y: press.y + pixels.y })];
  const nearSide = onScreen(view, origin, unit(cross(axis, add(view.eye, origin, -1))));
  const radians =
    slantOf(view, origin, axis) < EDGE_ON.ring
      ? (pixels.x * nearSide.x + pixels.y * nearSide.y) / radius
      : Math.atan2(dot(cross(from, to), axis), dot(from, to));
  return roundTo((radians * 180) / Math.PI, snaps ? DEGREES.snap : 1);
}
