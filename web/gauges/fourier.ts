// Spectra of evenly spaced samples, by Welch's (1967) method: Hann windows that overlap by half.
import { listOf, mean, sum } from './numbers.ts';

interface Transform {
  re: Float64Array;
  im: Float64Array;
}

/** Cooley and Tukey's, for a length that is a power of two. */
function transform(samples: number[]): Transform {
  const { length } = samples;
  const [re, im] = [new Float64Array(length), new Float64Array(length)];
  for (let index = 0, reversed = 0; index < length; index++) {
    re[reversed] = samples[index] ?? 0;
    let bit = length >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed |= bit;
  }
  for (let half = 1; half < length; half *= 2) {
    for (let offset = 0; offset < half; offset++) {
      const [cos, sin] = [Math.cos((Math.PI * offset) / half), -Math.sin((Math.PI * offset) / half)];
      for (let even = offset, odd = offset + half; odd < length; even += 2 * half, odd += 2 * half) {
        const turnedRe = cos * (re[odd] ?? 0) - sin * (im[odd] ?? 0);
        const turnedIm = cos * (im[odd] ?? 0) + sin * (re[odd] ?? 0);
        re[odd] = (re[even] ?? 0) - turnedRe;
        im[odd] = (im[even] ?? 0) - turnedIm;
        re[even] = (re[even] ?? 0) + turnedRe;
        im[even] = (im[even] ?? 0) + turnedIm;
      }
    }
  }
  return { re, im };
}

/** The transform of each segment, scaled so that `crossSpectrum` gives one-sided densities per hertz. */
export function segmentsOf(samples: number[], interval: number, length: number): Transform[] {
  const window = listOf(length, (index) => Math.sin((Math.PI * index) / length) ** 2);
  const count = Math.floor((2 * samples.length) / length) - 1;
  const gain = Math.sqrt((2 * interval) / (count * sum(window.map((weight) => weight ** 2))));
  return listOf(count, (segment) => {
    const part = samples.slice((segment * length) / 2, (segment / 2 + 1) * length);
    const level = mean(part);
    return transform(window.map((weight, index) => gain * weight * ((part[index] ?? 0) - level)));
  });
}

/** In one bin: the part of `b` that is in phase with `a`, and the part that is a quarter turn behind it. */
export function crossSpectrum(a: Transform[], b: Transform[], bin: number): { inPhase: number; behind: number } {
  let [inPhase, behind] = [0, 0];
  for (const [segment, { re, im }] of a.entries()) {
    const [aRe, aIm, bRe, bIm] = [re[bin] ?? 0, im[bin] ?? 0, b[segment]?.re[bin] ?? 0, b[segment]?.im[bin] ?? 0];
    inPhase += aRe * bRe + aIm * bIm;
    behind += aIm * bRe - aRe * bIm;
  }
  return { inPhase, behind };
}
