import { readFileSync } from 'node:fs';
import { BEAUFORT, everything, openSea } from '../support/scenes.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';

test.use({ viewport: { width: 640, height: 400 } });

const row = (page, pointer) => page.locator(`[data-pointer="${pointer}"]`).last();
const valueAt = async (page, pointer) =>
  pointer
    .split('/')
    .slice(1)
    .reduce((value, key) => value?.[key], await sceneOf(page));

async function unfold(page, ...ids) {
  for (const id of ids) await page.locator(`[data-folder="${id}"] > button`).click();
}

async function type(page, pointer, text, index = 0) {
  const input = row(page, pointer).locator('input').nth(index);
  await input.fill(text);
  await input.press('Enter');
}

/** A paused page redraws after each edit, and these tests are about the panel. */
const hideCanvas = (page) => page.evaluate(() => document.querySelector('canvas').toggleAttribute('hidden'));

test('dragging a slider edits the scene, and the address follows without flooding history', async ({ page }) => {
  await page.addInitScript(() => {
    const { replaceState } = History.prototype;
    window.rewrites = [];
    History.prototype.replaceState = function (...args) {
      rewrites.push(performance.now());
      return replaceState.apply(this, args);
    };
  });
  await openPage(page, 'index.html', { query: '&preset=open-sea' });
  await hideCanvas(page);
  await page.evaluate((scene) => ocean.setScene(scene), { water: [{}] });
  const entries = await page.evaluate(() => history.length);

  const { x, y, width } = await row(page, BEAUFORT).locator('.tp-sldv_t').boundingBox();
  await page.mouse.move(x + 2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 0.75 * width, y + 10, { steps: 40 });
  await page.mouse.up();
  expect(await valueAt(page, BEAUFORT)).toBeCloseTo(9, 0);

  const { decodeScene } = await library();
  await expect.poll(() => decodeScene(page.url()).catch(String)).toEqual(await sceneOf(page));
  expect(page.url()).not.toContain('preset=');
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const gaps = await page.evaluate(() => rewrites.slice(1).map((time, index) => time - rewrites[index]));
  expect(gaps.length).toBeGreaterThan(0);
  expect(Math.min(...gaps)).toBeGreaterThan(498);
});

test('the panel edits every kind of field', async ({ page }) => {
  await openPage(page, 'index.html', { scene: openSea() });
  await hideCanvas(page);

  await test.step('a sea field changes form and keeps its direction', async () => {
    await row(page, '/water/0/waves/sea/0').locator('select').selectOption('Height and period');
    await type(page, '/water/0/waves/sea/0/height', '20.25');
    expect(await valueAt(page, '/water/0/waves/sea/0')).toEqual({ height: 20.25, period: 8, direction: 270 });
    await expect(row(page, '/water/0/waves/sea/0/height').locator('input')).toHaveValue('20.25');
  });

  await test.step('a value past its limit is refused in words, and the control goes back', async () => {
    await type(page, '/sky/clouds', '3');
    await expect(page.getByRole('alert')).toContainText('Clouds must be from 0 to 1');
    await expect(row(page, '/sky/clouds').locator('input')).toHaveValue('0.3');
    expect(await valueAt(page, '/sky')).toBeUndefined();
    await page.getByLabel('Dismiss').click();
  });

  await test.step('an edit from outside shows', async () => {
    await page.evaluate(() => ocean.set('/sky/sunElevation', -45));
    await expect(row(page, '/sky/sunElevation').locator('input')).toHaveValue('-45');
  });

  await test.step('an automatic parameter is set and unset', async () => {
    await unfold(page, 'all', '/water', '/water/0');
    await expect(row(page, '/water/0/maskDepth')).toHaveClass(/automatic/);
    await type(page, '/water/0/maskDepth', '0');
    expect(await valueAt(page, '/water/0/maskDepth')).toBe(0);
    await expect(page.locator('#help')).toContainText('hand over to the surf');
    await page.getByLabel('Reset mask depth').click();
    expect(await valueAt(page, '/water/0/maskDepth')).toBeUndefined();
  });

  await test.step('vectors, unions and lists', async () => {
    await type(page, '/water/0/current', '1.5', 2);
    expect(await valueAt(page, '/water/0/current')).toEqual([0, 0, 1.5]);
    await unfold(page, '/water/0/waves');
    await row(page, '/water/0/waves/system').locator('select').selectOption('Legacy');
    await unfold(page, '/water/0/waves/waves');
    await page.getByRole('button', { name: 'Add legacy wave' }).click();
    await type(page, '/water/0/waves/waves/0/amplitude', '1');
    expect(await valueAt(page, '/water/0/waves')).toMatchObject({ system: 'legacy', waves: [{ amplitude: 1 }] });
    await page.getByRole('button', { name: 'Remove legacy wave' }).click();
    expect(await valueAt(page, '/water/0/waves/waves')).toEqual([]);
  });

  await test.step('what needs more than its defaults starts valid', async () => {
    await unfold(page, '/water/0/surf');
    await row(page, '/water/0/surf/profile').locator('select').selectOption('Custom');
    expect((await valueAt(page, '/water/0/surf/profile/points')).length).toBeGreaterThan(2);
    await row(page, '/water/0/type').locator('select').selectOption('Lake');
    await page.getByRole('button', { name: 'Add water' }).click();
    expect(await valueAt(page, '/water')).toMatchObject([{ type: 'lake' }, { type: 'lake' }]);
  });
  await expect(page.locator('#notice')).toBeHidden();
});

test('every parameter of a full scene has a row, and opening them all changes nothing', async ({ page }) => {
  const scene = { ...everything(), zones: [{ id: '<img src=x>' }] };
  await openPage(page, 'index.html', { scene });
  await hideCanvas(page);
  const closed = page.locator('.tp-fldv:not(.tp-fldv-expanded) > button');
  while ((await closed.count()) > 0) await closed.first().dispatchEvent('click');

  const { $defs } = JSON.parse(readFileSync(new URL('../../dist/scene.schema.json', import.meta.url), 'utf8'));
  const shown = await page
    .locator('[data-pointer], [data-folder]')
    .evaluateAll((all) => all.map(({ dataset }) => dataset.pointer ?? dataset.folder));
  const places = {
    '/camera': 'Camera',
    '/sky': 'Sky',
    '/terrain': 'GridTerrain',
    '/zones/0': 'Zone',
    '/water/0': 'Water',
    '/water/0/waves': 'SpectralWaves',
    '/water/0/surf': 'Surf',
    '/water/0/look': 'Look',
    '/water/1/waves': 'LegacyWaves',
    '/water/1/waves/waves/0': 'LegacyWave',
    '/objects/0': 'Object',
  };
  const expected = Object.entries(places).flatMap(([pointer, name]) =>
    Object.entries($defs[name].properties).flatMap(([key, schema]) => (schema.const ? [] : `${pointer}/${key}`)),
  );
  expect(expected.filter((pointer) => !shown.includes(pointer))).toEqual([]);
  await expect(row(page, '/terrain/heights').locator('input')).toHaveValue('1,681 values');
  await expect(page.getByRole('button', { name: '<img src=x>' })).toBeVisible();
  expect(await sceneOf(page)).toEqual(scene);
});

test('the toolbar picks presets, opens files and copies a link to the view', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openPage(page, 'index.html', { scene: openSea() });
  await hideCanvas(page);

  await page.getByLabel('Preset').selectOption('open-sea');
  const preset = JSON.parse(readFileSync(new URL('../../scenes/open-sea.json', import.meta.url), 'utf8'));
  await expect.poll(() => sceneOf(page)).toEqual(preset);
  await expect(page.getByLabel('Preset')).toHaveValue('open-sea');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open' }).click();
  const buffer = Buffer.from(JSON.stringify(openSea(2)));
  await (await chooser).setFiles({ name: 'calm.json', mimeType: 'application/json', buffer });
  await expect.poll(() => sceneOf(page)).toEqual(openSea(2));

  await dropFiles(page, [{ name: '<b>odd</b>.txt', bytes: 'Not a buoy' }]);
  await expect(page.getByRole('alert')).toContainText('<b>odd</b>.txt');

  await page.evaluate(() => ocean.step(2));
  await hideCanvas(page);
  await page.locator('canvas').press('+');
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByRole('status')).toContainText('Link copied');
  const copied = await (await library()).decodeScene(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied).toEqual({ ...openSea(2), time: 2, camera: { position: [0, 7.2, 27], target: [0, 0, 0], fov: 50 } });
  expect(await sceneOf(page)).toEqual(openSea(2));
});

test('on a phone nothing overlaps or is cut off', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await openPage(page, 'index.html', { scene: openSea() });
  await hideCanvas(page);
  await page.getByRole('button', { name: 'Sea and sky' }).click();
  await unfold(page, 'all', '/water', '/water/0');
  await type(page, '/sky/clouds', '3');

  const parts = ['#toolbar', '#notice', '#panel'].map((selector) => page.locator(selector));
  for (const part of [...parts, page.locator('#copy')]) await expect(part).toBeInViewport({ ratio: 1 });
  const [toolbar, notice, panel] = await Promise.all(parts.map((part) => part.boundingBox()));
  expect(toolbar.y + toolbar.height).toBeLessThanOrEqual(notice.y);
  expect(notice.y + notice.height).toBeLessThanOrEqual(panel.y);
});
