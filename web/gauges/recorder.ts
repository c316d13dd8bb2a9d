// Records the water at gauges, at even steps of water time however frames fall.
import type { Ocean } from '../ocean/ocean.ts';
import { STEP_S } from '../ocean/step-watchers.ts';
import type { GroundPoint } from '../ocean/types.ts';
import { describeWaters, type Reading, recordWater, surfaceEdits, tallestTrain } from './engine.ts';
import { clamp, listOf } from './numbers.ts';

export interface Gauge {
  id: string;
  position: GroundPoint;
}

export interface GaugeRecord extends Gauge {
  heights: number[];
  slopesX: number[];
  slopesZ: number[];
  /** The index of the water body that it last stood in; -1 if it has been dry all along. */
  water: number;
  /** Of the still water that it last stood in. */
  depth: number;
}

const SAMPLES_PER_PERIOD = 16;
const INTERVALS = [1 / 16, 1 / 4] as const;
/** Over half an hour at the fastest rate. Older samples are dropped. */
const MAX_SAMPLES = 1 << 15;
/** Time that has moved further than this past the record was set, and did not run. */
const LONGEST_GAP_S = 5;
/** Times that are this near are one. */
const SAME_S = 1e-5;
/** A long record takes turns with the picture, in batches that grow while they are quick and shrink when they are slow. */
const BATCH = { min: 4, max: 256, quickMs: 700, slowMs: 2500 };

/** Fires `change` when its records have grown or started again, and `error` when the engine refuses. */
export class Recorder extends EventTarget {
  records: GaugeRecord[] = [];
  /** In seconds. It is a power of two, so that times add up exactly. */
  interval: number = INTERVALS[1];
  /** Whether some samples were worked out for another time than the present, and so lack the transient part. */
  lacksTransient = false;
  readonly #ocean: Ocean;
  readonly #lookBack: number;
  readonly #signal: AbortSignal | undefined;
  /** Counted in intervals from time 0: the first sample that is kept, and the next to ask for. */
  #span = { first: 0, next: 0 };
  #isStale = true;
  #arrived: Promise<unknown> = Promise.resolve();
  /** The water at the last step before the next sample. */
  #before: { time: number; places: string; readings: Promise<Reading[][]> } | undefined;
  readonly #onStep = () => this.#sampleSteps();

  /** It records steps as they run. Each record starts `lookBack` samples before the present. */
  constructor(ocean: Ocean, signal?: AbortSignal, lookBack = 0) {
    super();
    this.#lookBack = lookBack;
    this.#ocean = ocean;
    const movesSurface = surfaceEdits(ocean);
    const onEdit = ({ detail }: CustomEvent<{ path: string }>) => {
      if (movesSurface(detail.path)) this.#isStale = true;
    };
    signal?.addEventListener('abort', () => ocean.stepWatchers.delete(this.#onStep));
    this.#signal = signal;
    ocean.addEventListener('change', onEdit, signal && { signal });
  }

  get length(): number {
    return this.records[0]?.heights.length ?? 0;
  }

  timeOf(sample: number): number {
    return (this.#span.first + sample) * this.interval;
  }

  /** Removing or renaming gauges keeps the records. A new place starts them all again, so that they share their times. */
  setGauges(gauges: Gauge[]): void {
    const unclaimed = [...this.records];
    const kept = gauges.flatMap(({ id, position }) => {
      const index = unclaimed.findIndex((record) => String(record.position) === String(position));
      return index < 0 ? [] : unclaimed.splice(index, 1).map((record) => Object.assign(record, { id }));
    });
    this.#isStale ||= kept.length < gauges.length;
    this.records = this.#isStale ? gauges.map(emptyRecord) : kept;
    this.#ocean.stepWatchers[gauges.length > 0 && !this.#signal?.aborted ? 'add' : 'delete'](this.#onStep);
    this.#keepUp();
    this.dispatchEvent(new Event('change'));
  }

  /** From now on it also keeps up with edits and jumps in time. */
  listen(): void {
    for (const type of ['advance', 'seek', 'change']) this.#ocean.addEventListener(type, () => this.#keepUp());
    this.#keepUp();
  }

  restart(): void {
    const frequencies = describeWaters(this.#ocean).map((water) => tallestTrain(water)?.frequency ?? 0);
    const wanted = 1 / (SAMPLES_PER_PERIOD * Math.max(...frequencies, 1e-3));
    this.interval = clamp(2 ** Math.floor(Math.log2(wanted)), ...INTERVALS);
    const first = Math.ceil(this.#ocean.time / this.interval) - this.#lookBack;
    this.#span = { first, next: first };
    this.records = this.records.map(emptyRecord);
    this.#isStale = this.lacksTransient = false;
    this.#before = undefined;
    this.dispatchEvent(new Event('change'));
  }

  /** Resolves when all that has been asked for is in the records. */
  async settled(): Promise<void> {
    await this.#arrived;
  }

  /** Starts again with the next `seconds`, without waiting for them. An edit of the sea or `signal` cuts it short. */
  async recordAhead(seconds: number, onProgress: (done: number) => void, signal: AbortSignal): Promise<void> {
    this.restart();
    const [span, count] = [this.#span, Math.round(seconds / this.interval)];
    const end = span.next + count;
    const isWanted = () => span === this.#span && this.records.length > 0 && !signal.aborted;
    try {
      for (let batch = BATCH.min; span.next < end && isWanted(); ) {
        const startMs = performance.now();
        await this.#sample(Math.min(batch, end - span.next));
        const tookMs = performance.now() - startMs;
        batch = clamp(batch * (tookMs < BATCH.quickMs ? 2 : tookMs > BATCH.slowMs ? 0.5 : 1), BATCH.min, BATCH.max);
        onProgress(1 - (end - span.next) / count);
      }
    } finally {
      // Only now, since drawing plots after each batch would take longer than the batches do.
      this.dispatchEvent(new Event('change'));
    }
  }

  #keepUp(): void {
    if (this.records.length === 0) return;
    const due = () => Math.floor(this.#ocean.time / this.interval) + 1;
    const { first, next } = this.#span;
    if (this.#isStale || due() < first + this.#lookBack || (due() - next) * this.interval > LONGEST_GAP_S)
      this.restart();
    if (due() > this.#span.next) this.#tellOf(this.#sample(due() - this.#span.next));
    this.#sampleSteps();
  }

  /** A sample that falls between two steps is a blend of both, since only the present has the transient part. */
  #sampleSteps(): void {
    const now = this.#ocean.time;
    const late = now - this.#span.next * this.interval;
    if (this.#isStale || Math.abs(late) > STEP_S - SAME_S || this.#before?.time === now) return;
    const points = this.records.map(({ position }) => position);
    const [before, places] = [this.#before, String(points)];
    const hasBefore = before?.places === places && Math.abs(now - before.time - STEP_S) < SAME_S;
    this.#before = undefined;
    if (late > SAME_S && !hasBefore) {
      this.#tellOf(this.#sample(1));
      return;
    }
    const readings = recordWater(this.#ocean, points, [now]);
    if (late < -SAME_S) {
      readings.catch(() => {}); // Reported with the sample.
      this.#before = { time: now, places, readings };
    } else this.#tellOf(this.#store(1, hasBefore ? blend(readings, before.readings, late / STEP_S) : readings));
  }

  #tellOf(arrival: Promise<void>): void {
    arrival.then(
      () => this.dispatchEvent(new Event('change')),
      (detail) => this.dispatchEvent(new CustomEvent('error', { detail })),
    );
  }

  #sample(count: number): Promise<void> {
    const times = listOf(count, (index) => (this.#span.next + index) * this.interval);
    const points = this.records.map(({ position }) => position);
    this.lacksTransient ||= times.some((time) => time !== this.#ocean.time);
    return this.#store(count, recordWater(this.#ocean, points, times));
  }

  /** What arrives after a restart goes into records that nobody reads any more. */
  #store(count: number, coming: Promise<Reading[][]>): Promise<void> {
    const [records, span] = [this.records, this.#span];
    span.next += count;
    const arrival = Promise.all([coming, this.#arrived]).then(([readings]) => {
      for (const row of readings) {
        for (const [index, { height, slopeX, slopeZ, water, depth }] of row.entries()) {
          const record = records[index] as GaugeRecord;
          record.heights.push(height);
          record.slopesX.push(slopeX);
          record.slopesZ.push(slopeZ);
          if (water >= 0) Object.assign(record, { water, depth });
        }
      }
      const excess = Math.max((records[0]?.heights.length ?? 0) - MAX_SAMPLES, 0);
      for (const list of records.flatMap((one) => [one.heights, one.slopesX, one.slopesZ])) list.splice(0, excess);
      span.first += excess;
    });
    this.#arrived = arrival.catch(() => {
      this.#isStale = true;
    });
    return arrival;
  }
}

/** The readings of one time, moved this share of the way to those of another. */
async function blend(own: Promise<Reading[][]>, other: Promise<Reading[][]>, share: number): Promise<Reading[][]> {
  const [[from = []], [to = []]] = await Promise.all([own, other]);
  const blended = (reading: Reading, index: number): Reading => {
    const mix = (key: keyof Reading) => reading[key] + share * ((to[index] ?? reading)[key] - reading[key]);
    return { ...reading, height: mix('height'), slopeX: mix('slopeX'), slopeZ: mix('slopeZ') };
  };
  return [from.map(blended)];
}

function emptyRecord({ id, position }: Gauge): GaugeRecord {
  return { id, position, heights: [], slopesX: [], slopesZ: [], water: -1, depth: 0 };
}
