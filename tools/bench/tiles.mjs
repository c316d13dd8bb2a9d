// What occlusion saves, and what many water bodies cost.
import { brief, withPausedPage } from './measure.mjs';
import { BODY_PAIRS, behindRidge } from './tile-scenes.mjs';

const OCCLUSION_MODES = ['off', 'hzb', 'pixel', 'both'];
/** The most that 64 water bodies may cost, as a multiple of one that covers the same pixels. */
const BODIES_TARGET = 1.3;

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

/**
 * @param {import('./measure.mjs').Run} run
 * @param {object[]} scenes
 */
async function compare(run, scenes) {
  const url = await run.url('embed.html?quality=low', {});
  return (await compareScenes(url, scenes, Number(run.seconds))).map(({ ms, ofFirst, tiles }) => ({
    'frame ms': Math.round(ms),
    ratio: brief(ofFirst),
    drawn: tiles.drawn,
    culled: tiles.culled,
    triangles: tiles.triangles,
  }));
}

/** @param {import('./measure.mjs').Run} run */
export async function measureOcclusion(run) {
  const rows = await compare(run, OCCLUSION_MODES.map(behindRidge));
  const [off, ...others] = rows.map(({ drawn }) => drawn);
  if (!others.every((drawn) => drawn < (off ?? 0))) run.misses.push('occlusion: a mode culls nothing behind the ridge');
  console.table(Object.fromEntries(OCCLUSION_MODES.map((mode, index) => [mode, rows[index]])));
}

/** @param {import('./measure.mjs').Run} run */
export async function measureBodies(run) {
  for (const [name, scenes] of Object.entries(BODY_PAIRS)) {
    console.log(name);
    const [one, many] = await compare(run, scenes);
    if (!(many && many.ratio <= BODIES_TARGET)) run.misses.push(`${name}: over ${BODIES_TARGET} times one body`);
    console.table({ '1 body': one, '64 bodies': many });
  }
}
