// The transient part of the water can be read only at the present step. So while something records it, steps run one by one.
import type { Viewer } from '../generated/spindrift.js';

export const STEPS_PER_SECOND = 60;
export const STEP_S = 1 / STEPS_PER_SECOND;
/** The engine's own limit, which it cannot keep when a frame comes in parts. */
const MAX_STEPS_A_FRAME = 4;

export class StepWatchers extends Set<() => void> {
  /** Runs the steps if they are watched, and returns how many are left to run. */
  stepIfWatched(viewer: Viewer, count: number): number {
    if (this.size === 0) return count;
    this.#repeat(count, () => viewer.step(1));
    return 0;
  }

  advance(viewer: Viewer, seconds: number): void {
    const owed = Math.min(seconds / STEP_S, MAX_STEPS_A_FRAME);
    const parts = Math.ceil(owed);
    if (this.size === 0) viewer.advance(seconds);
    else this.#repeat(parts, () => viewer.advance((owed * STEP_S) / parts));
  }

  #repeat(count: number, run: () => void): void {
    for (let done = 0; done < count; done++) {
      run();
      for (const watcher of this) watcher();
    }
  }
}
