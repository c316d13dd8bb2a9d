// Buoy files to test with: one made up here, and real ones where the reference data lies beside the repository.
import { existsSync, readFileSync } from 'node:fs';

const REFERENCE = new URL('../../../shared/reference/', import.meta.url);
export const NO_REFERENCE = 'the real files are not in ../shared/reference';

const DENSITIES = [0, 0.5, 3, 6, 4, 2.5, 1.5, 1, 0.6, 0.4, 0.3, 0.2];
const BAND_HZ = 0.02;

export const madeUpBuoy = {
  name: 'made-up.txt',
  bytes: Buffer.from(
    [
      `#YY  MM DD hh mm ${DENSITIES.map((_, band) => (0.06 + band * BAND_HZ).toFixed(4)).join(' ')}`,
      `2024 03 01 00 40 ${DENSITIES.map((density) => (density / 4).toFixed(2)).join(' ')}`,
      `2024 03 01 01 40 ${DENSITIES.map((density) => density.toFixed(2)).join(' ')}`,
    ].join('\n'),
  ),
  hs: 4 * Math.sqrt(DENSITIES.reduce((sum, density) => sum + density * BAND_HZ)),
};

export const hasReference = existsSync(new URL('files.json', REFERENCE));

export const realFile = (name) => ({ name, bytes: readFileSync(new URL(`files/${name}`, REFERENCE)) });

/** Each real spectrum file, with the significant height of its newest record. */
export function realBuoys() {
  const { cases } = JSON.parse(readFileSync(new URL('files.json', REFERENCE), 'utf8'));
  return cases
    .filter(({ kind }) => kind === 'ndbc_spectrum')
    .map(({ file, expected: { first, last } }) => ({
      ...realFile(file.replace('files/', '')),
      hs: (first.time > last.time ? first : last).hs,
    }));
}

/** Four standard deviations of the surface, over points so far apart that they share no wave group. */
export const measureHs = (page) =>
  page.evaluate(async () => {
    const points = Array.from({ length: 8192 }, (_, n) => [
      20_000 * ((n * 0.754_877_666) % 1),
      20_000 * ((n * 0.569_840_291) % 1),
    ]);
    const heights = (await ocean.sampleWater(points)).map(({ height }) => height);
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const level = mean(heights);
    return 4 * Math.sqrt(mean(heights.map((height) => (height - level) ** 2)));
  });
