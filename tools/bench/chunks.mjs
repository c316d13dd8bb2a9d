// The cost of a terrain chunk, beside the same noise on one CPU thread.
import { fbmAt, octavesOf, timeCpuChunk } from './cpu-chunk.mjs';
import { brief, timeYardstick, withPausedPage } from './measure.mjs';

const CHUNK_TARGET_YARDSTICKS = 1 / 20;
/** So broad that not even the largest chunk may leave out an octave as too fine. */
const CHUNK_FBM = { octaves: 8, frequency: 1e-6, amplitude: 50 };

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

/** @param {import('./measure.mjs').Run} run */
export async function measureChunks(run) {
  const url = await run.url('embed.html?quality=low&preset=open-sea');
  const [point, onCpu] = [/** @type {[number, number]} */ ([123_456, -654_321]), new Float32Array(3)];
  const [yardstickMs, gpu] = [await timeYardstick(run), await timeChunks(url, point)];
  fbmAt(octavesOf(CHUNK_FBM), ...point, onCpu, 0);
  if (!(Math.abs(gpu.height - (onCpu[0] ?? 0)) < 1e-3)) run.misses.push('chunks: the CPU code makes other noise');
  if (!(gpu.ms / yardstickMs <= CHUNK_TARGET_YARDSTICKS)) run.misses.push('chunks: over target');
  const row = (/** @type {number} */ ms) => ({ 'chunk ms': brief(ms), yardsticks: brief(ms / yardstickMs) });
  console.table({ compute: row(gpu.ms), 'one CPU thread': row(timeCpuChunk(CHUNK_FBM)) });
}
