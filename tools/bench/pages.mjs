// A page's frame time, first frame and download, and the GPU's memory.
import { readFileSync } from 'node:fs';
import { benchmarkSea, brief, timeFrames, withPausedPage } from './measure.mjs';

const TIMED_FRAMES = 6;
/** So that no target is met by coarsening. */
const LEAST_TRIANGLES_AT_HIGH = 30_000;

/** @typedef {{ frame: number, firstFrame: number, kilobytes: number }} PageFigures Times are in yardsticks. */

/**
 * A preset with its live water off.
 * @param {string} name
 */
function inert(name) {
  const scene = JSON.parse(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url), 'utf8'));
  for (const water of scene.water) water.live = { enabled: false };
  return { address: 'embed.html?quality=high', scene };
}

/** @type {Record<string, { address: string, scene?: object }>} */
export const PAGES = {
  sea: { address: 'embed.html?quality=high', scene: benchmarkSea() },
  'sea-fft': { address: 'embed.html?quality=high', scene: benchmarkSea('fft') },
  'sea-low': { address: 'embed.html?quality=low', scene: benchmarkSea() },
  island: { address: 'embed.html?quality=high&preset=island' },
  surf: { address: 'embed.html?quality=high&preset=surf' },
  harbour: { address: 'embed.html?quality=high&preset=harbour' },
  'island-inert': inert('island'),
  'harbour-inert': inert('harbour'),
  playground: { address: 'index.html?quality=low' },
};

/**
 * The engine's own account of a frame, each pass at its median over a few.
 * @param {string} url
 * @param {number} frames
 */
function readStats(url, frames) {
  return withPausedPage(url, async (page) => {
    const samples = await page.evaluate(async (count) => {
      const ocean = /** @type {NonNullable<Window['ocean']>} */ (window.ocean);
      const stats = [ocean.stats()];
      while (stats.length <= count) {
        await ocean.step(1 / 60);
        await ocean.render();
        stats.push(ocean.stats());
      }
      return stats;
    }, frames);
    /** @type {Map<string, number[]>} */
    const times = new Map();
    for (const { name, ms } of samples.flatMap(({ passes }) => passes))
      times.set(name, [...(times.get(name) ?? []), ms]);
    const passes = [...times].map(([name, all]) => ({ name, ms: all.sort((a, b) => a - b)[all.length >> 1] ?? 0 }));
    return { triangles: samples.at(-1)?.triangles ?? 0, passes };
  });
}

/**
 * @param {import('./measure.mjs').Run} run
 * @param {string} name
 * @returns {Promise<PageFigures>}
 */
export async function measurePage(run, name) {
  const { address = '', scene } = PAGES[name] ?? {};
  const url = await run.url(address, scene);
  const timing = await timeFrames(url, run.seconds);
  const { triangles, passes } = await readStats(url, run.listsPasses ? TIMED_FRAMES : 1);
  const figures = {
    frame: timing.ratio,
    firstFrame: brief(timing.firstFrameMs / timing.yardstickMs),
    kilobytes: brief(timing.gzipBytes / 1000),
  };
  console.table({
    [name]: {
      yardsticks: figures.frame,
      range: timing.ratioRange.join(' to '),
      'frame ms': Math.round(timing.frameMs),
      'first frame ms': timing.firstFrameMs,
      'in yardsticks': figures.firstFrame,
      'kB gzipped': figures.kilobytes,
      triangles,
    },
  });
  if (run.listsPasses) {
    console.table(passes.map(({ name, ms }) => ({ name, ms: brief(ms), yardsticks: brief(ms / timing.yardstickMs) })));
  }
  if (timing.problems > 0) run.misses.push(`${name}: the page reported errors`);
  if (address.includes('high') && triangles < LEAST_TRIANGLES_AT_HIGH) run.misses.push(`${name}: too few triangles`);
  return figures;
}

/**
 * Megabytes of buffers and textures, after a few frames of `island` at 1920x1080.
 * @param {import('./measure.mjs').Run} run
 * @param {'island' | 'island-inert'} name
 */
export async function measureMemory(run, name) {
  const measure = async () => {
    const ocean = /** @type {NonNullable<Window['ocean']>} */ (window.ocean);
    for (let frame = 0; frame < 3; frame++) await ocean.step(0.25).then(() => ocean.render());
    return ocean.stats().gpuBytes / 1e6;
  };
  const { address = '', scene } = PAGES[name] ?? {};
  const url = await run.url(address, scene);
  return brief(await withPausedPage(url, (page) => page.evaluate(measure), { width: 1920, height: 1080 }));
}
