// What an ocean draws on its canvas: at which quality and size, and what can be read from it.
import type { Picked, Viewer } from '../generated/spindrift.js';
import { checkQuality } from './arguments.ts';
import { AutoQuality, type FrameTiming, type Rung } from './auto-quality.ts';
import { CanvasSize } from './canvas-size.ts';
import { compileAhead } from './compiling.ts';
import { finished } from './device.ts';
import type { Faults } from './faults.ts';
import type { Quality, QualityLevel, ScreenshotOptions } from './types.ts';

interface Owner {
  viewer(): Viewer;
  faults: Faults;
  /** Asks for a frame soon. */
  redraw(): void;
  onFrame(): void;
}

export class Picture {
  readonly #canvas: HTMLCanvasElement;
  readonly #size: CanvasSize;
  readonly #owner: Owner;
  #quality: Quality;
  #auto = new AutoQuality();
  #appliedLevel: QualityLevel | undefined;
  #isNew = true;
  #compiling: Promise<void> | undefined;

  constructor(canvas: HTMLCanvasElement, quality: Quality, owner: Owner, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#size = new CanvasSize(canvas, owner.redraw, signal);
    this.#owner = owner;
    this.#quality = quality;
  }

  get isVisible(): boolean {
    return this.#size.visible;
  }

  get quality(): Quality {
    return this.#quality;
  }

  set quality(quality: Quality) {
    this.#quality = quality;
    this.#auto = new AutoQuality();
    this.#owner.redraw();
  }

  noteTiming(timing: FrameTiming): void {
    if (this.#quality === 'auto') this.#auto.record(timing);
  }

  /** A viewer on a new device has to be told its quality again. */
  forgetDevice(): void {
    this.#appliedLevel = undefined;
    this.forgetScene();
  }

  /** Another scene may need other pipelines. */
  forgetScene(): void {
    this.#isNew = true;
  }

  /** Starts on a new scene's pipelines. While they compile, this is a promise of the end, when a frame is asked for. */
  compile(): Promise<void> | undefined {
    if (this.#isNew && !this.#compiling) {
      this.#isNew = false;
      const compiled = this.#owner.faults.during(() => compileAhead(this.#ready(this.#rung)));
      this.#compiling = compiled?.then(() => {
        this.#compiling = undefined;
        this.#owner.redraw();
      });
    }
    return this.#compiling;
  }

  /** Submits a frame, and resolves when the GPU has finished it. Rejects if the GPU refused any of it. */
  draw(): Promise<unknown> {
    return this.#drawWith(this.#ready(this.#rung));
  }

  /** A frame without the selection, as a PNG. */
  async capture({ quality, ...size }: ScreenshotOptions): Promise<Blob | null> {
    const level = quality && checkQuality(quality) !== 'auto' ? quality : this.#rung.level;
    const viewer = this.#ready({ level, scale: 1 });
    const restore = (size.width ?? size.height) === undefined ? undefined : this.#size.force(size);
    viewer.showSelection(false);
    const drawn = this.#drawWith(viewer);
    viewer.showSelection(true);
    // The canvas holds the frame only until this task ends.
    const taken = new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve));
    restore?.();
    if (viewer.selected() || restore || quality) this.#owner.redraw();
    const [blob] = await Promise.all([taken, drawn]);
    return blob;
  }

  /** What is drawn at a point, in CSS pixels. */
  async pick(x: number, y: number): Promise<Picked | null> {
    const viewer = this.#ready(this.#rung);
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    const [across, down] = [x / (clientWidth || width), y / (clientHeight || height)];
    return Math.min(across, down) >= 0 && Math.max(across, down) <= 1 ? viewer.pick(across, down) : null;
  }

  get #rung(): Rung {
    return this.#quality === 'auto' ? this.#auto.rung : { level: this.#quality, scale: 1 };
  }

  /** The viewer, set up to draw at this quality. */
  #ready({ level, scale }: Rung): Viewer {
    const viewer = this.#owner.viewer();
    if (level !== this.#appliedLevel) viewer.setQuality(level);
    this.#appliedLevel = level;
    this.#size.fit(scale);
    return viewer;
  }

  #drawWith(viewer: Viewer): Promise<unknown> {
    const { faults } = this.#owner;
    faults.during(() => viewer.draw());
    if (!viewer.survey()) this.#owner.redraw();
    const drawn = Promise.all([finished(viewer), faults.check()]);
    this.#owner.onFrame();
    return drawn;
  }
}
