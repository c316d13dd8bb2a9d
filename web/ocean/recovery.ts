// Carries one ocean over the loss of its device: keeps its objects' states, moves it, and does spoilt work again.
import type { Viewer } from '../generated/spindrift.js';
import type { SharedDevice } from './device.ts';
import type { OceanError } from './errors.ts';

const REMEMBER_EVERY_MS = 1000;
/** A readback may fail a little before the browser says that the device is lost. */
const NEWS_OF_LOSS = { tries: 40, everyMs: 50 };

export interface Survivor {
  viewer(): Viewer;
  /** The viewer is on a new device. */
  onMoved(shared: SharedDevice): void;
  /** With `device-lost`, for good. */
  onError(error: OceanError): void;
}

export class Recovery {
  readonly #survivor: Survivor;
  readonly #signal: AbortSignal;
  #shared: SharedDevice;
  #moving: Promise<void> | undefined;
  #isRemembering = false;
  #rememberedMs = 0;

  constructor(shared: SharedDevice, survivor: Survivor, signal: AbortSignal) {
    this.#shared = shared;
    this.#survivor = survivor;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#shared.watchers.delete(this.#hear));
    this.watch(shared);
  }

  get shared(): SharedDevice {
    return this.#shared;
  }

  /** For a viewer that has just been made on this device. */
  watch(shared: SharedDevice): void {
    this.#shared.watchers.delete(this.#hear);
    this.#shared = shared;
    shared.watchers.add(this.#hear);
    // It may have gone meanwhile.
    void this.underWay;
  }

  /** While there is no device, a promise that resolves when there is one or the ocean has ended. */
  get underWay(): Promise<void> | undefined {
    if (this.#shared.successor && !this.#signal.aborted) this.#moving ??= this.#move();
    return this.#moving;
  }

  /** Waits for a device, and does `work` again if it was lost meanwhile: a lost device draws nothing, and says nothing. */
  async retried<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      if (this.underWay) await this.underWay;
      this.#signal.throwIfAborted();
      const used = this.#shared;
      try {
        const result = await work();
        if (!used.successor) return result;
      } catch (error) {
        if (!(await this.#isLossOf(used, error))) throw error;
      }
    }
  }

  /** Asks at once, so that a readback keeps its place among the calls, and again if the device fails to answer. */
  async reasked<T>(ask: () => Promise<T>): Promise<T> {
    for (;;) {
      const used = this.#shared;
      try {
        return await ask();
      } catch (error) {
        if (!(await this.#isLossOf(used, error))) throw error;
        await this.underWay;
        this.#signal.throwIfAborted();
      }
    }
  }

  /** Reads the objects back, if any have moved, by `read` or else in a submission of its own. */
  async remember(read = (viewer: Viewer) => viewer.rememberObjects()): Promise<void> {
    this.#rememberedMs = performance.now();
    // If it fails, the states before these serve.
    await read(this.#survivor.viewer())?.catch(() => {});
  }

  /** The same, for each frame: seldom, and one at a time. */
  rememberSometimes(): void {
    if (this.#isRemembering || performance.now() - this.#rememberedMs < REMEMBER_EVERY_MS) return;
    this.#isRemembering = true;
    void this.remember().then(() => {
      this.#isRemembering = false;
    });
  }

  readonly #hear = (error: OceanError): void => {
    if (error.code === 'device-lost') void this.underWay;
    else this.#survivor.onError(error);
  };

  async #move(): Promise<void> {
    let next = this.#shared;
    next.watchers.delete(this.#hear);
    try {
      while (next.successor) next = await next.successor();
    } catch (error) {
      if (!this.#signal.aborted) this.#survivor.onError(error as OceanError);
    } finally {
      this.#moving = undefined;
    }
    if (this.#signal.aborted) return;
    this.#shared = next;
    next.watchers.add(this.#hear);
    this.#survivor.viewer().moveTo(next.device);
    this.#survivor.onMoved(next);
  }

  async #isLossOf(device: SharedDevice, error: unknown): Promise<boolean> {
    if ((error as OceanError | undefined)?.code !== 'device-lost') return false;
    for (let tried = 0; tried < NEWS_OF_LOSS.tries && !device.successor; tried++) {
      await new Promise((resolve) => setTimeout(resolve, NEWS_OF_LOSS.everyMs));
    }
    return device.successor !== undefined;
  }
}
