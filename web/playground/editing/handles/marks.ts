// SVG path data for knobs, and for lines through the world.
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add } from '../../../ocean/vectors.ts';
import { canvas } from '../../viewport/overlay.ts';
import type { Pixel } from './types.ts';

const NEAREST_M = 0.05;
const ORIGIN: Pixel = { x: 0, y: 0 };

export const circle = (radius: number) => {
  const r = Number(radius.toFixed(1));
  return `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
};
export const DOT = circle(6);
export const SQUARE = 'M-5-5h10v10h-10z';
export const PLUS = 'M-1.5-6h3v4.5h4.5v3h-4.5v4.5h-3v-4.5h-4.5v-3h4.5z';
export const FOUR_WAYS = 'M0-13l5 6h-3v5h5v-3l6 5l-6 5v-3h-5v5h3l-5 6l-5-6h3v-5h-5v3l-6-5l6-5v3h5v-5h-3z';

const text = ({ x, y }: Pixel) => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const polyline = (pixels: Pixel[]) =>
  pixels.map((pixel, index) => `${index ? 'L' : 'M'}${text(pixel)}`).join('');

/** `way` has a length of 1. */
export function arrowhead({ x, y }: Pixel): string {
  const corner = (ahead: number, aside: number) => ({ x: ahead * x - aside * y, y: ahead * y + aside * x });
  return `${polyline([corner(10, 0), corner(-7, 7), corner(-7, -7)])}z`;
}

export const between = (a: Vector, b: Vector, share = 0.5) => add(a, add(b, a, -1), share);

/** A line through points of the world, cut where it passes behind the camera. It is measured from `about`. */
export function lineThrough(view: Projection, points: Vector[], about = ORIGIN): string {
  const seen = points.flatMap((point, index) => {
    const last = points[index - 1] ?? point;
    const [before, now] = [view.project(last).depth - NEAREST_M, view.project(point).depth - NEAREST_M];
    const crossing = before > 0 !== now > 0 ? [between(last, point, before / (before - now))] : [];
    return now > 0 ? [...crossing, point] : crossing;
  });
  return polyline(seen.map((point) => view.project(point)).map(({ x, y }) => ({ x: x - about.x, y: y - about.y })));
}

export const loopThrough = (view: Projection, points: Vector[]) =>
  lineThrough(view, [...points, ...points.slice(0, 1)]);

/** Points round a circle in the plane of `u` and `v`, between two angles from `u`. */
export function arc(center: Vector, u: Vector, v: Vector, radius: number, half = Math.PI): Vector[] {
  const SIDES = 40;
  return Array.from({ length: SIDES + 1 }, (_, index) => {
    const angle = half * ((2 * index) / SIDES - 1);
    return add(add(center, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  });
}

export const isAhead = (view: Projection, point: Vector) => view.project(point).depth > NEAREST_M;

export function isInView(view: Projection, point: Vector): boolean {
  const { x, y } = view.project(point);
  return isAhead(view, point) && Math.min(x, y) > 0 && x < canvas.clientWidth && y < canvas.clientHeight;
}
