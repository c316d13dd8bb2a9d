// One use of a handle, from taking it to letting go or giving up: one step of undo.

import type { Scene } from '../../../index.ts';
import { valueAt } from '../../../ocean/pointer.ts';
import { notice } from '../../../pages/notice.ts';
import type { LiveEdits } from './live-edits.ts';
import type { Change, Edits, Handle, Motion, Pixel } from './types.ts';

export class Gesture {
  readonly handle: Handle;
  readonly #live: LiveEdits;
  readonly #before: Scene;
  readonly #change: (motion: Motion) => Change;
  readonly #undoing: Edits = {};
  #closeStep: (() => void) | undefined;
  #hasPaused = false;

  constructor(live: LiveEdits, handle: Handle, press: Pixel) {
    this.handle = handle;
    this.#live = live;
    this.#before = live.scene;
    this.#change = handle.begin(press);
  }

  get hasMoved(): boolean {
    return this.#closeStep !== undefined;
  }

  /** Gives the readout. */
  move(motion: Motion): string {
    if (!this.hasMoved) this.#start();
    const { edits, readout } = this.#change(motion);
    for (const pointer of Object.keys(edits)) this.#undoing[pointer] = valueAt(this.#before, pointer);
    this.#live.write(edits);
    return readout;
  }

  async end(isCancelled: boolean): Promise<void> {
    if (!this.hasMoved) return;
    const live = this.#live;
    const landed = live.flush(isCancelled ? this.#undoing : {});
    if (this.#hasPaused) live.workspace.ocean.play();
    try {
      await landed;
      if (!isCancelled && this.handle.settle) await live.flush(await this.handle.settle());
    } catch (error) {
      notice.error(error);
    } finally {
      this.#closeStep?.();
    }
  }

  #start(): void {
    const { workspace } = this.#live;
    const step = new Promise<void>((resolve) => {
      this.#closeStep = resolve;
    });
    void workspace.asOneStep(() => step);
    this.#hasPaused = Boolean(this.handle.holdsTime) && !workspace.ocean.paused;
    if (this.#hasPaused) workspace.ocean.pause();
  }
}
