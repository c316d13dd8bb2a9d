// The built manual, under a sub-path and a strict Content Security Policy.
import { readdirSync } from 'node:fs';
import { buildManual } from '../../tools/manual/build.mjs';
import { deadLinks } from '../../tools/manual/links.mjs';
import { expectAccessible } from '../support/axe.js';
import { expect, openPage, test } from '../support/test.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const DOCUMENTS = readdirSync(new URL('../../docs', import.meta.url)).filter((file) => file.endsWith('.md'));

test.use({ contextOptions: { reducedMotion: 'reduce' }, viewport: { width: 360, height: 500 } });
test.beforeAll(buildManual);
test.beforeEach(({ context }) =>
  context.route('**/manual/*.html', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': POLICY } });
  }),
);

const withoutWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

test('dead links, missing headings, rooted addresses and other hosts are found', () => {
  const good =
    '<a href="b.html#here"><a href="#top"><h1 id="top"><a href="https://example.com"><a href="../index.html">';
  const bad =
    '<a href="c.html"><a href="b.html#gone"><a href="/b.html"><x-y poster="p.jpg"><img src="//example.com/p">';
  expect(deadLinks({ 'a.html': good + bad, 'b.html': '<h2 id="here">' }, ['a.html', 'b.html'])).toEqual([
    'a.html: c.html does not exist',
    'a.html: b.html#gone has no such heading',
    'a.html: /b.html does not exist',
    'a.html: p.jpg does not exist',
    'a.html: //example.com/p is fetched from another host',
  ]);
});

test('Next leads through every page, and each fits a phone and fetches only from the site', async ({ page, site }) => {
  await withoutWebGpu(page);
  const strays = [];
  page.on('request', (request) => request.url().startsWith(site) || strays.push(request.url()));
  await page.goto('manual/index.html');
  const seen = [];
  for (const next = page.locator('[rel=next]'); await next.count(); ) {
    const file = await next.getAttribute('href');
    await page.goto(`manual/${file}`);
    seen.push(file.replace(/html$/, 'md'));
    expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBeLessThanOrEqual(360);
  }
  expect(seen.sort()).toEqual(DOCUMENTS.sort());
  expect(strays).toEqual([]);
});

test('the menu and the search lead to pages, by keys too', async ({ page, site }) => {
  await withoutWebGpu(page);
  await page.goto('manual/index.html');
  await page.getByRole('button', { name: 'Pages' }).click();
  await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: 'Links' }).click();
  await expect(page).toHaveTitle('Links · Spindrift');

  await page.getByRole('searchbox').fill('jjzzjj');
  await expect(page.locator('#found')).toContainText('No pages found');
  await page.getByRole('searchbox').fill('metacentre');
  await expect(page.locator('#found a').first()).toContainText('How waves work › Stability');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`${site}manual/how-waves-work.html#stability-why-a-boat-stays-up`);
});

test("the search never shows an earlier keystroke's results, and has room on a phone", async ({ page, site }) => {
  await withoutWebGpu(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto('manual/index.html');
  const box = page.getByRole('searchbox');
  expect((await box.boundingBox()).width).toBeGreaterThan(320);
  await box.fill('docusaurus');
  await expect(page.locator('#found a').first()).toBeVisible();

  let letThrough;
  const slow = new Promise((resolve) => {
    letThrough = resolve;
  });
  await page.route('**/search/**', (route) => slow.then(() => route.continue()));
  await box.fill('metacentre');
  await expect(page.locator('#found a')).toHaveCount(0);
  await box.press('Enter');
  letThrough();
  await expect(page).toHaveURL(`${site}manual/how-waves-work.html#stability-why-a-boat-stays-up`);
});

test('a page passes axe in light and dark', async ({ page }) => {
  await withoutWebGpu(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('manual/embedding.html');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test('each figure of the lesson has a poster, and runs with the sliders that it names', async ({ page }) => {
  await page.goto('manual/how-waves-work.html');
  const figures = await page.locator('spindrift-ocean').all();
  expect(figures).toHaveLength(10);
  await page.evaluate(() => {
    for (const figure of document.querySelectorAll('spindrift-ocean')) figure.setAttribute('quality', 'low');
  });
  for (const figure of figures) {
    await expect(figure).toHaveAttribute('poster', (await figure.getAttribute('src')).replace(/json$/, 'jpg'));
    await figure.scrollIntoViewIfNeeded();
    await figure.evaluate((element) => element.ready.then(() => {}));
    const labels = [...(await figure.getAttribute('expose')).matchAll(/label=([^;]+)/g)];
    for (const [, name] of labels) await expect(figure.getByRole('slider', { name })).toBeEnabled();
    await expect(figure.getByRole('alert')).toBeHidden();
  }
});

test("the playground's Tools menu opens the manual", async ({ page, context, site }) => {
  await openPage(page, 'index.html', { scene: {} });
  await page.getByRole('button', { name: 'Tools' }).click();
  const opening = context.waitForEvent('page');
  await page.getByRole('button', { name: 'Manual' }).click();
  await expect(await opening).toHaveURL(`${site}manual/index.html`);
});
