// Fills an outline with as much water as the land inside it holds, and digs a bed where it holds none.

import type { RiverPoint, Water } from '../../../generated/scene.d.ts';
import { insideOutline } from '../../../generated/spindrift.js';
import type { GroundPoint, Ocean, Vector } from '../../../index.ts';
import { add, dot, unit } from '../../../ocean/vectors.ts';
import { arc, between } from '../handles/marks.ts';
import { roundTo, WORLD } from '../handles/tracks.ts';
import { groundDistance, trace } from './course.ts';
import { FLANKS_M, heldBy, onGround, survey } from './land.ts';

const RIM_SAMPLES = 1024;
const GRID = 32;
/** With less of its outline under water than this, it would be a puddle. */
const MIN_WET_SHARE = 0.12;
const SHALLOWEST_M = 0.15;

export const outlineOf = (corners: Vector[]): [number, number][] =>
  corners.map(([x, , z]) => [roundTo(x, 0.1), roundTo(z, 0.1)]);

function rimOf(corners: Vector[]): Vector[] {
  const count = Math.ceil(RIM_SAMPLES / corners.length);
  return corners.flatMap((corner, index) =>
    Array.from({ length: count }, (_, step) => between(corner, corners.at(index - 1) as Vector, step / count)),
  );
}

function insideOf(outline: GroundPoint[]): Vector[] {
  const spread = (axis: 0 | 1) => {
    const values = outline.map((corner) => corner[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return Array.from({ length: GRID }, (_, index) => low + ((high - low) * (index + 0.5)) / GRID);
  };
  const grid = spread(0).flatMap((x) => spread(1).map((z): Vector => [x, 0, z]));
  const isInside = insideOutline(Float64Array.from(outline.flat()), onGround(grid));
  return grid.filter((_, index) => isInside[index]);
}

/** Water runs out over the lowest point of its rim. */
async function spillLevel(ocean: Ocean, ignored: number[], rim: Vector[], distance = 0): Promise<number> {
  const spots = await survey(ocean, ignored, rim);
  return roundTo(Math.min(...spots.map((spot) => heldBy(spot, distance))), 0.01);
}

/** `ignored` has this lake's index, if it is in the scene already. */
export const brimOf = (ocean: Ocean, ignored: number[], corners: Vector[]) =>
  spillLevel(ocean, ignored, rimOf(corners));

/** A still river down the length of the outline, as wide as that is at each point. Its ends are round. */
function bedIn(corners: Vector[], inside: Vector[]): Required<RiverPoint>[] {
  const pairs = corners.flatMap((a) => corners.map((b) => [a, b] as const));
  const span = ([a, b]: readonly [Vector, Vector]) => groundDistance(a, b);
  const [from, to] = pairs.reduce((best, pair) => (span(pair) > span(best) ? pair : best));
  const [length, ahead] = [groundDistance(from, to), unit([to[0] - from[0], 0, to[2] - from[2]])];
  const aside: Vector = [-ahead[2], 0, ahead[0]];
  return [0.3, 0.5, 0.7].map((share) => {
    const middle = add(from, ahead, share * length);
    const slice = inside.map((point) => add(point, middle, -1)).filter((it) => Math.abs(dot(it, ahead)) < length / 10);
    const offsets = slice.length ? slice.map((offset) => dot(offset, aside)) : [0];
    const [left, right] = [Math.min(...offsets), Math.max(...offsets)];
    const width = roundTo(Math.min(5000, Math.max(2, Math.min(0.9 * (right - left), 0.7 * length))), 0.5);
    const depth = roundTo(Math.min(6, Math.max(1, width / 8)), 0.1);
    return { position: add(middle, aside, (left + right) / 2), width, depth, speed: 0 };
  });
}

/** A lake where the land has a hollow. Only rivers cut the land, so elsewhere it is a river that stands still. */
export async function fitLake(ocean: Ocean, corners: Vector[]): Promise<Water> {
  const outline = outlineOf(corners);
  const inside = insideOf(outline);
  if (inside.length === 0) throw new Error('Those points lie in a line. Click round an area instead.');
  const [level, bed] = await Promise.all([brimOf(ocean, [], corners), survey(ocean, [], inside)]);
  const waves = { sea: [{ windSpeed: 4, fetch: 200 }] };
  const wet = bed.filter(({ ground }) => ground < level - SHALLOWEST_M);
  if (wet.length >= MIN_WET_SHARE * bed.length) return { type: 'lake', level, outline, waves };

  const path = bedIn(corners, inside);
  const ring = (out: number) =>
    trace(path, 4).flatMap(({ position, width }) => arc(position, WORLD[0], WORLD[2], width / 2 + out));
  const dug = Math.min(...(await Promise.all(FLANKS_M.map((out) => spillLevel(ocean, [], ring(out), out)))));
  const place = ([x, , z]: Vector): Vector => [roundTo(x, 0.1), dug, roundTo(z, 0.1)];
  return { type: 'river', waves, path: path.map((point) => ({ ...point, position: place(point.position) })) };
}
