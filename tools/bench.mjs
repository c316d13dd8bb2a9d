// npm run bench [-- CASE ... --passes --seconds N --no-build]
//
// Times on a software rasteriser mean nothing alone, so each is given in yardsticks: multiples of a fixed shader's frame
// time, measured in the same run. They repeat to about 25%.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { fbmAt, octavesOf, timeCpuChunk } from './cpu-chunk.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { fail, root } from './setup/shell.mjs';
import { ensureChromium } from './setup/system.mjs';
import { launchOptions } from './site/browser.mjs';
import { buildSite } from './site/build.mjs';
import { serveSite } from './site/serve.mjs';
import { BODY_PAIRS, behindRidge } from './tile-scenes.mjs';

const VIEWPORT = { width: 640, height: 360 };
const TIMED_FRAMES = 6;

const SEA_TARGET = { yardsticks: 12, triangles: 30_000 };
const CRATE_COUNTS = [100, 1000, 10_000];
/** The most that a step of `count` crates may cost, and the most that ten times as many may multiply it by. */
const STEP_TARGET = { count: 1000, yardsticks: 0.5, growth: 12 };
const OCCLUSION_MODES = ['off', 'hzb', 'pixel', 'both'];
/** The most that 64 water bodies may cost, as a multiple of one that covers the same pixels. */
const BODIES_TARGET = 1.3;
const CHUNK_TARGET_YARDSTICKS = 1 / 20;
/** So broad that not even the largest chunk may leave out an octave as too fine. */
const CHUNK_FBM = { octaves: 8, frequency: 1e-6, amplitude: 50 };

/** @param {string} system */
const benchmarkSea = (system) => ({
  version: 1,
  camera: { position: [0, 8, 0], target: [0, 0, -50] },
  water: [{ type: 'ocean', waves: { system, sea: [{ beaufort: 5 }] } }],
});

/**
 * @typedef {object} Case
 * @property {string} address Within the site.
 * @property {object} [scene]
 * @property {{ yardsticks: number, triangles: number }} [target] The most that a frame may cost, and the least it draws.
 */

/** @type {Record<string, Case>} */
const CASES = {
  sea: { address: 'embed.html?quality=high', scene: benchmarkSea('spectral'), target: SEA_TARGET },
  'sea-fft': { address: 'embed.html?quality=high', scene: benchmarkSea('fft'), target: SEA_TARGET },
  'sea-low': { address: 'embed.html?quality=low', scene: benchmarkSea('spectral') },
  island: { address: 'embed.html?quality=high&preset=island' },
  surf: { address: 'embed.html?quality=high&preset=surf' },
  harbour: { address: 'embed.html?quality=high&preset=harbour' },
  playground: { address: 'index.html?quality=low' },
};

/**
 * Not synchronous, since this process is also serving the site.
 * @param {string} url
 * @param {string} seconds
 */
async function timeFrames(url, seconds) {
  const script = join(root, 'tests', 'yardstick', 'frame-time.mjs');
  const args = [script, url, '--size', `${VIEWPORT.width}x${VIEWPORT.height}`, '--seconds', seconds];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: root });
  process.stderr.write(stderr);
  return JSON.parse(stdout);
}

/**
 * @template T
 * @param {string} url
 * @param {(page: import('playwright-core').Page) => Promise<T>} work
 */
async function withPausedPage(url, work) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(url.replace('?', '?paused&'));
    await page.waitForFunction(() => window.ocean, undefined, { timeout: 300_000 });
    return await work(page);
  } finally {
    await browser.close();
  }
}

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
 * Milliseconds for one step of the benchmark sea with each number of crates, 40 m² apiece.
 * @param {string} url
 */
function timeSteps(url) {
  // Out of sight, it draws no frame between the steps.
  return withPausedPage(url, async (page) => {
    await page.locator('canvas').evaluate((canvas) => canvas.style.setProperty('display', 'none'));
    const times = [];
    for (const count of CRATE_COUNTS) {
      const reach = Math.sqrt(40 * count) / 2;
      const objects = [{ id: 'crate', scatter: { count, area: [-reach, -reach, reach, reach] } }];
      const measure = async (/** @type {string} */ scene) => {
        const ocean = /** @type {NonNullable<Window['ocean']>} */ (window.ocean);
        await ocean.setScene(scene);
        await ocean.step(2);
        const runs = [];
        while (runs.length < 5) {
          const start = performance.now();
          await ocean.step(0.5);
          runs.push((performance.now() - start) / 30);
        }
        return runs.sort((a, b) => a - b)[2] ?? 0;
      };
      times.push({ count, ms: await page.evaluate(measure, JSON.stringify({ ...benchmarkSea('spectral'), objects })) });
    }
    return times;
  });
}

/**
 * Milliseconds of GPU time for one chunk, from frames that refill them all; and the graph's land at a point.
 * @param {string} url
 * @param {[number, number]} point
 */
function timeChunks(url, point) {
  const nodes = [
    { id: 'p', type: 'position' },
    { id: 'hills', type: 'fbm', inputs: { position: { from: 'p' }, ...CHUNK_FBM } },
    { id: 'out', type: 'output', inputs: { height: { from: 'hills' } } },
  ];
  const camera = { position: [0, 60, 0], target: [0, 40, -100] };
  const scene = JSON.stringify({ camera, terrain: { type: 'graph', graph: { nodes } } });
  const measure = async (/** @type {{ scene: string, point: [number, number] }} */ { scene, point }) => {
    const ocean = /** @type {NonNullable<Window['ocean']>} */ (window.ocean);
    await ocean.setScene(scene);
    const [land] = await ocean.sampleTerrain([point]);
    const runs = [];
    for (let seed = 1; seed <= 9; seed++) {
      await ocean.set('/terrain/graph/nodes/1/inputs/seed', seed);
      await ocean.render();
      // The frame's times come back after the frame does.
      await ocean.sampleTerrain([point]);
      const { passes, chunks } = ocean.stats();
      const pass = passes.find(({ name }) => name === 'chunks');
      if (pass && chunks.filled > 0) runs.push(pass.ms / chunks.filled);
    }
    return { ms: runs.sort((a, b) => a - b)[runs.length >> 1] ?? Number.NaN, height: land?.height ?? Number.NaN };
  };
  // Out of sight, it draws only the frames that are asked for.
  return withPausedPage(url, async (page) => {
    await page.locator('canvas').evaluate((canvas) => canvas.style.setProperty('display', 'none'));
    return page.evaluate(measure, { scene, point });
  });
}

/**
 * Each scene's frame time and tiles. They take turns in one page, so that they meet the same load.
 * @param {string} url
 * @param {object[]} scenes
 * @param {number} seconds
 */
function compareScenes(url, scenes, seconds) {
  const measure = async (/** @type {{ texts: string[], seconds: number }} */ { texts, seconds }) => {
    const { createOcean } = await import(new URL('spindrift-ocean.js', location.href).href);
    window.ocean?.destroy();
    /** @type {{ ocean: NonNullable<Window['ocean']>, times: number[] }[]} */
    const runs = [];
    for (const scene of texts) {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      canvas.style.cssText = `position: fixed; inset: 0; width: ${innerWidth}px; height: ${innerHeight}px`;
      const ocean = await createOcean(canvas, { scene, quality: 'high', paused: true });
      await ocean.render();
      runs.push({ ocean, times: [] });
    }
    const end = performance.now() + 1000 * seconds * runs.length;
    for (let round = 0; round < 3 || performance.now() < end; round++) {
      for (const { ocean, times } of runs) {
        // As a slow device plays: four steps a frame, and so a tick of the foam in every three frames.
        const start = performance.now();
        for (let frame = 0; frame < 3; frame++) await ocean.step(4 / 60).then(() => ocean.render());
        times.push((performance.now() - start) / 3);
      }
    }
    const median = (/** @type {number[]} */ all) => all.sort((a, b) => a - b)[all.length >> 1] ?? Number.NaN;
    return runs.map(({ ocean, times }) => ({
      ms: median([...times]),
      ofFirst: median(times.map((ms, round) => ms / (runs[0]?.times[round] ?? Number.NaN))),
      tiles: ocean.stats().tiles,
    }));
  };
  const texts = scenes.map((scene) => JSON.stringify(scene));
  return withPausedPage(url, (page) => page.evaluate(measure, { texts, seconds }));
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { passes: { type: 'boolean' }, seconds: { type: 'string', default: '10' }, 'no-build': { type: 'boolean' } },
});
const names = [...Object.keys(CASES), 'occlusion', 'bodies', 'steps', 'chunks'];
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) fail(`There is no case "${unknown}". The cases are: ${names.join(', ')}`);

ensurePackages();
ensureChromium();
if (!options['no-build']) await buildSite();
const site = await serveSite();
const { encodeScene } = await import(new URL('../dist/spindrift-ocean.js', import.meta.url).href);

/** @type {Record<string, object>} */
const table = {};
const misses = [];
/** @param {number} value */
const brief = (value) => Number(value.toPrecision(3));

for (const [name, { address, scene, target }] of Object.entries(CASES)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(`Measuring ${name}`);
  const url = site.url + address + (scene ? `#s=${await encodeScene(scene)}` : '');
  const timing = await timeFrames(url, options.seconds);
  const { triangles, passes } = await readStats(url, options.passes ? TIMED_FRAMES : 1);
  table[name] = {
    yardsticks: timing.ratio,
    range: timing.ratioRange.join(' to '),
    'frame ms': Math.round(timing.frameMs),
    'first frame ms': timing.firstFrameMs,
    'in yardsticks': brief(timing.firstFrameMs / timing.yardstickMs),
    'kB gzipped': brief(timing.gzipBytes / 1000),
    triangles,
  };
  if (options.passes) {
    console.table(
      passes.map((pass) => ({ ...pass, ms: brief(pass.ms), yardsticks: brief(pass.ms / timing.yardstickMs) })),
    );
  }
  if (timing.problems > 0) misses.push(`${name}: the page reported errors`);
  if (target && timing.ratio > target.yardsticks) misses.push(`${name}: over its ${target.yardsticks} yardsticks`);
  if (target && triangles < target.triangles) misses.push(`${name}: under its ${target.triangles} triangles`);
}

if (Object.keys(table).length > 0) console.table(table);

/** @param {object[]} scenes */
async function compare(scenes) {
  const url = `${site.url}embed.html?quality=low#s=${await encodeScene({})}`;
  return (await compareScenes(url, scenes, Number(options.seconds))).map(({ ms, ofFirst, tiles }) => ({
    'frame ms': Math.round(ms),
    ratio: brief(ofFirst),
    drawn: tiles.drawn,
    culled: tiles.culled,
    triangles: tiles.triangles,
  }));
}

if (positionals.length === 0 || positionals.includes('occlusion')) {
  console.log('Measuring occlusion');
  const rows = await compare(OCCLUSION_MODES.map(behindRidge));
  const [off, ...others] = rows.map(({ drawn }) => drawn);
  if (!others.every((drawn) => drawn < (off ?? 0))) misses.push('occlusion: a mode culls nothing behind the ridge');
  console.table(Object.fromEntries(OCCLUSION_MODES.map((mode, index) => [mode, rows[index]])));
}

if (positionals.length === 0 || positionals.includes('bodies')) {
  for (const [name, scenes] of Object.entries(BODY_PAIRS)) {
    console.log(`Measuring ${name}`);
    const [one, many] = await compare(scenes);
    if (!(many && many.ratio <= BODIES_TARGET)) misses.push(`${name}: over ${BODIES_TARGET} times one body`);
    console.table({ '1 body': one, '64 bodies': many });
  }
}

if (positionals.length === 0 || positionals.includes('steps')) {
  console.log('Measuring steps');
  const url = `${site.url}embed.html?quality=low&preset=open-sea`;
  const [{ yardstickMs }, times] = [await timeFrames(url, '3'), await timeSteps(url)];
  const rows = times.map(({ count, ms }, index) => {
    const [yardsticks, growth] = [ms / yardstickMs, ms / (times[index - 1]?.ms ?? ms)];
    if (count === STEP_TARGET.count && yardsticks > STEP_TARGET.yardsticks) misses.push(`${count} crates: over target`);
    if (growth > STEP_TARGET.growth) misses.push(`${count} crates: over ${STEP_TARGET.growth} times a tenth as many`);
    return { crates: count, 'step ms': brief(ms), yardsticks: brief(yardsticks), growth: brief(growth) };
  });
  console.table(rows);
}

if (positionals.length === 0 || positionals.includes('chunks')) {
  console.log('Measuring chunks');
  const url = `${site.url}embed.html?quality=low&preset=open-sea`;
  const [point, onCpu] = [/** @type {[number, number]} */ ([123_456, -654_321]), new Float32Array(3)];
  const [{ yardstickMs }, gpu] = [await timeFrames(url, '3'), await timeChunks(url, point)];
  fbmAt(octavesOf(CHUNK_FBM), ...point, onCpu, 0);
  if (!(Math.abs(gpu.height - (onCpu[0] ?? 0)) < 1e-3)) misses.push('chunks: the CPU code makes other noise');
  if (!(gpu.ms / yardstickMs <= CHUNK_TARGET_YARDSTICKS)) misses.push('chunks: over target');
  const row = (/** @type {number} */ ms) => ({ 'chunk ms': brief(ms), yardsticks: brief(ms / yardstickMs) });
  console.table({ compute: row(gpu.ms), 'one CPU thread': row(timeCpuChunk(CHUNK_FBM)) });
}

await site.close();
if (misses.length > 0) fail(misses.join('\n'));
