// The height of the water at some points, over a stretch of time, for a notebook.
import type { GroundPoint, Ocean } from '../index.ts';
import type * as Engine from './engine.ts';

export interface RecordRequest {
  seconds: number;
  /** Samples in a second. */
  rate: number;
  /** The scene's gauges, if there are none. */
  points: GroundPoint[] | null;
}

export interface WaterRecord {
  names: string[];
  points: GroundPoint[];
  /** A stepped sea is read at the whole step that is nearest to each sample. */
  times: Float64Array;
  /** For each time, one for each point. NaN where it is dry. */
  heights: Float32Array;
}

const BATCH = 64;

/** Takes the sea to the end of the record. It is stepped there if anything in it has a past, and else worked out at once. */
export async function record(engine: typeof Engine, ocean: Ocean, request: RecordRequest): Promise<WaterRecord> {
  await ocean.step(0);
  const gauges = request.points?.map((position) => ({ id: position.join(' '), position })) ?? ocean.resolved.gauges;
  if (gauges.length === 0) throw new Error('The scene has no gauges. Give the points to record at, like [(0, 0)].');
  const { objects = [], disturbances = [] } = ocean.getScene({ data: false });
  const hasPast = objects.length + disturbances.length > 0 || ocean.resolved.hasKeyedSurface;
  const [points, start, { READING }] = [gauges.map(({ position }) => position), ocean.time, engine];
  const count = Math.round(request.seconds * request.rate);
  const [heights, allTimes] = [new Float32Array(count * points.length), new Float64Array(count)];
  for (let done = 0; done < count; ) {
    const later = (_: unknown, index: number) => start + (done + index) / request.rate;
    const times = hasPast ? [ocean.time] : Array.from({ length: Math.min(BATCH, count - done) }, later);
    const numbers = await engine.recordNumbers(ocean, points, times);
    for (let index = 0; index < times.length * points.length; index++) {
      const reading = numbers.subarray(index * READING.length);
      const isWet = (reading[READING.water] ?? -1) >= 0;
      heights[done * points.length + index] = isWet ? (reading[READING.height] as number) : Number.NaN;
    }
    allTimes.set(times, done);
    done += times.length;
    if (hasPast) await ocean.step(1 / request.rate);
  }
  if (!hasPast) await ocean.seek(start + count / request.rate);
  return { names: gauges.map(({ id }) => id), points, times: allTimes, heights };
}
