// Small sums and conversions that instruments share.
import type { GroundPoint } from '../ocean/types.ts';
import { clamp } from '../ocean/vectors.ts';

export { clamp };

export const DEGREE = Math.PI / 180;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: number[]): number => sum(values) / (values.length || 1);

export const listOf = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));

export const indexOfGreatest = (values: number[]): number =>
  values.reduce((best, value, index) => (value > (values[best] ?? 0) ? index : best), 0);

/** Between the items on either side of a fractional index, and level beyond the ends. */
export function interpolate(values: ArrayLike<number>, index: number): number {
  const at = clamp(index, 0, values.length - 1);
  const [before, after] = [values[Math.floor(at)] ?? 0, values[Math.ceil(at)] ?? 0];
  return before + (after - before) * (at % 1);
}

/** The compass bearing that waves come from, given the way they travel. */
export const bearingOf = ([x, z]: GroundPoint): number => (Math.atan2(-x, z) / DEGREE + 360) % 360;

export const headingOf = (bearing: number): GroundPoint => [-Math.sin(bearing * DEGREE), Math.cos(bearing * DEGREE)];

const FIGURES = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  minimumSignificantDigits: 3,
  maximumFractionDigits: 3,
  minimumFractionDigits: 3,
  roundingPriority: 'lessPrecision',
  signDisplay: 'negative',
});

/** Three figures and a unit, or a dash where there is no value. */
export function spell(value: number | undefined, unit = ''): string {
  if (value === undefined || !Number.isFinite(value)) return '–';
  if (unit === '°') return `${Math.round(value * 10) / 10 + 0}°`;
  const figures = Math.abs(value) >= 1000 ? Math.round(value).toLocaleString('en') : FIGURES.format(value);
  return `${figures} ${unit}`.trim();
}
