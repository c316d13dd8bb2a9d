// `auto` quality: a ladder of levels and render scales, climbed while frames keep up with the display.
//
// A frame that waits for the display says nothing about spare time, so the only way to learn that a higher rung holds is
// to try it. Each failed try makes the next wait four times as long, so the picture soon settles. Likewise a late frame
// does not say that pixels made it late, so a fall is a trial too, and is undone if it gains nothing.
import type { QualityLevel } from './types.ts';

export interface Rung {
  level: QualityLevel;
  /** Of the canvas's device pixels, along a side. */
  scale: number;
}

export interface FrameTiming {
  /** Since the frame before. */
  intervalMs: number;
  /** That the GPU took over it. */
  costMs: number;
}

/** Each rung costs roughly half as much again as the one below. */
const LADDER: readonly Rung[] = [
  { level: 'low', scale: 0.65 },
  { level: 'low', scale: 0.8 },
  { level: 'low', scale: 1 },
  { level: 'medium', scale: 0.7 },
  { level: 'medium', scale: 0.85 },
  { level: 'high', scale: 0.85 },
  { level: 'high', scale: 1 },
  { level: 'ultra', scale: 1 },
];
const RUNG_COST_RATIO = 1.5;
const FULL_DETAIL = LADDER.length - 2;
const SIXTY_HERTZ_MS = 1000 / 60;
/** Frames after a change pay for new textures and pipelines. */
const SETTLING_FRAMES = 2;
const WINDOW = { frames: 4, ms: 500 };
const FIRST_PATIENCE_MS = 2000;
/** A rung that has held this long was no failed try. */
const PROVEN_MS = 5000;
/** A time has changed if it is under this share of what it was. */
const GAIN = 0.9;
/** Over two rungs the cost halves, which shows even where intervals are whole numbers of the display's. */
const TRIAL_RUNGS = 2;

/** What the next try of a rung waits for: this long of smooth frames, unless they get much cheaper than at the last try. */
interface Wait {
  patienceMs: number;
  costMs: number;
}

const firstWait = (): Wait => ({ patienceMs: FIRST_PATIENCE_MS, costMs: 0 });

/** The mean without the slowest frame, so that one hiccup moves nothing while every third frame dropped does. */
function typical(values: number[]): number {
  return (values.reduce((sum, value) => sum + value) - Math.max(...values)) / (values.length - 1);
}

export class AutoQuality {
  readonly #gpuMs: () => number | undefined;
  readonly #waits = LADDER.map(firstWait);
  #index = FULL_DETAIL;
  #window: FrameTiming[] = [];
  #settling = SETTLING_FRAMES;
  #displayMs = SIXTY_HERTZ_MS;
  /** An interval that less detail did not shorten. */
  #floorMs = 0;
  #smoothForMs = 0;
  #isTry = false;
  /** Where a fall began, until it has shown what it gains. */
  #fall: { from: number; intervalMs: number } | undefined;

  /** `gpuMs` is a recent frame's time by timestamps, if there are any. They are not free, so only late frames ask. */
  constructor(gpuMs: () => number | undefined = () => undefined) {
    this.#gpuMs = gpuMs;
  }

  get rung(): Rung {
    return LADDER[this.#index] as Rung;
  }

  /** Takes the timing of a frame that directly followed another. */
  record(frame: FrameTiming): void {
    if (this.#settling > 0) {
      this.#settling--;
      return;
    }
    this.#window.push(frame);
    const elapsedMs = this.#window.reduce((sum, { intervalMs }) => sum + intervalMs, 0);
    if (this.#window.length < WINDOW.frames || elapsedMs < WINDOW.ms) return;
    const frames = this.#window.splice(0);
    const [intervalMs, costMs] = [typical(frames.map((f) => f.intervalMs)), typical(frames.map((f) => f.costMs))];
    this.#judge({ intervalMs, costMs }, elapsedMs);
  }

  #judge({ intervalMs, costMs }: FrameTiming, elapsedMs: number): void {
    this.#displayMs = Math.min(this.#displayMs, intervalMs);
    if (intervalMs < GAIN * this.#floorMs) this.#floorMs = 0;
    // Extras must keep a fast display's rate, but detail is given up only to reach 60 frames a second.
    const budgetMs = Math.max(this.#floorMs, this.#index > FULL_DETAIL ? this.#displayMs : SIXTY_HERTZ_MS);
    const isLate = intervalMs > 1.15 * budgetMs;
    // Late frames that are cheap come from a slow display, a battery saver or a busy page; less detail would not help.
    const workMs = isLate ? Math.min(intervalMs, costMs, this.#gpuMs() ?? costMs) : 0;
    const isOverloaded = workMs > 0.7 * budgetMs;

    const fall = this.#fall;
    if (fall && intervalMs < GAIN * fall.intervalMs) this.#fall = undefined;
    else if (fall && (!isOverloaded || this.#index <= Math.max(0, fall.from - TRIAL_RUNGS))) {
      // A slow spell that began meanwhile hides any gain, so the trial starts over.
      const hasWorsened = GAIN * intervalMs > fall.intervalMs;
      this.#fall = undefined;
      if (!hasWorsened) {
        this.#floorMs = fall.intervalMs;
        this.#moveTo(fall.from);
        return;
      }
    }
    if (isOverloaded) this.#descend(intervalMs, workMs / budgetMs);
    else this.#climb(costMs, elapsedMs);
  }

  #descend(intervalMs: number, overload: number): void {
    const wait = this.#waits[this.#index] as Wait;
    if (this.#isTry) wait.patienceMs *= 4;
    this.#smoothForMs = 0;
    if (this.#index === 0) return;
    this.#fall ??= { from: this.#index, intervalMs };
    const rungs = Math.floor(Math.log(overload) / Math.log(RUNG_COST_RATIO));
    this.#moveTo(Math.max(0, this.#index - Math.max(1, rungs)));
  }

  #climb(costMs: number, elapsedMs: number): void {
    this.#smoothForMs += elapsedMs;
    if (this.#smoothForMs >= PROVEN_MS) {
      this.#isTry = false;
      for (let index = 0; index <= this.#index; index++) this.#waits[index] = firstWait();
    }
    const wait = this.#waits[this.#index + 1];
    if (!wait) return;
    if (costMs * RUNG_COST_RATIO < wait.costMs) wait.patienceMs = FIRST_PATIENCE_MS;
    if (this.#smoothForMs < wait.patienceMs) return;
    wait.costMs = costMs;
    this.#moveTo(this.#index + 1);
    this.#isTry = true;
  }

  #moveTo(index: number): void {
    this.#index = index;
    this.#smoothForMs = 0;
    this.#isTry = false;
    this.#settling = SETTLING_FRAMES;
  }
}
