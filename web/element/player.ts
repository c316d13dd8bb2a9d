// An element's ocean: loads one scene after another on one canvas, and can give its memory up and come back.
import { startOcean } from '../ocean/create.ts';
import { OceanError } from '../ocean/errors.ts';
import { viewOf } from '../ocean/links.ts';
import type { Ocean } from '../ocean/ocean.ts';
import type { Progress } from '../ocean/types.ts';
import type { Extras } from './extras.ts';
import type { Source } from './source.ts';
import type { View } from './view.ts';

export class Player {
  ocean: Ocean | undefined;
  /** What was on screen when it went to sleep. */
  kept: Source | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #view: View;
  readonly #extras: Extras;
  readonly #onOcean: (ocean: Ocean) => void;
  #turn: Promise<unknown> = Promise.resolve();
  /** Gives up the bakes of an ocean that is still being made. */
  #starting: AbortController | undefined;

  constructor(canvas: HTMLCanvasElement, view: View, extras: Extras, onOcean: (ocean: Ocean) => void) {
    this.#canvas = canvas;
    this.#view = view;
    this.#extras = extras;
    this.#onOcean = onOcean;
  }

  /** One at a time, or two quick requests would each make an ocean on the one canvas. */
  show(source: Source, isCurrent: () => boolean): Promise<void> {
    this.#giveUpBakes();
    const shown = this.#turn.then(() => (isCurrent() ? this.#show(source, isCurrent) : undefined));
    this.#turn = shown.catch(() => {});
    return shown;
  }

  sleep(): void {
    const { ocean } = this;
    if (!ocean) return;
    // The device may be lost for good before the objects are read.
    const scene = ocean.snapshot().catch(() => ({ ...ocean.getScene(), ...viewOf(ocean) }));
    this.#turn = Promise.all([this.#turn, scene]).then(() => ocean.destroy());
    this.ocean = undefined;
    this.release({ scene, baseUrl: this.#extras.baseUrl });
  }

  release(kept?: Source): void {
    this.#giveUpBakes();
    this.kept = kept;
    this.#extras.detach(kept !== undefined);
    this.ocean?.destroy();
    this.ocean = undefined;
    this.#view.update({ isDrawn: false, isLoading: false, task: undefined });
  }

  async #show(source: Source, isCurrent: () => boolean): Promise<void> {
    const [scene, { baseUrl, engine }] = [await source.scene, source];
    if (this.ocean) await this.ocean.setScene(scene, { baseUrl });
    else {
      this.#starting = new AbortController();
      const { signal } = this.#starting;
      const onProgress = (task: Progress) => this.#view.update({ task });
      const options = { scene, baseUrl, paused: true, controls: false, signal, onProgress };
      const ocean = await startOcean(this.#canvas, options, { engine });
      if (!isCurrent()) return ocean.destroy();
      this.ocean = ocean;
      this.#extras.attach(ocean, source === this.kept);
      this.kept = undefined;
      this.#onOcean(ocean);
    }
    await Promise.all([this.#extras.update(), this.ocean?.render()]).catch((error) => {
      // Its canvas is black, so the poster comes back.
      if (error instanceof OceanError && error.code === 'gpu-error') this.release();
      throw error;
    });
    this.#view.update({ isDrawn: this.ocean !== undefined });
  }

  #giveUpBakes(): void {
    this.#starting?.abort();
    this.ocean?.cancel();
  }
}
