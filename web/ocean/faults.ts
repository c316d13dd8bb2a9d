// Catches what the GPU refuses while a scene loads and draws, so that a frame that was not drawn never counts as one.
import type { SharedDevice } from './device.ts';
import { OceanError } from './errors.ts';

/** A driver that fails on valid WGSL gives an internal error. */
const FILTERS = ['validation', 'internal', 'out-of-memory'] as const;

export class Faults {
  #shared: SharedDevice;
  #raw: GPUDevice;
  #caught: Promise<GPUError | null | undefined> = Promise.resolve(undefined);

  constructor(shared: SharedDevice) {
    this.#shared = shared;
    this.#raw = shared.device.raw();
  }

  moveTo(shared: SharedDevice): void {
    this.#shared = shared;
    this.#raw = shared.device.raw();
  }

  during<T>(work: () => T): T {
    const device = this.#raw;
    for (const filter of FILTERS) device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      // Some browsers reject these once the device is lost, which is reported elsewhere.
      const scopes = FILTERS.map(() => device.popErrorScope().catch(() => null));
      this.#caught = Promise.all([this.#caught, ...scopes]).then((errors) => errors.find(Boolean));
    }
  }

  /** Rejects if anything was caught since the last call. */
  async check(): Promise<void> {
    const [caught, shared] = [this.#caught, this.#shared];
    this.#caught = Promise.resolve(undefined);
    const [error, { lateError }] = [await caught, shared];
    shared.lateError = undefined;
    shared.firstError ??= lateError;
    if (!error && lateError === undefined) return;
    // Later errors only say that what the first one spoilt is invalid.
    if (shared.firstError === undefined) console.error(`Spindrift: ${error?.message}`);
    shared.firstError ??= `${error?.message}`;
    throw new OceanError('gpu-error', `The graphics driver could not draw this ocean: ${shared.firstError.trim()}`);
  }
}
