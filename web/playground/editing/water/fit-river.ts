// Lays a river on the land: under both its banks all the way, and never uphill.

import type { RiverPoint } from '../../../generated/scene.d.ts';
import type { Ocean, Vector } from '../../../index.ts';
import { add, clamp } from '../../../ocean/vectors.ts';
import { roundTo } from '../handles/tracks.ts';
import { bankOf, filled, groundDistance, type Station, stationAt, trace } from './course.ts';
import { FLANKS_M, FREEBOARD_M, heldBy, type Spot, survey } from './land.ts';

type Point = Required<RiverPoint>;

const PER_SPAN = 12;
/** A span gets a point more where the river would miss its level by more than this, in widths. */
const TOLERANCE = 0.12;
const ROUNDS = 3;
const MAX_POINTS = 256;

const atLevel = <T extends RiverPoint>(point: T, level: number): T => {
  const [x, , z] = filled(point).position;
  return { ...point, position: [x, level, z] };
};
const lengthOf = (points: Vector[]) =>
  points.reduce((sum, point, index) => sum + groundDistance(point, points[index - 1] ?? point), 0);

/** At the mouth of a stream that a path of this length would be. */
export const widthFor = (places: Vector[]) => clamp(Math.round(lengthOf(places) / 12), 8, 40);

/** For each station, the level of the water that it lies in, or else the most that its banks hold. */
async function brims(ocean: Ocean, ignored: number[], stations: Station[]) {
  const flanks = FLANKS_M.flatMap((distance) => [-distance, distance]);
  const across = stations.flatMap((station) => [
    station.position,
    ...flanks.map((out) => add(bankOf(station, Math.sign(out)), station.aside, out)),
  ]);
  const spots = await survey(ocean, ignored, across);
  return stations.map((_, index) => {
    const count = 1 + flanks.length;
    const [middle, ...sides] = spots.slice(count * index, count * (index + 1)) as [Spot, ...Spot[]];
    const held = sides.map((spot, side) =>
      Math.max(heldBy(spot, Math.abs(flanks[side] ?? 0)), middle.level ?? -Infinity),
    );
    const banks = Math.min(...held.slice(0, 2));
    return { middle, banks, level: middle.isWet ? middle.brim : Math.min(middle.brim, ...held) };
  });
}

/** The highest that the river can run at each station of its trace. */
async function ceilingOf(ocean: Ocean, path: Point[]): Promise<number[]> {
  const found = await brims(ocean, [], trace(path, PER_SPAN));
  const mouth = found.at(-1);
  const floor = mouth?.middle.isWet ? mouth.level : -Infinity;
  let lowest = Infinity;
  return found.map(({ level }) => {
    lowest = Math.min(lowest, level);
    return Math.max(floor, lowest);
  });
}

const underCeiling = (path: Point[], ceiling: number[]) =>
  path.map((point, index) => atLevel(point, ceiling[index * PER_SPAN] as number));

/** How far the river stands over its ceiling at each station of a span. */
const excessIn = (path: Point[], ceiling: number[], span: number) =>
  Array.from({ length: PER_SPAN }, (_, step) => {
    return stationAt(path, span + step / PER_SPAN).position[1] - (ceiling[span * PER_SPAN + step] as number);
  });

function refined(path: Point[], ceiling: number[]): Point[] {
  return path.flatMap((point, span) => {
    const next = path[span + 1];
    if (!next || groundDistance(point.position, next.position) < 3 * point.width) return [point];
    // Water in the air shows more than a cutting does.
    const misses = excessIn(path, ceiling, span).map((excess) => Math.max(2 * excess, -excess));
    const worst = Math.max(...misses);
    const along = span + clamp(misses.indexOf(worst) / PER_SPAN, 1 / 3, 2 / 3);
    const { aside: _, ...added } = stationAt(path, along);
    return worst > TOLERANCE * point.width ? [point, added] : [point];
  });
}

/** Lowers the ends of each span that still stands too high in between. Points in other water keep its level. */
function sunk(path: Point[], ceiling: number[], spots: Spot[]): Point[] {
  const excess = (span: number) =>
    span < 0 || span >= path.length - 1 ? 0 : Math.max(...excessIn(path, ceiling, span)) - FREEBOARD_M / 3;
  const floor = Math.min(spots.at(-1)?.level ?? -Infinity, ceiling.at(-1) as number);
  let lowest = Infinity;
  return path.map((point, index) => {
    const drop = spots[index]?.isWet ? 0 : Math.max(0, excess(index - 1), excess(index));
    lowest = Math.max(floor, Math.min(lowest, point.position[1] - drop));
    return atLevel(point, lowest);
  });
}

/** A stream is swifter where it is steeper, until it is a torrent among rocks. That would be all white at full speed. */
const speedOn = (slope: number) => Math.min(1.2 + 4 * Math.sqrt(slope), Math.max(0.8, 3.2 - 14 * slope));

function finished(path: Point[]): RiverPoint[] {
  return path.map(({ position: [x, y, z], width }, index) => {
    const reach = path.slice(Math.max(0, index - 1), index + 2).map(({ position }) => position);
    const slope = ((reach[0]?.[1] ?? y) - (reach.at(-1)?.[1] ?? y)) / lengthOf(reach);
    return {
      position: [roundTo(x, 0.1), roundTo(y, 0.01), roundTo(z, 0.1)],
      width: roundTo(width, 0.5),
      depth: roundTo(clamp(width / 6, 0.8, 4), 0.1),
      speed: roundTo(speedOn(Math.max(0, slope)), 0.1),
    };
  });
}

/** A path through `places`, from whichever end is higher. Its width grows on the way. */
export async function fitRiver(ocean: Ocean, places: Vector[]): Promise<RiverPoint[]> {
  const [first, last] = (await survey(ocean, [], [places[0], places.at(-1)] as Vector[])) as [Spot, Spot];
  const line = last.brim > first.brim + FREEBOARD_M ? places.toReversed() : places;
  const share = (index: number) => lengthOf(line.slice(0, index + 1)) / lengthOf(line);
  let path = line.map((position, index) => filled({ position, width: widthFor(line) * (0.6 + 0.4 * share(index)) }));
  let ceiling = await ceilingOf(ocean, path);
  for (let round = 0; round < ROUNDS; round++) {
    const finer = refined(underCeiling(path, ceiling), ceiling);
    if (finer.length === path.length || finer.length > MAX_POINTS) break;
    path = finer;
    ceiling = await ceilingOf(ocean, path);
  }
  const middles = path.map(({ position }) => position);
  return finished(sunk(underCeiling(path, ceiling), ceiling, await survey(ocean, [], middles)));
}

/**
 * After a point was moved: an end that lies in other water takes its level, and a point that stands over its banks sinks
 * between them. The rest follow where the river would run uphill. `body` is the river's index.
 */
export async function settle(ocean: Ocean, body: number, path: RiverPoint[], moved: number): Promise<RiverPoint[]> {
  const last = path.length - 1;
  const [here, mouth] = await brims(ocean, [body], [stationAt(path, moved), stationAt(path, last)]);
  if (!here || !mouth || here.middle.ground === -Infinity) return path;
  const levels = path.map((point) => filled(point).position[1]);
  const [before, end] = [levels[moved] as number, levels[last] as number];
  // The river has cut its own bed, and only banks that are under its surface show that the land is too low.
  const isSpilling = here.banks + FREEBOARD_M < before;
  const floor = mouth.middle.isWet && moved < last ? end : -Infinity;
  const sunken = isSpilling ? Math.max(floor, here.banks) : before;
  const level = roundTo(here.middle.isWet && moved % last === 0 ? here.middle.brim : sunken, 0.01);
  if (Math.abs(level - before) < 0.01) return path;
  return path.map((point, index) => {
    const own = levels[index] as number;
    return atLevel(point, index === moved ? level : index < moved ? Math.max(own, level) : Math.min(own, level));
  });
}
