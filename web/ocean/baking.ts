// Keeps the engine's bakes going, a small submission at a time, and tells how far they are.
import type { Viewer } from '../generated/spindrift.js';
import { finished } from './device.ts';
import { rethrow } from './errors.ts';
import type { Progress } from './types.ts';

export class Baking {
  readonly #viewer: () => Viewer;
  readonly #report: (progress: Progress) => void;
  #running: Promise<void> | undefined;
  #unfinished: Progress | undefined;
  #overtakers = 0;
  #stopWaiting = () => {};

  constructor(viewer: () => Viewer, report: (progress: Progress) => void) {
    this.#viewer = viewer;
    this.#report = report;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Resolves when nothing is left to bake. The engine works only on the latest scene, so edits never pile up. */
  run(): Promise<void> {
    if (!this.#running) {
      this.#running = Promise.resolve().then(() => this.#bakeAll().catch(rethrow));
      this.#running.catch(() => {}); // Those who wait for it hear of a failure.
    }
    return this.#running;
  }

  /** Resolves when what is being baked is done, or as soon as a later call makes it pointless. */
  async caughtUp(): Promise<void> {
    if (!this.#running || this.#overtakers > 0) return;
    const overtaken = new Promise<void>((resolve) => {
      this.#stopWaiting = resolve;
    });
    await Promise.race([this.#running, overtaken]);
  }

  /** Nothing waits for a bake until `turn` comes. */
  overtake(turn: Promise<unknown>): void {
    this.#overtakers++;
    this.#stopWaiting();
    void turn.then(() => this.#overtakers--);
  }

  async #bakeAll(): Promise<void> {
    try {
      for (let step = this.#viewer().bake(); step; step = this.#viewer().bake()) {
        if (step.id) this.#note({ task: 'flow', ...step });
        await finished(this.#viewer());
      }
    } finally {
      this.#running = undefined;
      this.#giveUp();
    }
  }

  #note(progress: Progress): void {
    if (progress.id !== this.#unfinished?.id) this.#giveUp();
    if (progress.done === this.#unfinished?.done) return;
    this.#unfinished = progress.done < 1 ? progress : undefined;
    this.#report(progress);
  }

  #giveUp(): void {
    const last = this.#unfinished;
    this.#unfinished = undefined;
    if (last) this.#report({ ...last, cancelled: true });
  }
}

/** The bakes of a viewer that has no ocean yet. */
export async function bakeFirst(
  viewer: Viewer,
  signal: AbortSignal | undefined,
  report: (progress: Progress) => void,
): Promise<void> {
  const heeding = () => {
    if (signal?.aborted) viewer.cancelBakes();
    return viewer;
  };
  await new Baking(heeding, report).run();
}
