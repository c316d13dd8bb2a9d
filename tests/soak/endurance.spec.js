import { watchGpu } from '../support/gpu.js';
import { expectLevel, memoryGauge } from '../support/memory.js';
import { everything, openSea } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

test('GPU memory levels off over 100 scene changes', async ({ page, openOcean }) => {
  await openOcean(openSea());
  const bytes = await page.evaluate(
    async (scenes) => {
      const afterEachRound = [];
      for (let round = 0; round < 50; round++) {
        for (const scene of scenes) {
          await ocean.setScene(scene);
          await ocean.render();
        }
        afterEachRound.push(ocean.stats().gpuBytes);
      }
      return afterEachRound;
    },
    [everything(), openSea(8)],
  );
  expect(bytes[1]).toBeGreaterThan(0);
  expect(Math.max(...bytes.slice(2))).toBeLessThanOrEqual(bytes[1]);
});

test('after an hour in a gale the crate still floats, and memory is level', async ({ page, openOcean }) => {
  await page.addInitScript(watchGpu);
  const scene = { ...openSea(9), objects: everything().objects.slice(0, 1) };
  await openOcean(scene, { body: '<canvas width="48" height="27" style="display: none"></canvas>' });
  await page.evaluate(() => {
    for (const type of ['surfacetouchbegin', 'surfacetouchend']) ocean.addEventListener(type, () => {});
    ocean.addEventListener('error', ({ detail }) => reportError(detail));
  });
  const [measure, memory] = [await memoryGauge(page), []];
  for (let minute = 1; minute <= 60; minute++) {
    const [crate, water] = await page.evaluate(async () => {
      await ocean.step(60);
      await ocean.render();
      const [object] = await ocean.getObjects();
      return [object, ...(await ocean.sampleWater([[object.position[0], object.position[2]]]))];
    });
    expect(Math.abs(crate.position[1] - water.height), `minute ${minute}`).toBeLessThan(2);
    expect(Math.hypot(...crate.velocity), `minute ${minute}`).toBeLessThan(15);
    if (minute % 10 === 0) memory.push(await measure());
  }
  expect(await page.evaluate(() => ocean.time)).toBeCloseTo(3600);
  expectLevel(memory);
});
