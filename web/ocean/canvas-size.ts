// Keeps a canvas's pixels in step with its size on the page.
import { OceanError } from './errors.ts';
import type { ScreenshotOptions } from './types.ts';

/** WebGPU's default limit on a texture's side. */
export const MAX_SIDE_PX = 8192;

/** How much CSS transforms enlarge an element, as a slide deck's do. By its diagonal, which a turn changes least. */
export function cssScaleOf(element: HTMLElement): number {
  const { width, height } = element.getBoundingClientRect();
  const [drawn, laidOut] = [Math.hypot(width, height), Math.hypot(element.offsetWidth, element.offsetHeight)];
  // The laid-out size is rounded.
  return drawn === 0 || Math.abs(drawn - laidOut) < 1 ? 1 : drawn / laidOut;
}

export class CanvasSize {
  readonly #canvas: HTMLCanvasElement;
  readonly #signal: AbortSignal;
  #pinned = false;
  #inView = true;
  #cssScale = 1;

  /** Calls `onChange` when the canvas needs drawing again, until `signal` aborts. */
  constructor(canvas: HTMLCanvasElement, onChange: () => void, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#signal = signal;

    const resizes = new ResizeObserver(onChange);
    const crossings = new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? true;
      if (this.#inView) onChange();
    });
    for (const observer of [resizes, crossings]) {
      observer.observe(canvas);
      signal.addEventListener('abort', () => observer.disconnect());
    }

    // No observer hears of a transform. A deck sets its own on these events, perhaps after this listener.
    const watchScale = () => requestAnimationFrame(() => cssScaleOf(canvas) !== this.#cssScale && onChange());
    for (const type of ['resize', 'transitionend', 'animationend']) addEventListener(type, watchScale, { signal });

    // Moving to another screen changes the pixel ratio and nothing else.
    const watchPixelRatio = () => {
      const changed = () => {
        watchPixelRatio();
        onChange();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { once: true, signal });
    };
    watchPixelRatio();
  }

  get visible(): boolean {
    return this.#inView && this.#canvas.clientWidth > 0 && this.#canvas.clientHeight > 0;
  }

  /** Resizing clears the canvas, so call this just before drawing. A canvas with no layout keeps the size it has. */
  fit(scale: number, mostRatio: number): void {
    const canvas = this.#canvas;
    let [width, height] = [canvas.width, canvas.height];
    if (canvas.clientWidth > 0 && canvas.clientHeight > 0) {
      const style = getComputedStyle(canvas);
      if (!this.#pinned) this.#pinLayout(style);
      this.#cssScale = cssScaleOf(canvas);
      const ratio = Math.min(devicePixelRatio * scale, mostRatio) * this.#cssScale;
      const padding = (a: string, b: string) => Number.parseFloat(a) + Number.parseFloat(b);
      width = (canvas.clientWidth - padding(style.paddingLeft, style.paddingRight)) * ratio;
      height = (canvas.clientHeight - padding(style.paddingTop, style.paddingBottom)) * ratio;
    }
    const shrink = Math.min(1, MAX_SIDE_PX / Math.max(width, height));
    const pixels = (length: number) => Math.max(1, Math.round(length * shrink));
    if (canvas.width !== pixels(width)) canvas.width = pixels(width);
    if (canvas.height !== pixels(height)) canvas.height = pixels(height);
  }

  /** Gives the canvas the pixels that are asked for, until the next `fit`. Returns what takes them back. */
  force({ width, height }: ScreenshotOptions): () => void {
    const canvas = this.#canvas;
    const before = { width: canvas.width, height: canvas.height };
    const fitted = (side: number, ratio: number) => Math.max(1, Math.round(side * ratio));
    const aspect = before.width / before.height;
    const across = width ?? fitted(height ?? before.height, aspect);
    const down = height ?? fitted(across, 1 / aspect);
    if (![across, down].every((side) => Number.isInteger(side) && side > 0)) {
      throw new OceanError('invalid-argument', `Expected whole numbers of pixels, and got ${across} by ${down}.`);
    }
    if (Math.max(across, down) > MAX_SIDE_PX) {
      const most = `${MAX_SIDE_PX} by ${MAX_SIDE_PX}`;
      throw new OceanError('limit', `A picture can be at most ${most} pixels, and this one is ${across} by ${down}.`);
    }
    Object.assign(canvas, { width: across, height: down });
    return () => Object.assign(canvas, before);
  }

  /**
   * Where CSS leaves a side open, a canvas takes it from its pixel count, and so would grow with every fit at a pixel
   * ratio above 1. Containment makes layout go by the size that the author gave it instead.
   */
  #pinLayout(computed: CSSStyleDeclaration): void {
    this.#pinned = true;
    const canvas = this.#canvas;
    const { style, width, height } = canvas;
    const { contain, containIntrinsicSize, aspectRatio } = style;
    if (computed.aspectRatio.startsWith('auto')) style.aspectRatio = `${width} / ${height}`;
    style.containIntrinsicSize = `${width}px ${height}px`;
    style.contain = 'size';
    this.#signal.addEventListener('abort', () => {
      Object.assign(canvas, { width, height });
      Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
    });
  }
}
