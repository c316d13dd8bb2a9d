// Where waves come from, worked out from heave and two slopes as a pitch-and-roll buoy does it (Longuet-Higgins,
// Cartwright and Smith 1963).
import { crossSpectrum, segmentsOf } from './fourier.ts';
import { bearingOf, DEGREE, listOf, sum } from './numbers.ts';
import type { GaugeRecord } from './recorder.ts';
import type { Spectrum } from './statistics.ts';

/** Sector `i` of a rose is centred on the bearing 360 i / SECTORS. */
export const SECTORS = 24;
/** Widens a single wave's spike to about a degree, at which bearings are sampled. */
const BLUR = 0.985;
/** Bins with less than this share of the energy are passed over. */
const FAINT = 1e-4;

type Complex = [re: number, im: number];

const times = ([a, b]: Complex, [c, d]: Complex): Complex => [a * c - b * d, a * d + b * c];
const minus = ([a, b]: Complex, [c, d]: Complex): Complex => [a - c, b - d];

/** Adds `energy` to a rose, in proportion to the `weight` of each bearing in degrees. */
export function spreadOver(rose: number[], energy: number, weight: (bearing: number) => number): void {
  const weights = listOf(360, weight);
  const total = sum(weights);
  if (!(total > 0 && Number.isFinite(total))) return;
  for (const [bearing, share] of weights.entries()) {
    const sector = Math.round((bearing * SECTORS) / 360) % SECTORS;
    rose[sector] = (rose[sector] ?? 0) + (energy * share) / total;
  }
}

/** The distribution of greatest entropy that has these two Fourier coefficients (Lygre and Krogstad 1986). */
function distribution(first: Complex, second: Complex): (bearing: number) => number {
  const a = times(minus(first, times(second, [first[0], -first[1]])), [1 / (1 - Math.hypot(...first) ** 2), 0]);
  const b = minus(second, times(first, a));
  return (bearing) => {
    const turn: Complex = [Math.cos(bearing * DEGREE), -Math.sin(bearing * DEGREE)];
    const [re, im] = minus(minus([1, 0], times(a, turn)), times(b, times(turn, turn)));
    return 1 / (re * re + im * im);
  };
}

/** The share of the energy that comes from each sector. `spectrum` is that of the record's heights. */
export function measureRose(record: GaugeRecord, interval: number, { densities }: Spectrum): number[] {
  const segments = (samples: number[]) => segmentsOf(samples, interval, 2 * densities.length);
  const [heave, east, south] = [segments(record.heights), segments(record.slopesX), segments(record.slopesZ)];
  const [rose, total] = [listOf(SECTORS, () => 0), sum(densities)];
  for (const [bin, density] of densities.entries()) {
    if (density < FAINT * total) continue;
    const [xx, zz] = [crossSpectrum(east, east, bin).inPhase, crossSpectrum(south, south, bin).inPhase];
    const [one, two] = [BLUR / Math.sqrt(density * (xx + zz)), BLUR ** 2 / (xx + zz)];
    // The slope along a wave's travel is a quarter turn behind its height.
    const first: Complex = [
      one * crossSpectrum(heave, south, bin).behind,
      -one * crossSpectrum(heave, east, bin).behind,
    ];
    const second: Complex = [two * (zz - xx), -2 * two * crossSpectrum(east, south, bin).inPhase];
    spreadOver(rose, density / total, distribution(first, second));
  }
  return rose;
}

/** The mean bearing and the circular spread (Kuik, van Vledder and Holthuijsen 1988), in degrees. */
export function summariseRose(rose: number[]): { bearing: number; spread: number } | undefined {
  const total = sum(rose);
  if (!(total > 0)) return undefined;
  const moment = (wave: (angle: number) => number) =>
    sum(rose.map((share, sector) => share * wave((2 * Math.PI * sector) / SECTORS))) / total;
  const [sin, cos] = [moment(Math.sin), moment(Math.cos)];
  return { bearing: bearingOf([-sin, cos]), spread: Math.sqrt(Math.max(2 - 2 * Math.hypot(sin, cos), 0)) / DEGREE };
}
