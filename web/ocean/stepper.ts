// Runs water time on by whole steps, for `ocean.step`.
import type { Viewer } from '../generated/spindrift.js';
import { finished } from './device.ts';
import { OceanError } from './errors.ts';
import type { Recovery } from './recovery.ts';
import { STEPS_PER_SECOND, type StepWatchers } from './step-watchers.ts';
import type { Touches } from './touches.ts';

/** Short enough that a slow GPU's watchdog stays quiet and the page stays alive. */
const STEPS_PER_CHUNK = 30;

interface Owner {
  viewer(): Viewer;
  recovery: Recovery;
  watchers: StepWatchers;
  touches: Touches;
  onAdvance(): void;
}

export class Stepper {
  readonly #owner: Owner;
  /** What earlier calls left over, in steps: at most half of one, either way. */
  #remainder = 0;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** Call when time jumps. */
  forgetRemainder(): void {
    this.#remainder = 0;
  }

  async run(seconds: number, signal: AbortSignal): Promise<void> {
    const { viewer, recovery, watchers, touches, onAdvance } = this.#owner;
    const owed = this.#remainder + seconds * STEPS_PER_SECOND;
    const count = Math.max(0, Math.round(owed));
    for (let left = count; left > 0; left -= STEPS_PER_CHUNK) {
      await recovery.underWay;
      const time = viewer().time();
      if (signal.aborted) throw new OceanError('cancelled', `The step was cancelled at ${time.toFixed(2)} s.`);
      let remembered: Promise<void> | undefined;
      await touches.during(viewer(), () => {
        const unwatched = watchers.stepIfWatched(viewer(), Math.min(left, STEPS_PER_CHUNK));
        remembered = recovery.remember((own) => own.stepAndRemember(unwatched));
      });
      onAdvance();
      await Promise.all([remembered, finished(viewer())]);
    }
    this.#remainder = owed - count;
  }
}
