import type { ObjectState, Vector } from './types.ts';

/** `a` plus `b` times `scale`. */
export const add = (a: Vector, b: Vector, scale = 1): Vector => [
  a[0] + b[0] * scale,
  a[1] + b[1] * scale,
  a[2] + b[2] * scale,
];

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const unit = (vector: Vector): Vector => add([0, 0, 0], vector, 1 / (Math.hypot(...vector) || 1));

export function rotate([x, y, z, w]: ObjectState['rotation'], vector: Vector): Vector {
  return add(vector, cross([x, y, z], add(cross([x, y, z], vector), vector, w)), 2);
}

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** Short enough for a scene or a link, and never -0. */
export const toThousandths = (value: number): number => Number(value.toFixed(3)) + 0;
