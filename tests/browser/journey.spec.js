// The product from end to end, as a visitor uses it.
import { hasReference, madeUpBuoy, NO_REFERENCE, realFile } from '../support/buoys.js';
import { dragTo, press, slider } from '../support/panel.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';

const probe = () =>
  ocean.sampleWater([
    [-300, 40],
    [500, -700],
  ]);

async function editAndEmbed(page, host, files) {
  await page.setViewportSize({ width: 640, height: 400 });
  await openPage(page, 'index.html');
  const { decodeScene } = await library();

  await press(page, 'Sea and sky');
  await dragTo(page, slider(page, 'Sun'), 0.8, 0.5, 1);
  const { sunElevation } = (await sceneOf(page)).sky;
  expect(sunElevation).toBeGreaterThan(55);

  await dropFiles(page, files);
  await expect(page.locator('#drawer')).toContainText(files[0].name);
  const scene = await sceneOf(page);
  expect(scene.water[0].waves.sea[0].densities.length).toBeGreaterThan(10);
  expect(scene.sky.sunElevation).toBe(sunElevation);
  await expect.poll(() => decodeScene(page.url()).catch(String)).toEqual(scene);
  const water = await page.evaluate(probe);

  await host(`<spindrift-ocean scene="${page.url().split('#s=')[1]}" quality="low" paused></spindrift-ocean>`);
  await page.evaluate(async () => {
    window.ocean = await document.querySelector('spindrift-ocean').ready;
  });
  expect(await sceneOf(page)).toEqual(scene);
  expect(await page.evaluate(probe)).toEqual(water);
  return scene;
}

test('a slider and a dropped buoy file travel by link into an element', async ({ page, host }) => {
  await editAndEmbed(page, host, [madeUpBuoy]);
});

test('so do a real buoy file and its directions', async ({ page, host }) => {
  test.skip(!hasReference, NO_REFERENCE);
  const scene = await editAndEmbed(page, host, ['41010.data_spec', '41010.swdir', '41010.swr1'].map(realFile));
  expect(scene.water[0].waves.sea[0].directions).toContain(196);
});
