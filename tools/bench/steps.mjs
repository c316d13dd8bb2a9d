// The cost of a step, by the number of bodies.
import { benchmarkSea, brief, timeYardstick, withPausedPage } from './measure.mjs';

const CRATE_COUNTS = [100, 1000, 10_000];
/** The most that a step of `count` crates may cost, and the most that ten times as many may multiply it by. */
const STEP_TARGET = { count: 1000, yardsticks: 0.5, growth: 12 };

/**
 * Milliseconds for one step of each scene.
 * @param {import('./measure.mjs').Run} run
 * @param {object[]} scenes
 */
export async function timeSteps(run, scenes) {
  // Out of sight, it draws no frame between the steps.
  return withPausedPage(await run.url('embed.html?quality=low&preset=open-sea'), async (page) => {
    await page.locator('canvas').evaluate((canvas) => canvas.style.setProperty('display', 'none'));
    const times = [];
    for (const each of scenes) {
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
      times.push(await page.evaluate(measure, JSON.stringify(each)));
    }
    return times;
  });
}

/**
 * On the benchmark sea, 40 m² apiece.
 * @param {number} count
 */
function crates(count) {
  const reach = Math.sqrt(40 * count) / 2;
  return { ...benchmarkSea(), objects: [{ id: 'crate', scatter: { count, area: [-reach, -reach, reach, reach] } }] };
}

/** @param {import('./measure.mjs').Run} run */
export async function measureSteps(run) {
  const yardstickMs = await timeYardstick(run);
  const times = await timeSteps(run, CRATE_COUNTS.map(crates));
  const rows = CRATE_COUNTS.map((count, index) => {
    const ms = times[index] ?? 0;
    const [yardsticks, growth] = [ms / yardstickMs, ms / (times[index - 1] ?? ms)];
    if (count === STEP_TARGET.count && yardsticks > STEP_TARGET.yardsticks)
      run.misses.push(`${count} crates: over target`);
    if (growth > STEP_TARGET.growth)
      run.misses.push(`${count} crates: over ${STEP_TARGET.growth} times a tenth as many`);
    return { crates: count, 'step ms': brief(ms), yardsticks: brief(yardsticks), growth: brief(growth) };
  });
  console.table(rows);
}
