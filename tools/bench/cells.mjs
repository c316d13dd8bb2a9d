// How the cost of stepped water grows with its cells.
import { brief, timeYardstick } from './measure.mjs';
import { timeSteps } from './steps.mjs';

/** Four times the cells may cost this many times as much, which allows for the timings' noise. */
const MOST_GROWTH = 5;
const CALM = { depth: 8, waves: { system: 'none' } };

/** @param {number} count Of balls under way, each with a patch of its own. */
function wakes(count) {
  const ball = { shape: { type: 'sphere', radius: 1.5 }, drag: 0, velocity: [4, 0, 0] };
  return {
    water: [CALM],
    objects: Array.from({ length: count }, (_, index) => ({ ...ball, position: [0, 0, 300 * index] })),
  };
}

/** @param {number} side In cells of 0.5 m. */
function longWaves(side) {
  const live = { cell: 0.5, area: [0, 0, side / 2, side / 2] };
  return { water: [{ ...CALM, live }], disturbances: [{ type: 'solitary' }] };
}

/** @param {import('./measure.mjs').Run} run */
export async function measureCells(run) {
  const yardstickMs = await timeYardstick(run);
  const pairs = {
    '4 and 16 wakes': [4, 16].map(wakes),
    '128² and 256² cells of long waves': [128, 256].map(longWaves),
  };
  const times = await timeSteps(run, Object.values(pairs).flat());
  const rows = Object.keys(pairs).map((name, index) => {
    const [few = 0, many = 0] = times.slice(2 * index);
    if (many > MOST_GROWTH * few) run.misses.push(`${name}: the cost grows faster than the cells`);
    return {
      name,
      'a step': [few, many].map((ms) => brief(ms / yardstickMs)).join(' and '),
      growth: brief(many / few),
    };
  });
  console.table(rows);
}
