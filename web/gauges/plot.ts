// A plot with axes and units, which fits its parent and tells a screen reader what it shows. It works in a shadow root.
import uPlot from 'uplot';
import libraryCss from 'uplot/dist/uPlot.min.css?inline';
import { spell } from './numbers.ts';
import css from './plot.css?inline';

/** Told apart by lightness and dashes too, and not by hue alone. */
export const COLORS = { first: '#7fd4e0', second: '#ffb36b', ink: '#c3d0d8', grid: '#ffffff1a' };
const FONT = '11px system-ui, sans-serif';

export interface Line {
  label: string;
  color?: string;
  isDashed?: boolean;
  isFilled?: boolean;
  hasDots?: boolean;
}

/** Draws in CSS pixels; `x` and `y` give them for values on the axes. */
export type Paint = (pen: CanvasRenderingContext2D, x: (value: number) => number, y: (value: number) => number) => void;

export interface Colors {
  line: string;
  ink: string;
  grid: string;
}

export interface PlotOptions {
  /** Each axis's name, with its unit in brackets. */
  x: string;
  y: string;
  lines: Line[];
  height?: number;
  /** The least that the vertical axis spans, so that rounding does not look like motion. */
  leastSpan?: number;
  paint?: Paint;
  /** In place of the playground's. It is asked at each drawing. */
  colors?: () => Colors;
}

export interface Picture {
  /** Along x, and then for each line. */
  columns: [number[], ...(number | null)[][]];
  /** What a screen reader says in its place. */
  text: string;
  x?: [number, number];
  y?: [number, number];
}

let sheet: CSSStyleSheet | undefined;

function adoptStyles(root: Document | ShadowRoot): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(libraryCss + css);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

function axis(label: string, size: number, space: number, colors?: () => Colors): uPlot.Axis {
  const grid = { stroke: () => colors?.().grid ?? COLORS.grid, width: 1 };
  const text = { font: FONT, labelFont: FONT, stroke: () => colors?.().ink ?? COLORS.ink, labelSize: 16, gap: 3 };
  return { label, size, space, grid, ticks: { ...grid, size: 3 }, ...text };
}

const readout = (_: uPlot, value: number | null) => spell(value ?? undefined);

function series({ label, color = COLORS.first, isDashed, isFilled, hasDots }: Line): uPlot.Series {
  const points = { show: Boolean(hasDots), size: 5, fill: color };
  const manner = { dash: isDashed ? [5, 3] : [], ...(isFilled && { fill: `${color}30` }) };
  return { label, stroke: color, width: 1.5, points, value: readout, pxAlign: false, ...manner };
}

function painting(paint: Paint): (chart: uPlot) => void {
  return (chart) => {
    const { ctx: pen, bbox } = chart;
    pen.save();
    pen.beginPath();
    pen.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    pen.clip();
    pen.translate(bbox.left, bbox.top);
    pen.scale(uPlot.pxRatio, uPlot.pxRatio);
    pen.font = FONT;
    pen.setLineDash([]);
    const along = (scale: string) => (value: number) => chart.valToPos(value, scale);
    paint(pen, along('x'), along('y'));
    pen.restore();
  };
}

export class Plot {
  readonly element = Object.assign(document.createElement('div'), { className: 'plot', role: 'img' });
  readonly #chart: uPlot;
  #picture: Picture | undefined;

  /** It goes at the end of `parent`, which must be in the page, and is freed when `signal` aborts. */
  constructor(parent: HTMLElement, options: PlotOptions, signal: AbortSignal) {
    const { x, y, lines, height = 150, leastSpan = 0, paint, colors } = options;
    parent.append(this.element);
    adoptStyles(parent.getRootNode() as Document | ShadowRoot);
    this.element.ariaLabel = `${y} against ${x}`;

    const rangeOfY = (_: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax => {
      if (this.#picture?.y) return this.#picture.y;
      const lack = Math.max((leastSpan || 1e-9) - (most ?? 0) + (least ?? 0), least === null ? 1 : 0, 0) / 2;
      return uPlot.rangeNum((least ?? 0) - lack, (most ?? 0) + lack, 0.08, true);
    };
    const rangeOfX = (_: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax =>
      this.#picture?.x ?? [least ?? 0, most ?? 1];
    const tint = colors && { stroke: () => colors().line };
    this.#chart = new uPlot(
      {
        width: this.element.clientWidth || 300,
        height,
        padding: [8, 12, 0, 0],
        scales: { x: { time: false, range: rangeOfX }, y: { range: rangeOfY } },
        axes: [axis(x, 20, 44, colors), axis(y, 38, 22, colors)],
        series: [{ label: x, value: readout }, ...lines.map((line) => ({ ...series(line), ...tint }))],
        cursor: { y: false, drag: { x: false, y: false } },
        legend: { markers: { width: 1, dash: (_, index) => (lines[index - 1]?.isDashed ? 'dashed' : 'solid') } },
        hooks: { draw: paint ? [painting(paint)] : [] },
      },
      [[], ...lines.map(() => [])],
      this.element,
    );
    this.#chart.root.ariaHidden = 'true';

    const resizes = new ResizeObserver(() => {
      const width = this.element.clientWidth;
      if (width > 0 && width !== this.#chart.width) requestAnimationFrame(() => this.#chart.setSize({ width, height }));
    });
    resizes.observe(this.element);
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      this.#chart.destroy();
    });
  }

  show(picture: Picture): void {
    this.#picture = picture;
    this.element.ariaLabel = picture.text;
    this.#chart.setData(picture.columns);
  }
}
