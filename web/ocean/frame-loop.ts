// Decides when to draw: only while something moves or has changed, and never further ahead than the GPU can follow.
import type { FrameTiming } from './auto-quality.ts';
import { compiled } from './compiling.ts';

/** News that a frame is done comes late, so waiting for it before starting the next would idle the GPU. */
const MAX_FRAMES_IN_FLIGHT = 2;
/** While the GPU has other work, each frame is followed by a rest of this many times its cost. */
const REST_WHILE_SHARING = 2;

/** A picture that has not changed for this long is refined into a still. */
const REFINE_AFTER_MS = 250;

/** A frame as good as its pipelines allow, a whole one, one more sample toward a still, or all of a still. */
export type Wanted = 'any' | 'whole' | 'sample' | 'still';

export interface Stage {
  canDraw(): boolean;
  isMoving(): boolean;
  isSharingGpu(): boolean;
  canRefine(): boolean;
  advance(seconds: number): void;
  /** Submits a frame, and resolves when the GPU has finished it. Undefined if it must wait for its pipelines. */
  draw(wanted: Wanted): Promise<unknown> | undefined;
  onTiming(timing: FrameTiming): void;
  /** A frame that nobody waits for has failed. */
  onError(error: unknown): void;
}

export class FrameLoop {
  /** What recent frames took from submission to completion, less their wait behind the frame before. */
  frameMs = 0;

  readonly #stage: Stage;
  readonly #signal: AbortSignal;
  #request: number | undefined;
  #dirty = false;
  #inFlight = 0;
  /** Undefined after a rest, so that time spent paused or out of sight is neither simulated nor measured. */
  #lastTickMs: number | undefined;
  #lastDoneMs = 0;
  #lastShownMs = 0;
  /** From a frame that had to wait for its pipelines, until the GPU has finished one. */
  #isStarting = false;

  constructor(stage: Stage, signal: AbortSignal) {
    this.#stage = stage;
    this.#signal = signal;
    const rest = () => {
      this.#lastTickMs = undefined;
    };
    document.addEventListener('visibilitychange', rest, { signal });
  }

  /** Asks for a frame soon. */
  invalidate(): void {
    this.#dirty = true;
    this.#schedule();
  }

  /** Draws a whole frame as soon as its pipelines allow, and resolves when the GPU is done. */
  async drawWhole(wanted: 'whole' | 'still'): Promise<void> {
    while (!(await this.#draw(wanted))) await compiled();
    if (this.#stage.canRefine()) this.#schedule();
  }

  /** For a host, whose own loop calls this and then `drawNow`. */
  advance(seconds: number): void {
    if (seconds > 0 && this.#stage.isMoving()) this.#stage.advance(seconds);
  }

  drawNow(intervalMs: number): void {
    this.#start('any', intervalMs);
  }

  /** Resolves to whether a frame was drawn. */
  async #draw(wanted: Wanted, intervalMs?: number): Promise<boolean> {
    const startMs = performance.now();
    this.#dirty = false;
    const drawn = this.#stage.draw(wanted);
    this.#isStarting ||= !drawn;
    if (!drawn) return false;
    this.#inFlight++;
    try {
      await drawn;
    } finally {
      this.#inFlight--;
      this.#isStarting = false;
    }
    const doneMs = performance.now();
    const costMs = doneMs - Math.max(startMs, this.#lastDoneMs);
    this.#lastDoneMs = doneMs;
    if (wanted === 'sample') return true;
    this.#lastShownMs = doneMs;
    this.frameMs = intervalMs ? this.frameMs + 0.2 * (costMs - this.frameMs) : costMs;
    if (intervalMs && !this.#stage.isSharingGpu()) this.#stage.onTiming({ intervalMs, costMs });
    return true;
  }

  #schedule(): void {
    this.#request ??= requestAnimationFrame((nowMs) => this.#tick(nowMs));
  }

  #tick(nowMs: number): void {
    this.#request = undefined;
    const stage = this.#stage;
    const isWanted = this.#dirty || stage.isMoving();
    if (this.#signal.aborted || !stage.canDraw() || !isWanted) {
      this.#lastTickMs = undefined;
      if (!this.#signal.aborted && stage.canDraw() && stage.canRefine()) this.#refine(nowMs);
      return;
    }
    const isRested = this.#inFlight === 0 && nowMs >= this.#lastDoneMs + REST_WHILE_SHARING * this.frameMs;
    // The next frame's steps would have their pipelines compiled while a driver still works on this one's.
    const room = this.#isStarting ? 1 : MAX_FRAMES_IN_FLIGHT;
    if (stage.isSharingGpu() ? isRested : this.#inFlight < room) {
      const intervalMs = nowMs - (this.#lastTickMs ?? nowMs);
      this.#lastTickMs = nowMs;
      // A picture gets its pipelines before its steps do.
      if (!this.#isStarting) this.advance(intervalMs / 1000);
      this.drawNow(intervalMs);
    }
    this.#schedule();
  }

  /** One sample at a time, so that the page stays as quick as in play. */
  #refine(nowMs: number): void {
    const isIdle = this.#inFlight === 0 && !this.#stage.isSharingGpu();
    if (isIdle && nowMs >= this.#lastShownMs + REFINE_AFTER_MS) this.#start('sample');
    this.#schedule();
  }

  #start(wanted: Wanted, intervalMs?: number): void {
    this.#draw(wanted, intervalMs).catch((error) => this.#signal.aborted || this.#stage.onError(error));
  }
}
