// A tally made ready to show: its cells, the ends of its scales, and its colours.
import { interpolate, mean } from '../../../gauges/numbers.ts';
import type { Cell, Square, Tally } from './tally.ts';

/** Matplotlib's plasma, whose lightness rises evenly and which has none of the sea's greens. */
const RAMP = [
  [13, 8, 135],
  [126, 3, 168],
  [204, 71, 120],
  [248, 149, 64],
  [240, 249, 33],
];
const CHANNELS = [0, 1, 2].map((channel) => RAMP.map((color) => color[channel] ?? 0));
const ROUND_NUMBERS = [1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8, 10];
const LEAST = { height: 0.01, speed: 0.1 };
/** A few cells at a wall or a shore must not set the scale. */
const PERCENTILE = 0.995;

export const GRADIENT = `linear-gradient(to right, ${RAMP.map((color) => `rgb(${color.join(' ')})`).join()})`;

/** Red, green and blue at a share of the scale. */
export const colorAt = (share: number): number[] =>
  CHANNELS.map((ramp) => interpolate(ramp, share * (RAMP.length - 1)));

export function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((power * (ROUND_NUMBERS.find((round) => round * power >= 0.999 * value) ?? 10)).toPrecision(2));
}

function scaleFor(values: number[], least: number): number {
  const sorted = Float64Array.from(values).sort();
  return roundUp(Math.max(sorted[Math.floor(PERCENTILE * sorted.length)] ?? 0, least));
}

export interface Chart {
  square: Square;
  cells: (Cell | undefined)[];
  wet: Cell[];
  /** The height at which it is drawn. */
  level: number;
  /** The Hs of the brightest colour. */
  topHeight: number;
  /** The current of the longest arrow. */
  topSpeed: number;
}

export const speedOf = ({ current, hasCurrent }: Cell): number => (hasCurrent ? Math.hypot(...current) : 0);

export function chartOf(tally: Tally): Chart {
  const cells = tally.cells();
  const wet = cells.filter((cell) => cell !== undefined);
  const [heights, levels] = [wet.map(({ height }) => height), wet.map(({ level }) => level)];
  return {
    square: tally.square,
    cells,
    wet,
    level: mean(levels),
    topHeight: scaleFor(heights, LEAST.height),
    topSpeed: scaleFor(wet.map(speedOf), LEAST.speed),
  };
}
