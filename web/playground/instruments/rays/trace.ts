// Wave rays, which bend toward slower water: dθ/ds = -(1/c) ∂c/∂n (Munk and Arthur 1952). Walls and cliffs
// send them back.
import { clamp, listOf } from '../../../gauges/numbers.ts';
import type { GroundPoint } from '../../../index.ts';
import { firstHit, type Hit } from './walls.ts';

export type Area = [x0: number, z0: number, x1: number, z1: number];

/** Phase speeds on a square grid whose corners are those of the area, row by row. Dry land has 0. */
export interface SpeedMap {
  area: Area;
  side: number;
  speeds: number[];
  /** On the same grid, and negative on land. Without them, every shore takes the waves away. */
  depths?: number[];
  walls?: GroundPoint[][];
}

/** As a share of a cell. */
const STEP = 0.25;
/** A ray that circles a shoal gives up after this many crossings of the area. */
const LONGEST = 4;
/** A shore that is steeper reflects more than it absorbs, as in the scattering. */
const CLIFF_SLOPE = 0.5;

export function gridPoints([x0, z0, x1, z1]: Area, side: number): GroundPoint[] {
  const at = (from: number, to: number, index: number) => from + ((to - from) * index) / (side - 1);
  return listOf(side * side, (index) => [at(x0, x1, index % side), at(z0, z1, Math.floor(index / side))]);
}

/** The square of the grid that a point lies in. */
function cellAt({ area: [x0, z0, x1, z1], side }: SpeedMap, x: number, z: number) {
  const [perX, perZ] = [(side - 1) / (x1 - x0), (side - 1) / (z1 - z0)];
  const [u, v] = [(x - x0) * perX, (z - z0) * perZ];
  if (Math.min(u, v) < -1e-6 || Math.max(u, v) > side - 1 + 1e-6) return undefined;
  const [column, row] = [clamp(Math.floor(u), 0, side - 2), clamp(Math.floor(v), 0, side - 2)];
  const [s, t] = [u - column, v - row];
  /** Interpolates what is known at the grid's points, and gives its least corner and its gradient too. */
  return (at: (index: number) => number) => {
    const corner = (offset: number) => at(row * side + column + offset);
    const [a, b, c, d] = [corner(0), corner(1), corner(side), corner(side + 1)];
    const [near, far] = [a + (b - a) * s, c + (d - c) * s];
    const [alongX, alongZ] = [((b - a) * (1 - t) + (d - c) * t) * perX, (far - near) * perZ];
    return { value: near + (far - near) * t, least: Math.min(a, b, c, d), alongX, alongZ };
  };
}

/** The square of the speed is what is interpolated: near a shore it is g h, and so is straight where the bed is. */
function bendAt(map: SpeedMap, x: number, z: number, angle: number): number | undefined {
  const squared = cellAt(map, x, z)?.((index) => (map.speeds[index] ?? 0) ** 2);
  if (!squared?.least) return undefined;
  return (squared.alongX * Math.sin(angle) - squared.alongZ * Math.cos(angle)) / (2 * squared.value);
}

/** Sends a ray back from where it is, if the point ahead of it is at a cliff. */
function cliffAhead(map: SpeedMap, from: GroundPoint, [x, z]: GroundPoint): Hit | undefined {
  const depth = cellAt(map, x, z)?.((index) => map.depths?.[index] ?? 1);
  if (!depth || depth.least > 0 || Math.hypot(depth.alongX, depth.alongZ) < CLIFF_SLOPE) return undefined;
  const isNearing = depth.alongX * (x - from[0]) + depth.alongZ * (z - from[1]) < 0;
  return isNearing ? { point: from, along: Math.atan2(depth.alongX, -depth.alongZ) } : undefined;
}

/** By the midpoint rule, until it reaches a beach or leaves the area. */
export function traceRay(map: SpeedMap, start: GroundPoint, heading: GroundPoint): GroundPoint[] {
  const [x0, z0, x1, z1] = map.area;
  const step = (STEP * Math.min(x1 - x0, z1 - z0)) / (map.side - 1);
  const ray = [start];
  let [x, z, angle] = [...start, Math.atan2(heading[1], heading[0])];
  for (let length = step; length < LONGEST * Math.max(x1 - x0, z1 - z0); length += step) {
    const first = bendAt(map, x, z, angle);
    if (first === undefined) break;
    const middle = angle + (first * step) / 2;
    const next: GroundPoint = [x + step * Math.cos(middle), z + step * Math.sin(middle)];
    const hit = firstHit(map.walls ?? [], [x, z], next) ?? cliffAhead(map, [x, z], next);
    const bend = bendAt(map, x + (Math.cos(angle) * step) / 2, z + (Math.sin(angle) * step) / 2, middle);
    if (hit) [x, z, angle] = [...hit.point, 2 * hit.along - middle];
    else if (bend === undefined) break;
    else [x, z, angle] = [...next, angle + bend * step];
    if (hit?.point[0] !== ray.at(-1)?.[0] || hit?.point[1] !== ray.at(-1)?.[1]) ray.push([x, z]);
  }
  return ray;
}

/** Rays that are evenly spaced offshore, each from where it enters the area. */
export function traceRays(map: SpeedMap, heading: GroundPoint, count: number): GroundPoint[][] {
  const [[x0, z0, x1, z1], [alongX, alongZ]] = [map.area, heading];
  const [halfX, halfZ] = [(x1 - x0) / 2, (z1 - z0) / 2];
  const width = 2 * (halfX * Math.abs(alongZ) + halfZ * Math.abs(alongX));
  const ray = (index: number) => {
    const aside = ((index + 0.5) / count - 0.5) * width;
    const [x, z] = [-aside * alongZ, aside * alongX];
    const toEdge = (at: number, half: number, along: number) => (half + at * Math.sign(along)) / Math.abs(along);
    const back = Math.min(toEdge(x, halfX, alongX), toEdge(z, halfZ, alongZ));
    return traceRay(map, [x0 + halfX + x - back * alongX, z0 + halfZ + z - back * alongZ], heading);
  };
  return listOf(count, ray).filter(({ length }) => length > 1);
}
