// The lie of the land, and of the water that is already on it.
import type { Water } from '../../../generated/scene.d.ts';
import type { GroundPoint, Ocean, Vector } from '../../../index.ts';
import { add, dot } from '../../../ocean/vectors.ts';
import { courseOf, groundDistance } from './course.ts';

/** How far water is kept under the land that holds it. The engine's own samples of the land are a little coarse. */
export const FREEBOARD_M = 0.3;

/** The engine paints land as a bed where it falls away from water much faster than this. */
const STEEPEST_FLANK = 0.35;
/** How far out from the waterline the land is read, in metres. */
export const FLANKS_M = [0.5, 5, 11];

/** The highest level that a spot allows to water whose edge is this far off. */
export const heldBy = ({ brim }: Spot, distance: number) => brim + STEEPEST_FLANK * Math.max(0, distance - 1);

export interface Spot {
  /** -Infinity with no terrain. */
  ground: number;
  /** Of the body whose area this is, whether or not land hides it. */
  level: number | undefined;
  isWet: boolean;
  /** The highest that new water can stand here and not run away. */
  brim: number;
}

export function encloses(polygon: readonly GroundPoint[], [x, , z]: Vector): boolean {
  const crossings = polygon.filter(([x0, z0], index) => {
    const [x1, z1] = polygon.at(index - 1) as GroundPoint;
    return z0 > z !== z1 > z && x < x0 + ((z - z0) / (z1 - z0)) * (x1 - x0);
  });
  return crossings.length % 2 === 1;
}

function levelOf({ type = 'ocean', level = 0, outline = [], holes = [], path = [] }: Water, point: Vector) {
  if (type !== 'river') {
    const isInside = type === 'ocean' || encloses(outline, point);
    return isInside && !holes.some((hole) => encloses(hole, point)) ? level : undefined;
  }
  const gap = ({ position }: { position: Vector }) => groundDistance(position, point);
  const stations = courseOf(path);
  const nearest = stations.reduce((best, station) => (gap(station) < gap(best) ? station : best));
  const isEnd = nearest === stations[0] || nearest === stations.at(-1);
  const aside = isEnd ? gap(nearest) : Math.abs(dot(add(point, nearest.position, -1), nearest.aside));
  return aside <= nearest.width / 2 ? nearest.position[1] : undefined;
}

/** A river takes its area from a lake, a lake from an ocean, and a later body from an earlier one of its kind. */
export function ownerAt(waters: Water[], point: Vector, kinds = ['river', 'lake', 'ocean']) {
  for (const kind of kinds) {
    const index = waters.findLastIndex((it) => (it.type ?? 'ocean') === kind && levelOf(it, point) !== undefined);
    if (index >= 0) return { index, level: levelOf(waters[index] as Water, point) };
  }
  return undefined;
}

export async function survey(ocean: Ocean, waters: Water[], points: Vector[]): Promise<Spot[]> {
  const samples = await ocean.sampleTerrain(points.map(([x, , z]) => [x, z]));
  return points.map((point, index) => {
    const ground = samples[index]?.height ?? -Infinity;
    const level = ownerAt(waters, point)?.level;
    const brim = Math.max(ground - FREEBOARD_M, level ?? -Infinity);
    return { ground, level, isWet: level !== undefined && ground < level, brim: brim > -Infinity ? brim : point[1] };
  });
}
