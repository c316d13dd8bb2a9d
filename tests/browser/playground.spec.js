import { readFileSync } from 'node:fs';
import { expectAccessible } from '../support/axe.js';
import { hidePicture, openWithoutPicture } from '../support/graph-editor.js';
import { dragTo, expectValue, inPanel, press, row, slider, type, valueAt } from '../support/panel.js';
import { BEAUFORT, openSea } from '../support/scenes.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';

test.use({ viewport: { width: 1100, height: 700 } });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const withBoat = () => ({ ...openSea(), objects: [{ id: 'boat', shape: { type: 'motorboat' }, motor: {} }] });

test('dragging a slider edits the scene, and the address follows without flooding history', async ({ page }) => {
  await page.addInitScript(() => {
    const { replaceState } = History.prototype;
    window.rewrites = [];
    History.prototype.replaceState = function (...args) {
      rewrites.push(performance.now());
      return replaceState.apply(this, args);
    };
  });
  await hidePicture(page);
  await openPage(page, 'index.html', { query: '&preset=open-sea' });
  await page.evaluate((scene) => ocean.setScene(scene), { water: [{}] });
  const entries = await page.evaluate(() => history.length);

  await dragTo(page, slider(page, 'Wind'), 0.73, 0.5, 40);
  expect(await valueAt(page, BEAUFORT)).toBeCloseTo(9, 0);

  const { decodeScene } = await library();
  await expect.poll(() => decodeScene(page.url()).catch(String)).toEqual(await sceneOf(page));
  expect(page.url()).not.toContain('preset=');
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const gaps = await page.evaluate(() => rewrites.slice(1).map((time, index) => time - rewrites[index]));
  expect(gaps.length).toBeGreaterThan(0);
  expect(Math.min(...gaps)).toBeGreaterThan(498);
});

test('the toolbar picks presets, opens files and copies a link to the view', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await openWithoutPicture(page, openSea());
  expect(fetched.filter((url) => url.endsWith('.webp'))).toEqual([]);

  await button(page, 'Presets').click();
  const loaded = () => page.locator('.gallery img').evaluateAll((all) => all.filter((img) => img.naturalWidth).length);
  await expect.poll(loaded).toBe((await library()).presetNames.length);
  await button(page, 'Open sea').click();
  const preset = JSON.parse(readFileSync(new URL('../../scenes/open-sea.json', import.meta.url), 'utf8'));
  await expect.poll(() => sceneOf(page)).toEqual(preset);
  await expect(button(page, 'Open sea')).toHaveAttribute('aria-current', 'true');

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'File').click();
  await button(page, 'Open…').click();
  const buffer = Buffer.from(JSON.stringify(openSea(2)));
  await (await chooser).setFiles({ name: 'calm.json', mimeType: 'application/json', buffer });
  await expect.poll(() => sceneOf(page)).toEqual(openSea(2));

  await dropFiles(page, [{ name: '<b>odd</b>.txt', bytes: 'Not a buoy' }]);
  await expect(page.getByRole('alert')).toContainText('<b>odd</b>.txt');

  await page.evaluate(() => ocean.step(2));
  await page.setViewportSize({ width: 320, height: 320 });
  await page.evaluate(() => document.querySelector('canvas').toggleAttribute('hidden'));
  await page.locator('main canvas').press('+');
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.locator('#notice')).toContainText('Link copied');
  const copied = await (await library()).decodeScene(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied).toEqual({ ...openSea(2), time: 2, camera: { position: [0, 7.2, 27], target: [0, 0, 0], fov: 50 } });
  expect(await sceneOf(page)).toEqual(openSea(2));
});

test('the keyboard alone sets the weather, edits an object and opens the shortcuts', async ({ page }) => {
  await openWithoutPicture(page, withBoat());
  const { keyboard } = page;
  async function tabTo(control, key = 'Tab') {
    await expect(control).toBeVisible();
    for (let stop = 0; stop < 80 && !(await control.evaluate((it) => it === document.activeElement)); stop++) {
      await keyboard.press(key);
    }
    await expect(control).toBeFocused();
  }

  await tabTo(slider(page, 'Wind'));
  await keyboard.press('ArrowRight');
  await expectValue(page, BEAUFORT).toBe(4.1);
  await keyboard.press('Tab');
  await keyboard.press('PageUp');
  await expectValue(page, '/water/0/waves/sea/0/direction').toBe(315);

  await tabTo(inPanel(page, 'Scene'), 'Shift+Tab');
  await keyboard.press('Enter');
  await tabTo(inPanel(page, 'boat'));
  await keyboard.press('Enter');
  await tabTo(page.getByLabel('Rotation heading'));
  await keyboard.type('179\n');
  await keyboard.press('ArrowUp');
  await expectValue(page, '/objects/0/rotation/1').toBeCloseTo(-1, 5);
  await tabTo(inPanel(page, 'Add pontoon'));
  await keyboard.press('Enter');
  await expect(row(page, '/objects/0/pontoons/0/radius')).toBeVisible();
  await expect(inPanel(page, 'Add pontoon'), 'the focus outlasts a rebuild').toBeFocused();

  await keyboard.press('?');
  await expect(page.getByRole('region', { name: 'Shortcuts' })).toContainText('Duplicate what is selected');
  await keyboard.press('Escape');
  await expect(page.locator('#drawer')).toBeHidden();
  await expect(inPanel(page, 'Add pontoon')).toBeFocused();
});

/** Runs in the page. Names the parts that overlap, and the parts and buttons that are cut off. */
function layoutFaults() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const parts = shown('#toolbar, #panel, #drawer, #timeline, #actions, #stick, #notice, #selected, #graph-editor');
  const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const box = (part) => part.getBoundingClientRect();
  const holds = (a, b) => b.left >= a.left && b.right <= a.right + 0.5 && b.top >= a.top && b.bottom <= a.bottom + 0.5;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [
    ...[...parts, ...shown('.menu')].filter((part) => !holds(window, box(part))).map(({ id }) => `${id} is cut off`),
    ...shown('.bar > *:not(.menu, h1, #undo), #undo > *, #panel > header > *')
      .filter((inner) => !holds(box(inner.closest('.glass')), box(inner)))
      .map((inner) => `${inner.ariaLabel ?? inner.textContent} sticks out`),
    ...shown('#panel .body, #drawer .body')
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(() => 'a sheet is too wide'),
    ...parts.flatMap((a, index) =>
      parts.slice(index + 1).flatMap((b) => (meet(box(a), box(b)) ? `${a.id} overlaps ${b.id}` : [])),
    ),
  ];
}

for (const [width, height] of [
  [1440, 900],
  [375, 667],
]) {
  test(`at ${width}x${height} nothing overlaps or is cut off, and axe finds nothing`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await openWithoutPicture(page, withBoat());
    const check = (what, shows) =>
      test.step(what, async () => {
        await expect(shows).toBeVisible();
        expect(await page.evaluate(layoutFaults)).toEqual([]);
        await expectAccessible(page);
      });

    await check('the start', button(page, 'Drive'));
    await press(page, 'Sea and sky');
    await check('the large controls', slider(page, 'Swell'));
    for (const name of ['File', 'Add', 'Tools']) {
      await button(page, name).click();
      await check(`the ${name} menu`, page.locator(`#${name.toLowerCase()}-menu`));
      await page.keyboard.press('Escape');
    }
    await press(page, 'Scene');
    await check('the list', inPanel(page, 'boat'));
    await press(page, 'boat', 'Add pontoon');
    // The new pontoon rebuilds the inspector, so wait for the boxes that stay.
    await expect(page.locator('[data-pointer="/objects/0/pontoons/0/radius"]')).toBeAttached();
    await type(page, '/objects/0/density', '-3');
    await check('the inspector and an error', page.getByRole('alert'));
    await page.getByLabel('Dismiss').click();
    await press(page, 'Search');
    await page.keyboard.type('area');
    await check('search', inPanel(page, 'Add scatter'));
    await button(page, 'Presets').click();
    await check('the presets', button(page, 'Island'));
    await page.keyboard.press('?');
    await check('the shortcuts', page.getByText('Orbit', { exact: true }));
    await page.keyboard.press('Escape');
    await button(page, 'Graph').click();
    await page
      .locator('#graph-editor')
      .getByRole('button', { name: /graph$/ })
      .click();
    await check('the graph editor', page.locator('.react-flow__node').first());
  });
}
