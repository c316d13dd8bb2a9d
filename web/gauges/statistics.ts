// The figures that sum up a gauge's record.
import { crossSpectrum, segmentsOf } from './fourier.ts';
import { indexOfGreatest, listOf, mean, sum } from './numbers.ts';

export interface Spectrum {
  /** The width of a bin in hertz. Bin `i` is centred on `i` times this. */
  step: number;
  /** In m²/Hz. */
  densities: number[];
}

export interface SeaStatistics {
  /** Hs: four standard deviations of the surface. */
  height: number;
  /** Tp, in seconds. */
  peakPeriod: number | undefined;
  /** Tz: the mean time between upward crossings of the mean level. */
  meanPeriod: number | undefined;
  /** From trough to crest, between two such crossings. */
  highest: number | undefined;
  waveCount: number;
  spectrum: Spectrum | undefined;
}

/** Bins are then about a twelfth of the peak's frequency wide, or less. */
const WAVES_PER_SEGMENT = 12;
const MIN_WAVES = 3;
/** Less than this is the rounding of a still surface. */
const MIN_HEIGHT_M = 1e-4;

/** The waves between upward crossings of zero. */
function wavesOf(rises: number[]): { heights: number[]; samples: number } {
  const crossings = rises.flatMap((rise, index) => (rise >= 0 && (rises[index - 1] ?? 0) < 0 ? [index] : []));
  const heights = crossings.slice(1).map((end, index) => {
    const wave = rises.slice(crossings[index], end);
    return Math.max(...wave) - Math.min(...wave);
  });
  return { heights, samples: (crossings.at(-1) ?? 0) - (crossings[0] ?? 0) };
}

/** Young's (1995) mean frequency, weighted by the fourth power of the density, over the highest peak alone. */
function peakFrequency({ step, densities }: Spectrum): number {
  const peak = indexOfGreatest(densities);
  const weights = densities.map((density, bin) => (Math.abs(bin - peak) <= 1 + peak / 4 ? density ** 4 : 0));
  return (step * sum(weights.map((weight, bin) => weight * bin))) / sum(weights);
}

export function analyse(heights: number[], interval: number): SeaStatistics {
  const level = mean(heights);
  const rises = heights.map((height) => height - level);
  const height = 4 * Math.sqrt(mean(rises.map((rise) => rise ** 2)));
  const waves = wavesOf(height < MIN_HEIGHT_M ? [] : rises);
  const waveCount = waves.heights.length;
  if (waveCount < MIN_WAVES) {
    return { height, waveCount, peakPeriod: undefined, meanPeriod: undefined, highest: undefined, spectrum: undefined };
  }
  const samplesEach = waves.samples / waveCount;
  const length =
    2 ** Math.min(Math.ceil(Math.log2(WAVES_PER_SEGMENT * samplesEach)), Math.floor(Math.log2(rises.length)));
  const segments = segmentsOf(rises, interval, length);
  const densities = listOf(length / 2, (bin) => (bin > 0 ? crossSpectrum(segments, segments, bin).inPhase : 0));
  const spectrum = { step: 1 / (length * interval), densities };
  const [peakPeriod, meanPeriod] = [1 / peakFrequency(spectrum), samplesEach * interval];
  return { height, waveCount, peakPeriod, meanPeriod, highest: Math.max(...waves.heights), spectrum };
}
