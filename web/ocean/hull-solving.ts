// Has the engine solve its floating hulls, in turns that leave the page free in between.
import type { Viewer } from '../generated/spindrift.js';

const BUSY_MS = 8;

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

export class HullSolving {
  readonly #viewer: () => Viewer;
  #running: Promise<void> | undefined;

  constructor(viewer: () => Viewer) {
    this.#viewer = viewer;
  }

  /** Resolves when no hull is left to solve. */
  async run(): Promise<void> {
    if (this.#viewer().awaitsHulls()) this.#running ??= this.#solveAll();
    await this.#running;
  }

  async #solveAll(): Promise<void> {
    try {
      do {
        await nextTask();
        const start = performance.now();
        while (this.#viewer().prepareHulls() && performance.now() - start < BUSY_MS);
      } while (this.#viewer().awaitsHulls());
    } finally {
      this.#running = undefined;
    }
  }
}
