// `auto` quality: a ladder of levels and render scales, climbed while frames keep up with the display.
//
// A frame that waits for the display says nothing about spare time, so the only way to learn that a higher rung holds is
// to try it. Each fall from a rung makes the next try of it wait four times as long, so the picture soon settles.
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
  { level: 'low', scale: 0.4 },
  { level: 'low', scale: 0.55 },
  { level: 'low', scale: 0.7 },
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

/** The mean without the slowest frame, so that one hiccup moves nothing while every third frame dropped does. */
function typical(values: number[]): number {
  return (values.reduce((sum, value) => sum + value) - Math.max(...values)) / (values.length - 1);
}

export class AutoQuality {
  #index = FULL_DETAIL;
  #window: FrameTiming[] = [];
  #settling = SETTLING_FRAMES;
  #displayMs = SIXTY_HERTZ_MS;
  #smoothForMs = 0;
  readonly #patienceMs = LADDER.map(() => FIRST_PATIENCE_MS);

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
    this.#judge(typical(frames.map((f) => f.intervalMs)), typical(frames.map((f) => f.costMs)), elapsedMs);
  }

  #judge(intervalMs: number, costMs: number, elapsedMs: number): void {
    this.#displayMs = Math.min(this.#displayMs, intervalMs);
    // Extras must keep a fast display's rate, but detail is given up only to reach 60 frames a second.
    const budgetMs = this.#index > FULL_DETAIL ? this.#displayMs : SIXTY_HERTZ_MS;
    // Late frames that are cheap come from a slow display, a battery saver or a busy page; less detail would not help.
    if (intervalMs > 1.15 * budgetMs && costMs > 0.7 * budgetMs) {
      this.#patienceMs[this.#index] = 4 * (this.#patienceMs[this.#index] ?? 0);
      const rungs = Math.floor(Math.log(Math.min(intervalMs, costMs) / budgetMs) / Math.log(RUNG_COST_RATIO));
      this.#moveTo(Math.max(0, this.#index - Math.max(1, rungs)));
      return;
    }
    this.#smoothForMs += elapsedMs;
    if (this.#smoothForMs >= (this.#patienceMs[this.#index + 1] ?? Number.POSITIVE_INFINITY)) {
      this.#moveTo(this.#index + 1);
    }
  }

  #moveTo(index: number): void {
    this.#index = index;
    this.#smoothForMs = 0;
    this.#settling = SETTLING_FRAMES;
  }
}
