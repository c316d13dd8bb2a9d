// Brings the engine's touches to an ocean's listeners. The GPU reports only the kinds that someone listens for.
import type { TouchReport, Viewer } from '../generated/spindrift.js';
import { OceanError, rethrow } from './errors.ts';

/** In the order in which the engine numbers them. */
const TYPES = ['surfacetouchbegin', 'surfacetouching', 'surfacetouchend'];

export class Touches {
  readonly #target: EventTarget;
  readonly #listeners = TYPES.map(() => new Set<unknown>());
  #delivered: Promise<void> = Promise.resolve();

  constructor(target: EventTarget) {
    this.#target = target;
  }

  /** A listener that went by `once` or a signal stays counted, which costs time and loses nothing. */
  noteListener(type: string, listener: unknown, isAdded: boolean): void {
    this.#listeners[TYPES.indexOf(type)]?.[isAdded ? 'add' : 'delete'](listener);
  }

  /** Runs steps by `work`, and resolves when their events, and all earlier ones, have been dispatched. */
  during(viewer: Viewer, work: () => void): Promise<void> {
    viewer.listen(Uint8Array.from(this.#listeners, ({ size }) => Number(size > 0)));
    work();
    const taken = viewer.takeTouches()?.catch(rethrow);
    if (taken) {
      taken.catch(() => {}); // Reported when its turn comes.
      this.#delivered = this.#delivered.then(() => this.#dispatch(taken));
    }
    return this.#delivered;
  }

  async #dispatch(taken: Promise<TouchReport[]>): Promise<void> {
    try {
      for (const { kind, detail } of await taken)
        this.#target.dispatchEvent(new CustomEvent(`${TYPES[kind]}`, { detail }));
    } catch (error) {
      // A lost device has its own report.
      if (error instanceof OceanError && error.code === 'device-lost') return;
      this.#target.dispatchEvent(new CustomEvent('error', { detail: error }));
    }
  }
}
