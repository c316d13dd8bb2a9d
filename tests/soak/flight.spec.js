import { archipelago } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

const SECONDS = 300;
const SECONDS_A_FRAME = 2.5;
const SPEED = 150;
/** The flight turns, climbs and dives in this many seconds, so that its first part shows every kind of view. */
const CYCLE = 50;

test('GPU memory stays level over a five-minute flight above endless land and sea', async ({ page, openOcean }) => {
  // With waves, each leap of the camera would make all the foam anew.
  const scene = { ...archipelago(), water: [{ waves: { system: 'none' } }] };
  // Out of sight, it draws only the frames that are asked for.
  await openOcean(scene, { body: '<canvas width="64" height="36" style="display: none"></canvas>' });
  const frames = [];
  for (let second = 0; second < SECONDS; second += SECONDS_A_FRAME) {
    const turn = (2 * Math.PI * second) / CYCLE;
    const [x, y, z] = [SPEED * second, 70 * 4 ** (1 - Math.cos(turn)), 900 * Math.sin(turn)];
    const camera = { position: [x, y, z], target: [x + 300, 0.5 * y, z + 225 * Math.cos(turn)] };
    const fly = async (to) => {
      await ocean.set('/camera', to);
      await ocean.render();
      return ocean.stats();
    };
    frames.push(await page.evaluate(fly, camera));
  }
  const most = (from, to) =>
    Math.max(...frames.slice(from / SECONDS_A_FRAME, to / SECONDS_A_FRAME).map(({ gpuBytes }) => gpuBytes));
  expect(most(2 * CYCLE, SECONDS)).toBeLessThanOrEqual(most(0, 2 * CYCLE));
  const filled = frames.reduce((sum, { chunks }) => sum + chunks.filled, 0);
  expect(filled).toBeGreaterThan(3 * frames.at(-1).chunks.capacity);
});
