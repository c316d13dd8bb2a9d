import type { Vector } from '../../index.ts';
import type { Projection } from '../../ocean/projection.ts';
import { add, dot } from '../../ocean/vectors.ts';

const NEAREST_M = 0.5;

/** SVG path data for a line through points of the world, cut where it passes behind the camera. */
export function pathThrough(view: Projection, points: Vector[]): string {
  const ahead = points.map((point) => dot(add(point, view.eye, -1), view.forward) - NEAREST_M);
  const pixel = (point: Vector) => {
    const { x, y } = view.project(point);
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  const piece = (point: Vector, index: number) => {
    const [last, before, now] = [points[index - 1], ahead[index - 1] ?? 0, ahead[index] ?? 0];
    if (!last) return now > 0 ? `M${pixel(point)}` : '';
    if (before > 0 === now > 0) return now > 0 ? `L${pixel(point)}` : '';
    const cut = pixel(add(last, add(point, last, -1), before / (before - now)));
    return now > 0 ? `M${cut}L${pixel(point)}` : `L${cut}`;
  };
  return points.map(piece).join('');
}
