// The lie of the land, and of the water that is already on it.
import type { Ocean, Vector } from '../../../index.ts';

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

export const onGround = (points: Vector[]): Float64Array => Float64Array.from(points.flatMap(([x, , z]) => [x, z]));

interface Owner {
  index: number;
  level: number;
}

/** The water body whose area each point is. Those at the indices `ignored` do not count. */
export function ownersAt(ocean: Ocean, ignored: number[], points: Vector[]): (Owner | undefined)[] {
  const pairs = ocean.engine.ownersAt(onGround(points), Uint32Array.from(ignored));
  return points.map((_, at) => {
    const [index = Number.NaN, level = 0] = pairs.subarray(2 * at);
    return Number.isNaN(index) ? undefined : { index, level };
  });
}

export async function survey(ocean: Ocean, ignored: number[], points: Vector[]): Promise<Spot[]> {
  const samples = await ocean.sampleTerrain(points.map(([x, , z]) => [x, z]));
  const owners = ownersAt(ocean, ignored, points);
  return points.map((point, index) => {
    const ground = samples[index]?.height ?? -Infinity;
    const level = owners[index]?.level;
    const brim = Math.max(ground - FREEBOARD_M, level ?? -Infinity);
    return { ground, level, isWet: level !== undefined && ground < level, brim: brim > -Infinity ? brim : point[1] };
  });
}
