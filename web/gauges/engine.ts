// What instruments ask of the engine, with types.
import type { WaveTrain as Train, WaterDescription as Water } from '../generated/spindrift.js';
import { rethrow } from '../ocean/errors.ts';
import type { Ocean } from '../ocean/ocean.ts';
import type { GroundPoint } from '../ocean/types.ts';
import { loadEngine } from '../ocean/wasm.ts';

export type { Train, Water };

export interface Reading {
  height: number;
  slopeX: number;
  slopeZ: number;
  /** The water's upward velocity. */
  rise: number;
  depth: number;
  /** The index of the water body, or -1 on land. */
  water: number;
}

const NUMBERS_EACH = 6;

export function describeWaters(ocean: Ocean, frequencies: number[] = []): Water[] {
  return ocean.engine.describeWaters(Float64Array.from(frequencies));
}

export function tallestTrain(water: Water | undefined): Train | undefined {
  return water?.trains.filter(({ height }) => height > 0).sort((a, b) => b.height - a.height)[0];
}

/** For each time, the reading at each point. It is asked at once, of the waves as they are set now. */
export async function recordWater(ocean: Ocean, points: GroundPoint[], times: number[]): Promise<Reading[][]> {
  const ask = async () => ocean.engine.recordWater(Float64Array.from(points.flat()), Float64Array.from(times));
  const numbers = await ask().catch(rethrow);
  const reading = (index: number): Reading => {
    const own = numbers.subarray(index * NUMBERS_EACH, (index + 1) * NUMBERS_EACH);
    const [height = 0, slopeX = 0, slopeZ = 0, rise = 0, depth = 0, water = -1] = own;
    return { height, slopeX, slopeZ, rise, depth, water };
  };
  return times.map((_, time) => points.map((_, point) => reading(time * points.length + point)));
}

export async function readWaterNow(ocean: Ocean, points: GroundPoint[]): Promise<Reading[]> {
  return (await recordWater(ocean, points, [ocean.engine.drawnTime()]))[0] ?? [];
}

export interface Speeds {
  /** In radians per metre. */
  wavenumber: number;
  phaseSpeed: number;
  groupSpeed: number;
}

/** The engine's dispersion relation, at each depth. */
export async function disperse(gravity: number, frequency: number, depths: number[]): Promise<Speeds[]> {
  const pairs = (await loadEngine()).disperse(gravity, frequency, Float64Array.from(depths));
  return depths.map((_, index) => {
    const [wavenumber, groupSpeed] = [pairs[2 * index] ?? 0, pairs[2 * index + 1] ?? 0];
    return { wavenumber, phaseSpeed: (2 * Math.PI * frequency) / wavenumber, groupSpeed };
  });
}
