// Heights on a square lattice, and what a brush does to one. None is changed in place.
import { listOf } from '../../../gauges/numbers.ts';
import type { GroundPoint } from '../../../index.ts';
import { clamp, toThousandths } from '../../../ocean/vectors.ts';

/** As grid terrain has them. */
export interface Lattice {
  origin: [x: number, z: number];
  cell: number;
  columns: number;
  heights: number[];
}

export type HeightAt = (x: number, z: number) => number;

/** No lattice is made to grow past this many heights, since each edit sends them all. */
export const MAX_HEIGHTS = 513 * 513;
/** It grows by whole blocks of cells, and so seldom. */
const BLOCK = 16;
/** Untouched cells between a stroke and the edge. */
const MARGIN = 4;
const MAX_HEIGHT_M = 20_000;

export const rowsOf = ({ columns, heights }: Lattice): number => heights.length / columns;

export function latticeOf(
  origin: GroundPoint,
  cell: number,
  [columns, rows]: GroundPoint,
  heightAt: HeightAt,
): Lattice {
  const height = (at: number) =>
    heightAt(origin[0] + cell * (at % columns), origin[1] + cell * Math.floor(at / columns));
  return { origin: [...origin], cell, columns, heights: listOf(columns * rows, (at) => toThousandths(height(at))) };
}

/** A square of so many cells each way from a point. */
export function latticeAbout([x, z]: GroundPoint, cell: number, reach: number, heightAt: HeightAt): Lattice {
  const corner = (value: number) => cell * (Math.round(value / cell) - reach);
  return latticeOf([corner(x), corner(z)], cell, [2 * reach + 1, 2 * reach + 1], heightAt);
}

/** With each cell split into `parts` each way. The surface stays the same, since terrain is bilinear. */
export function refined(lattice: Lattice, parts: number): Lattice {
  const { origin, cell, columns, heights } = lattice;
  const [rows, finer] = [rowsOf(lattice), (columns - 1) * parts + 1];
  const height = (at: number) => {
    const [u, v] = [(at % finer) / parts, Math.floor(at / finer) / parts];
    const along = (row: number) => {
      const [left = 0, right = 0] = [heights[row * columns + Math.floor(u)], heights[row * columns + Math.ceil(u)]];
      return left + (right - left) * (u % 1);
    };
    const near = along(Math.floor(v));
    return u % 1 || v % 1 ? toThousandths(near + (along(Math.ceil(v)) - near) * (v % 1)) : near;
  };
  return { origin, cell: cell / parts, columns: finer, heights: listOf(finer * ((rows - 1) * parts + 1), height) };
}

/** Grown to take in a disc, with `outside` for the new heights. Undefined if it would then be too large. */
export function covering(
  lattice: Lattice,
  [x, z]: GroundPoint,
  radius: number,
  outside: HeightAt,
): Lattice | undefined {
  const { origin, cell, columns, heights } = lattice;
  const [rows, reach] = [rowsOf(lattice), radius / cell + MARGIN];
  const [u, v] = [(x - origin[0]) / cell, (z - origin[1]) / cell];
  const blocks = (cells: number) => BLOCK * Math.max(0, Math.ceil(cells / BLOCK));
  const [west, north] = [blocks(reach - u), blocks(reach - v)];
  const [wide, long] = [west + columns + blocks(u + reach + 1 - columns), north + rows + blocks(v + reach + 1 - rows)];
  if (wide * long === heights.length) return lattice;
  if (wide * long > MAX_HEIGHTS) return undefined;
  const corner: Lattice['origin'] = [origin[0] - west * cell, origin[1] - north * cell];
  const height = (at: number) => {
    const [column, row] = [(at % wide) - west, Math.floor(at / wide) - north];
    const known = column >= 0 && column < columns ? heights[row * columns + column] : undefined;
    return known ?? toThousandths(outside(origin[0] + column * cell, origin[1] + row * cell));
  };
  return { origin: corner, cell, columns: wide, heights: listOf(wide * long, height) };
}

/** Whether any of a disc lies on it. */
export function meets(lattice: Lattice, [x, z]: GroundPoint, radius: number): boolean {
  const { origin, cell, columns } = lattice;
  const gap = (value: number, low: number, count: number) => value - clamp(value, low, low + cell * (count - 1));
  return Math.hypot(gap(x, origin[0], columns), gap(z, origin[1], rowsOf(lattice))) < radius;
}

/** Raised by `lift` along a path, and smoothly less out to `radius`. Where the path crosses itself it counts once. */
export function stroked(lattice: Lattice, path: GroundPoint[], radius: number, lift: number): Lattice {
  const { origin, cell, columns, heights } = lattice;
  const [shares, reach] = [new Float32Array(heights.length), radius / cell];
  const points = path.map(([x, z]): GroundPoint => [(x - origin[0]) / cell, (z - origin[1]) / cell]);
  const span = (a: number, b: number, count: number): GroundPoint => [
    Math.max(0, Math.ceil(Math.min(a, b) - reach)),
    Math.min(count - 1, Math.floor(Math.max(a, b) + reach)),
  ];
  for (const [index, [u1, v1]] of points.entries()) {
    const [u0, v0] = points[index - 1] ?? [u1, v1];
    const [runU, runV] = [u1 - u0, v1 - v0];
    const [[west, east], [north, south]] = [span(u0, u1, columns), span(v0, v1, rowsOf(lattice))];
    for (let v = north; v <= south; v++) {
      for (let u = west; u <= east; u++) {
        const along = clamp(((u - u0) * runU + (v - v0) * runV) / (runU ** 2 + runV ** 2 || 1), 0, 1);
        const out = Math.min(1, Math.hypot(u - u0 - along * runU, v - v0 - along * runV) / reach);
        shares[v * columns + u] = Math.max(shares[v * columns + u] ?? 0, 0.5 + 0.5 * Math.cos(Math.PI * out));
      }
    }
  }
  const raised = (height: number, at: number) =>
    shares[at] ? toThousandths(clamp(height + lift * shares[at], -MAX_HEIGHT_M, MAX_HEIGHT_M)) : height;
  return { ...lattice, heights: heights.map(raised) };
}
