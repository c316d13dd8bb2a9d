// What an ocean draws on its canvas: at which quality and size, and what can be read from it.
import type { Picked, Viewer } from '../generated/spindrift.js';
import { checkQuality } from './arguments.ts';
import { AutoQuality, type FrameTiming, type Rung } from './auto-quality.ts';
import { CanvasSize } from './canvas-size.ts';
import { allCompiled, compiled } from './compiling.ts';
import { finished } from './device.ts';
import { OceanError } from './errors.ts';
import type { Faults } from './faults.ts';
import type { Wanted } from './frame-loop.ts';
import type { Quality, ScreenshotOptions, Vector } from './types.ts';

/** What `Viewer.draw` returns. */
export const OUTCOME = { whole: 0, provisional: 1, held: 2 };

/** The most device pixels to a CSS pixel at `low`. A phone's 3 would cost four times as much. */
const LOW_PIXEL_RATIO = 1.5;

/** Timing costs a submission, and parts passes that could be one, so it ends this long after the last late frame. */
const TIMING_KEPT_MS = 5000;

interface Owner {
  viewer(): Viewer;
  faults: Faults;
  /** Asks for a frame soon. */
  redraw(): void;
  onFrame(): void;
  /** A host has the canvas, and says when to draw. */
  isHosted: boolean;
}

export class Picture {
  /** During one of a host's frames, what takes the place of `Viewer.draw`. */
  drawForHost: ((viewer: Viewer) => number) | undefined;
  isTimedForUser = false;
  readonly #canvas: HTMLCanvasElement;
  readonly #size: CanvasSize;
  readonly #owner: Owner;
  #quality: Quality;
  #auto = this.#newAuto();
  #isHeld = false;
  /** When `auto` last asked for timestamps, until they are turned off again. */
  #timedAtMs = Number.POSITIVE_INFINITY;

  constructor(canvas: HTMLCanvasElement, quality: Quality, owner: Owner, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#size = new CanvasSize(canvas, owner.redraw, signal);
    this.#owner = owner;
    this.#quality = quality;
  }

  get isVisible(): boolean {
    return !this.#owner.isHosted && this.#size.visible;
  }

  get quality(): Quality {
    return this.#quality;
  }

  set quality(quality: Quality) {
    this.#quality = quality;
    this.#auto = this.#newAuto();
    this.#owner.redraw();
  }

  noteTiming(timing: FrameTiming): void {
    if (this.#quality === 'auto') this.#auto.record(timing);
    if (performance.now() > this.#timedAtMs + TIMING_KEPT_MS) {
      this.#timedAtMs = Number.POSITIVE_INFINITY;
      if (!this.isTimedForUser) this.#owner.viewer().timePasses(false);
    }
  }

  /** Whether the last frame was held back for its pipelines. When one has compiled, another frame is asked for. */
  get isHeld(): boolean {
    return this.#isHeld;
  }

  /**
   * Submits a frame, and resolves when the GPU has finished it. Rejects if the GPU refused any of it.
   * While pipelines compile it is drawn as well as it can be, unless it must be whole; undefined if it is not drawn.
   */
  draw(wanted: Wanted): Promise<unknown> | undefined {
    this.#checkDrawable();
    return this.#drawWith(this.viewer, wanted);
  }

  /** A still without the selection, as a PNG. */
  async capture(options: ScreenshotOptions): Promise<Blob | null> {
    this.#checkDrawable();
    const { quality, ...size } = options;
    const level = quality && checkQuality(quality) !== 'auto' ? quality : this.#rung.level;
    const viewer = this.#ready({ level, scale: 1 }, Number.POSITIVE_INFINITY);
    const restore = (size.width ?? size.height) === undefined ? undefined : this.#size.force(size);
    viewer.showSelection(false);
    const drawn = this.#drawWith(viewer, 'still');
    viewer.showSelection(true);
    // The canvas holds the frame only until this task ends.
    const taken = drawn && new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve));
    restore?.();
    if (viewer.selected() || restore || quality) this.#owner.redraw();
    if (!taken) return compiled().then(() => this.capture(options));
    const [blob] = await Promise.all([taken, drawn]);
    return blob;
  }

  /** What is drawn at a point, in CSS pixels. */
  async pick(x: number, y: number): Promise<Picked | null> {
    const { viewer } = this;
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    const [across, down] = [x / (clientWidth || width), y / (clientHeight || height)];
    return Math.min(across, down) >= 0 && Math.max(across, down) <= 1 ? viewer.pick(across, down) : null;
  }

  /** Undoes `pick`. */
  project(point: Vector): [x: number, y: number] | null {
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    const size = [clientWidth || width, clientHeight || height] as const;
    const [across, down] = this.#owner.viewer().project(...point, ...size) ?? [];
    return across === undefined || down === undefined ? null : [across * size[0], down * size[1]];
  }

  /** Set up for the next frame. */
  get viewer(): Viewer {
    return this.#ready(this.#rung);
  }

  #newAuto(): AutoQuality {
    const gpuMs = () => {
      this.#timedAtMs = performance.now();
      return this.#owner
        .viewer()
        .stats()
        .passes.reduce((sum, { ms }) => sum + ms, 0);
    };
    return new AutoQuality(() => gpuMs() || undefined);
  }

  #checkDrawable(): void {
    if (this.#owner.isHosted && !this.drawForHost) {
      throw new OceanError(
        'invalid-argument',
        "This ocean draws only in its host's frames. Render those, and read its canvas.",
      );
    }
  }

  get #rung(): Rung {
    return this.#quality === 'auto' ? this.#auto.rung : { level: this.#quality, scale: 1 };
  }

  /** The viewer, set up to draw at this quality. */
  #ready({ level, scale }: Rung, mostRatio = level === 'low' ? LOW_PIXEL_RATIO : Number.POSITIVE_INFINITY): Viewer {
    const viewer = this.#owner.viewer();
    // Only `low` has no upscaling of its own, and leaves that to the browser.
    viewer.setQuality(level, level === 'low' ? 1 : scale);
    if (!this.#owner.isHosted) this.#size.fit(level === 'low' ? scale : 1, mostRatio);
    return viewer;
  }

  async #hold(): Promise<void> {
    this.#isHeld = true;
    await compiled();
    this.#isHeld = false;
    this.#owner.redraw();
  }

  #drawWith(viewer: Viewer, wanted: Wanted): Promise<unknown> | undefined {
    const { faults } = this.#owner;
    const outcome = faults.during(() => this.drawForHost?.(viewer) ?? viewer.draw(wanted));
    if (outcome === OUTCOME.provisional) void allCompiled().then(this.#owner.redraw);
    if (outcome === OUTCOME.held) {
      // A frame that must be whole is tried again by whoever wants it.
      if (wanted === 'any' || wanted === 'sample') void this.#hold();
      return undefined;
    }
    if (!viewer.survey()) this.#owner.redraw();
    const drawn = Promise.all([finished(viewer), faults.check()]);
    if (wanted !== 'sample' || !viewer.canRefine()) this.#owner.onFrame();
    return drawn;
  }
}
