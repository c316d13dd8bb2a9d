import { expect, openPage, test } from '../support/test.js';

const [SLOPE, WIDTH, MANNING] = [0.001, 10, 0.03];
const point = (x) => ({ position: [x, 1.5 - SLOPE * x, 0], width: WIDTH, depth: 1.5 });
const river = (flow) => ({
  camera: { position: [0, 6, 14] },
  water: [{ id: 'brook', type: 'river', path: [point(-40), point(40)], flow: { manning: MANNING, ...flow } }],
});
const manningDepth = (discharge) => (((discharge / WIDTH) * MANNING) / Math.sqrt(SLOPE)) ** 0.6;

test('a flow is baked with progress, gives way to later calls, and can be cancelled', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 180 });
  await openPage(page, 'embed.html', { scene: river({ discharge: 10 }) });
  const depth = () => page.evaluate(async () => (await ocean.sampleWater([[0, 0]]))[0].depth);
  expect((await depth()) / manningDepth(10)).toBeCloseTo(1, 1);

  const heard = await page.evaluate(async () => {
    const heard = [];
    ocean.addEventListener('progress', ({ detail }) => heard.push(detail));
    await Promise.all([8, 7, 6, 5].map((discharge) => ocean.set('/water/0/flow/discharge', discharge)));
    await ocean.set('/sky/haze', 0.3);
    return heard;
  });
  expect(heard.filter(({ done }) => done === 1)).toEqual([{ task: 'flow', id: 'brook', done: 1 }]);
  expect(heard.some(({ done }) => done > 0 && done < 1)).toBe(true);
  expect((await depth()) / manningDepth(5)).toBeCloseTo(1, 1);

  // It would take minutes.
  const slow = river({ cell: 0.08, area: [-40, -6, 40, 6] });
  const cancelled = page.evaluate((scene) => ocean.setScene(scene), slow);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await cancelled;
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  expect(await depth()).toBeCloseTo(1.5, 2);

  const overtaken = await page.evaluate(async (scene) => {
    const calls = [ocean.setScene(scene), ocean.sampleWater([[0, 0]])];
    await new Promise((resolve) => ocean.addEventListener('progress', resolve));
    await Promise.all([...calls, ocean.setScene({})]);
    const last = ocean.setScene(scene);
    await new Promise((resolve) => ocean.addEventListener('progress', resolve));
    ocean.destroy();
    return last.catch(({ code }) => code);
  }, slow);
  expect(overtaken).toBe('destroyed');

  const aborted = await page.evaluate(async (scene) => {
    const { createOcean } = await import('./spindrift-ocean.js');
    const [stop, heard] = [new AbortController(), []];
    const onProgress = (progress) => stop.abort(heard.push(progress));
    const other = await createOcean(document.createElement('canvas'), { scene, onProgress, signal: stop.signal });
    return [heard.at(-1).cancelled, (await other.sampleWater([[0, 0]]))[0].depth];
  }, slow);
  expect(aborted).toEqual([true, expect.closeTo(1.5, 2)]);
});
