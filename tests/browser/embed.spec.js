import { openSea } from '../support/scenes.js';
import { expect, library, openPage, sceneOf, test } from '../support/test.js';

test('embed.html fills its window, follows its address, and loads no panel', async ({ page }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  await openPage(page, 'embed.html', { scene: openSea(2), query: '&preset=island' });
  expect(await sceneOf(page), 'the link wins over the preset').toEqual(openSea(2));
  expect(await page.locator('canvas').boundingBox()).toEqual({ x: 0, y: 0, width: 320, height: 180 });
  const code = (await Promise.all(scripts)).join();
  expect([code.includes('no-webgpu'), code.includes('Sea and sky')]).toEqual([true, false]);

  const link = await (await library()).encodeScene(openSea(6));
  const paste = (text) => page.evaluate((hash) => location.assign(hash), `#s=${text}`);
  await paste(link.slice(0, -10));
  await expect(page.getByRole('alert')).toContainText('damaged');
  expect(await sceneOf(page)).toEqual(openSea(2));

  await paste(link);
  await expect.poll(() => sceneOf(page)).toEqual(openSea(6));
  await expect(page.locator('#notice')).toBeHidden();
});

test('a page opened by a damaged link says so', async ({ page }) => {
  await openPage(page, 'embed.html', { hash: '#s=1.cut-short' });
  await expect(page.getByRole('alert')).toContainText(/damaged.*default scene/s);
});
