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

/** Where each number of a reading lies among those that `recordNumbers` gives. */
export const READING = { height: 0, slopeX: 1, slopeZ: 2, flowX: 3, rise: 4, flowZ: 5, depth: 6, water: 7, length: 8 };

export function describeWaters(ocean: Ocean, frequencies: number[] = []): Water[] {
  return ocean.engine.describeWaters(Float64Array.from(frequencies));
}

export function tallestTrain(water: Water | undefined): Train | undefined {
  return water?.trains.filter(({ height }) => height > 0).sort((a, b) => b.height - a.height)[0];
}

/**
 * For each time, a `READING` at each point. It is asked at once, of the waves as they are set now. Only the present has
 * the transient part of the water.
 */
export function recordNumbers(ocean: Ocean, points: GroundPoint[], times: number[]): Promise<Float32Array> {
  const ask = async () => ocean.engine.recordWater(Float64Array.from(points.flat()), Float64Array.from(times));
  return ask().catch(rethrow);
}

/** The same, as objects. */
export async function recordWater(ocean: Ocean, points: GroundPoint[], times: number[]): Promise<Reading[][]> {
  const numbers = await recordNumbers(ocean, points, times);
  const reading = (index: number): Reading => {
    const own = numbers.subarray(index * READING.length, (index + 1) * READING.length);
    const [height = 0, slopeX = 0, slopeZ = 0, , rise = 0, , depth = 0, water = -1] = own;
    return { height, slopeX, slopeZ, rise, depth, water };
  };
  return times.map((_, time) => points.map((_, point) => reading(time * points.length + point)));
}

/** At the last step, and not the time that is drawn, so that it has the transient part. */
export async function readWaterNow(ocean: Ocean, points: GroundPoint[]): Promise<Reading[]> {
  return (await recordWater(ocean, points, [ocean.time]))[0] ?? [];
}

/** Gives a test, to be put to every edit, of whether it may have changed the surface. Fixed objects shelter and reflect. */
export function surfaceEdits(ocean: Ocean): (pointer: string) => boolean {
  const obstacles = () => JSON.stringify(ocean.getScene({ data: false }).objects?.filter(({ fixed }) => fixed) ?? []);
  let known = obstacles();
  return (pointer) => {
    const before = known;
    if (/^(\/objects(\/|$)|$)/.test(pointer)) known = obstacles();
    return known !== before || ocean.resolved.movesSurface(pointer);
  };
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
