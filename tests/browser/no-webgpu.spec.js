// What the pages show in a browser that cannot run them.
import { expectAccessible } from '../support/axe.js';
import { expect, library, test } from '../support/test.js';

test.use({ viewport: { width: 900, height: 600 } });
test.beforeEach(({ page }) => page.addInitScript(() => delete Navigator.prototype.gpu));

const isLoaded = (image) => expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);

test('the playground shows its gallery', async ({ page }) => {
  await page.goto('index.html');
  await expect(page.getByRole('alert')).toContainText('WebGPU');
  await expect(page.getByRole('figure')).toHaveCount((await library()).presetNames.length);
  const island = page.getByRole('figure', { name: 'Island' }).locator('img');
  await expect(island).toBeInViewport({ ratio: 1 });
  await isLoaded(island);
  await expectAccessible(page, 'main');
});

test('embed.html shows its poster, or else its words', async ({ page }) => {
  await page.goto('embed.html?alt=A+<b>stormy</b>+sea');
  await expect(page.getByText('A <b>stormy</b> sea')).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('alert')).toContainText('WebGPU');

  const body = '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="9"/>';
  const isPoster = ({ pathname }) => pathname.endsWith('poster.svg');
  await page.route(isPoster, (route) => route.fulfill({ contentType: 'image/svg+xml', body }));
  await page.goto('embed.html?poster=poster.svg');
  await isLoaded(page.locator('[part=poster] img'));

  const inLink = new URLSearchParams({ poster: `data:image/svg+xml,${body}` });
  await page.goto(`embed.html#s=${await (await library()).encodeScene({})}&${inLink}`);
  await isLoaded(page.locator('[part=poster] img'));

  await page.goto('embed.html?poster=https://posters.test/poster.svg');
  await expect(page.getByRole('dialog')).toContainText('posters.test');
  await expect(page.locator('[part=poster] img')).toHaveCount(0);
  await page.getByRole('button', { name: 'Fetch files' }).click();
  await isLoaded(page.locator('[part=poster] img'));
});
