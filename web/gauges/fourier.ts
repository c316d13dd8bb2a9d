// Spectra of evenly spaced samples, by Welch's (1967) method: Hann windows that overlap by half.
import FFT from 'fft.js';
import { listOf, mean, sum } from './numbers.ts';

/** The real and the imaginary part of each bin, by turns. Only the lower half of the bins is filled. */
type Transform = number[];

/** The transform of each segment, whose `length` is a power of two. `crossSpectrum` then gives one-sided densities. */
export function segmentsOf(samples: number[], interval: number, length: number): Transform[] {
  const window = listOf(length, (index) => Math.sin((Math.PI * index) / length) ** 2);
  const count = Math.floor((2 * samples.length) / length) - 1;
  const gain = Math.sqrt((2 * interval) / (count * sum(window.map((weight) => weight ** 2))));
  const fft = new FFT(length);
  return listOf(count, (segment) => {
    const part = samples.slice((segment * length) / 2, (segment / 2 + 1) * length);
    const level = mean(part);
    const bins: Transform = fft.createComplexArray();
    fft.realTransform(
      bins,
      window.map((weight, index) => gain * weight * ((part[index] ?? 0) - level)),
    );
    return bins;
  });
}

/** In one bin: the part of `b` that is in phase with `a`, and the part that is a quarter turn behind it. */
export function crossSpectrum(a: Transform[], b: Transform[], bin: number): { inPhase: number; behind: number } {
  let [inPhase, behind] = [0, 0];
  for (const [segment, bins] of a.entries()) {
    const [aRe = 0, aIm = 0] = bins.slice(2 * bin, 2 * bin + 2);
    const [bRe = 0, bIm = 0] = b[segment]?.slice(2 * bin, 2 * bin + 2) ?? [];
    inPhase += aRe * bRe + aIm * bIm;
    behind += aIm * bRe - aRe * bIm;
  }
  return { inPhase, behind };
}
