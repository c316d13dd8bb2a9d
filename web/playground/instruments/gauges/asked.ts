// The sea that a water body was asked for, from the engine's own spectra, in the forms that a gauge measures.
import { SECTORS, spreadOver } from '../../../gauges/directions.ts';
import { describeWaters, type Water } from '../../../gauges/engine.ts';
import { bearingOf, indexOfGreatest, listOf, sum } from '../../../gauges/numbers.ts';
import type { Ocean } from '../../../index.ts';

export interface AskedSea {
  height: number;
  peakPeriod: number;
  /** Of the peak, in deep water. */
  wavelength: number;
  /** Of the open water that it was asked for in. */
  depth: number;
  /** The highest frequency worth plotting. */
  reach: number;
  rose: number[];
  /** In m²/Hz. A hand-set wave has all its energy at one frequency, and is spread over a band `width` wide. */
  densitiesAt(frequencies: number[], width: number): number[];
}

/** A JONSWAP sea has 98% of its energy under three times its peak. */
const REACH = 3;
const BANDS = 200;

/** A Gaussian that wraps round the compass. One narrower than a degree is as wide as that. */
function about(mean: number, spread: number): (bearing: number) => number {
  const at = (offset: number) => Math.exp(-0.5 * (offset / Math.max(spread, 0.5)) ** 2);
  return (bearing) => {
    const offset = (((bearing - mean) % 360) + 360) % 360;
    return at(offset) + at(offset - 360) + at(offset + 360) + at(offset - 720);
  };
}

/** Undefined for still water. */
export function askedSea(ocean: Ocean, index: number): AskedSea | undefined {
  const fieldsAt = (frequencies: number[]): Water['fields'] => describeWaters(ocean, frequencies)[index]?.fields ?? [];
  const water = describeWaters(ocean)[index];
  const trains = water?.trains.filter(({ height }) => height > 0) ?? [];
  if (!water || trains.length === 0) return undefined;
  const isSpectral = water.fields.length > 0;
  const variances = isSpectral
    ? water.fields.map(({ height }) => height ** 2 / 16)
    : trains.map(({ height }) => height ** 2 / 8);
  const variance = sum(variances);

  function densitiesAt(frequencies: number[], width: number): number[] {
    const fields = fieldsAt(frequencies);
    const ofLines = (f: number) =>
      sum(trains.map(({ frequency, height }) => (Math.abs(frequency - f) < width / 2 ? height ** 2 / 8 / width : 0)));
    return frequencies.map((f, band) =>
      isSpectral ? sum(fields.map(({ bands }) => bands[band]?.[0] ?? 0)) : ofLines(f),
    );
  }
  const peaks = trains.map(({ frequency }) => frequency);
  const peak = peaks[indexOfGreatest(densitiesAt(peaks, 1e-6))] ?? 1;
  const notable = trains.filter(({ height }) => height ** 2 / 8 > 0.01 * variance).map(({ frequency }) => frequency);
  const reach = REACH * Math.max(peak, ...notable);

  const rose = listOf(SECTORS, () => 0);
  for (const { bands } of fieldsAt(listOf(BANDS, (band) => ((band + 0.5) * 2 * reach) / BANDS))) {
    for (const [density, bearing, spread] of bands) if (density > 0) spreadOver(rose, density, about(bearing, spread));
  }
  for (const { height, heading } of isSpectral ? [] : trains)
    spreadOver(rose, height ** 2, about(bearingOf(heading), 0));
  const total = sum(rose) || 1;
  const shares = rose.map((energy) => energy / total);
  const [height, wavelength] = [4 * Math.sqrt(variance), water.gravity / (2 * Math.PI * peak ** 2)];
  return { height, peakPeriod: 1 / peak, wavelength, depth: water.depth, reach, rose: shares, densitiesAt };
}
