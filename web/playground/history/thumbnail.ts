// Small pictures of the work, copied from frames that are drawn anyway.
import type { Ocean } from '../../index.ts';
import { make } from '../shell/dom.ts';

export const THUMBNAIL = { width: 192, height: 108 };
/** Between pictures, since reading one back holds the page up. While playing it also gives an edit the time to fade in. */
const REST_MS = { playing: 2000, paused: 300 };

export class Thumbnail {
  readonly #copy = make('canvas', THUMBNAIL);
  #isStale = true;
  #changedMs = -Infinity;
  /** Undefined until this scene has been drawn. */
  #takenMs: number | undefined;

  /** `onTaken` hears when `url` has changed. */
  constructor(ocean: Ocean, onTaken: () => void) {
    const canvas = document.querySelector('main canvas') as HTMLCanvasElement;
    // The canvas holds a frame only during this event.
    ocean.addEventListener('frame', () => {
      const nowMs = performance.now();
      const isResting = nowMs - (this.#takenMs ?? -Infinity) < REST_MS[ocean.paused ? 'paused' : 'playing'];
      if (!this.#isStale || isResting) return;
      this.#isStale = !ocean.paused && nowMs - this.#changedMs < REST_MS.playing;
      this.#takenMs = nowMs;
      this.#take(canvas);
      onTaken();
    });
  }

  /** A data URL. Only asking for it waits for the GPU. */
  get url(): string | undefined {
    return this.#takenMs === undefined ? undefined : this.#copy.toDataURL('image/jpeg', 0.8);
  }

  sceneChanged(isAnother: boolean): void {
    this.#isStale = true;
    this.#changedMs = performance.now();
    if (isAnother) this.#takenMs = undefined;
  }

  #take(canvas: HTMLCanvasElement): void {
    const { width, height } = THUMBNAIL;
    const scale = Math.max(width / canvas.width, height / canvas.height);
    const [across, down] = [scale * canvas.width, scale * canvas.height];
    const context = this.#copy.getContext('2d') as CanvasRenderingContext2D;
    context.imageSmoothingQuality = 'high';
    context.drawImage(canvas, (width - across) / 2, (height - down) / 2, across, down);
  }
}
