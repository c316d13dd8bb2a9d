// A scene's pipelines are compiled in the background, and each only once.
import { watchGpu } from '../support/gpu.js';
import { openSea } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

test.use({ draws: true });

const countsOf = (page, ...kinds) => page.evaluate((names) => names.map((name) => watched.made[name] ?? 0), kinds);

const pictureOf = (page) =>
  page.evaluate(async () => [...new Uint8Array(await (await ocean.screenshot()).arrayBuffer())]);

test.beforeEach(({ page }) => page.addInitScript(watchGpu));

test('the first frame blocks on none of its painters, and the same scene again compiles nothing', async ({
  page,
  openOcean,
}) => {
  await openOcean(openSea(5));
  await page.evaluate(() => ocean.render());
  const [ahead, blocking, modules] = await countsOf(
    page,
    'createRenderPipelineAsync rehearsal',
    'createRenderPipeline render/water',
    'createShaderModule render/water',
  );
  expect(ahead).toBeGreaterThan(0);
  expect([blocking, modules]).toEqual([0, 1]);

  await page.evaluate((scene) => ocean.setScene(scene).then(() => ocean.render()), openSea(5));
  expect(await countsOf(page, 'createRenderPipelineAsync rehearsal')).toEqual([ahead]);
});

test('where compiling ahead fails, the frame builds its own pipelines and looks the same', async ({
  page,
  openOcean,
}) => {
  await openOcean(openSea(5));
  const usual = await pictureOf(page);
  await page.addInitScript(() => {
    const refuse = () => Promise.reject(new Error('Not now.'));
    Object.assign(GPUDevice.prototype, { createComputePipelineAsync: refuse, createRenderPipelineAsync: refuse });
  });
  await openOcean(openSea(5));
  expect(await pictureOf(page)).toEqual(usual);
  expect(await countsOf(page, 'createRenderPipeline render/water')).toEqual([1]);
});
