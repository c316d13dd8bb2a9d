// Ways in which work could be lost. Each ends by getting it back.

import { launchOptions } from '../../tools/site/browser.mjs';
import { expectAccessible } from '../support/axe.js';
import { madeUpBuoy } from '../support/buoys.js';
import { card, complaint, hidePicture, openWithoutPicture, tool } from '../support/graph-editor.js';
import { base64, boxStl } from '../support/meshes.js';
import { press, row, slider } from '../support/panel.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';
import {
  bigMesh,
  earlierWork,
  expectScene,
  getBack,
  named,
  pasteLink,
  reload,
  savedBy,
  set,
  shrinkPresets,
  still,
  withMesh,
} from '../support/work.js';

// Pictures are copied from the canvas, which takes the compositor.
test.use({ launchOptions: launchOptions() });

test.use({ viewport: { width: 900, height: 600 } });
test.beforeEach(({ context }) => shrinkPresets(context));

const HULL = boxStl([0, 0, 0], [1, 1, 2]);
const titles = async (page) => (await earlierWork(page)).locator('b').allTextContents();

test('edits outlast a preset, a file, Earlier work, an undo across a load, and any number of scenes', async ({
  page,
}) => {
  await openWithoutPicture(page, still('Linked'));

  await test.step('edit, pick a preset, reload', async () => {
    await set(page, '/title', 'One');
    await named(page, 'Presets').click();
    await named(page, 'Storm').click();
    await expectScene(page, still('storm'));
    await reload(page);
    expect(await sceneOf(page)).toEqual(still('storm'));
    await getBack(page, still('One'));
  });

  await test.step('edit, open a file, edit, open an entry of Earlier work', async () => {
    await set(page, '/seed', 1);
    await dropFiles(page, [{ name: 'scene.json', bytes: JSON.stringify(still('File')) }]);
    await expectScene(page, still('File'));
    await set(page, '/title', 'Two');
    await getBack(page, still('One', { seed: 1 }));
    await getBack(page, still('Two'));
    expect(await titles(page), 'what was only opened is not listed, and nothing is there twice').toEqual(['One']);
  });

  await test.step('undo through a scene’s edits to the scene before, and edit that', async () => {
    await page.evaluate(() => ocean.setScene('surf'));
    await set(page, '/title', 'Three');
    await named(page, 'Undo').click();
    await expectScene(page, still('surf'));
    await named(page, 'Undo').click();
    await expectScene(page, still('Two'));
    await set(page, '/seed', 2);
    await getBack(page, still('Three'));
    await getBack(page, still('Two', { seed: 2 }));
  });

  await test.step('thirty more scenes, half of them edited', async () => {
    await page.evaluate(async (scene) => {
      for (let seed = 0; seed < 30; seed++) {
        await ocean.setScene({ ...scene, seed });
        if (seed % 2 === 0) await ocean.set('/title', `Sketch ${seed}`);
      }
    }, still('Looked at'));
    await reload(page);
    expect(await sceneOf(page), 'though the address had not caught up').toEqual(still('Looked at', { seed: 29 }));
    expect(await titles(page)).toHaveLength(3 + 15);
    await getBack(page, still('One', { seed: 1 }));
  });

  await test.step('a removal can be taken back', async () => {
    const three = (await earlierWork(page)).filter({ hasText: 'Three' });
    await expectAccessible(page, '#drawer');
    await named(three, 'Remove').dblclick();
    await named(three, 'Put back').click();
    await getBack(page, still('Three'));
    await named((await earlierWork(page)).filter({ hasText: 'Two' }), 'Remove').click();
    await expect(named(page, 'Put back')).toBeVisible();
    expect(await titles(page)).toHaveLength(16);
  });
});

test('edits outlast a pasted link, Back and Forward, a closed tab and a second tab', async ({ page, context }) => {
  // As in Safari's private windows.
  await context.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if ([value, ...Object.values(Object(value))].some((part) => part instanceof Blob)) {
        throw new DOMException('Error preparing Blob/File data to be stored in object store', 'UnknownError');
      }
      return put.call(this, value, key);
    };
  });
  await openWithoutPicture(page, still('Mesh'));
  await dropFiles(page, [bigMesh]);
  await expect(page.locator('#drawer')).toContainText('big is');
  const withBigMesh = await sceneOf(page);

  await test.step('import a large mesh, paste a link, press Back', async () => {
    await pasteLink(page, still('Pasted'));
    await expectScene(page, still('Pasted'));
    await set(page, '/seed', 1);
    await page.goBack();
    await expectScene(page, withBigMesh);
    await page.goForward();
    await expectScene(page, still('Pasted', { seed: 1 }));
  });

  const other = await context.newPage();
  await test.step('two tabs edit the same work', async () => {
    await hidePicture(other);
    await openPage(other, 'index.html');
    await named(other, 'Carry on').click();
    await expectScene(other, still('Pasted', { seed: 1 }));
    await set(other, '/title', 'Second tab');
    await set(page, '/title', 'First tab');
  });

  await test.step('edit, paste a link, close the tab', async () => {
    await pasteLink(page, still('Last'));
    await expectScene(page, still('Last'));
    await page.close();
    await getBack(other, still('First tab', { seed: 1 }));
    await getBack(other, still('Second tab', { seed: 1 }));
    await getBack(other, withBigMesh);
  });
});

test('work outlasts a reload while its mesh’s host is down, and an edit after that', async ({ page, problems }) => {
  let status = 200;
  await page.route('**/hull.stl', (route) => route.fulfill({ status, body: HULL }));
  await openWithoutPicture(page, still('Linked', withMesh('hull.stl')));
  await set(page, '/title', 'Mine');
  const mine = await sceneOf(page);

  status = 503;
  await reload(page);
  await expect(page.getByRole('alert')).toContainText(/503.*Earlier work/s);
  expect(await savedBy(page, () => named(page, 'Save file').click()), 'in case the host never returns').toEqual(mine);
  await set(page, '/seed', 1);
  expect(problems.splice(0)).toEqual([expect.stringContaining('503')]);

  status = 200;
  await getBack(page, mine);
});

test('a reload keeps the last edit, a value being typed, the camera, the time and the bodies', async ({ page }) => {
  const scene = still('Falling', { objects: [{ id: 'crate', position: [0, 50, 0] }] });
  await openWithoutPicture(page, scene);
  const onScreen = () =>
    page.evaluate(async () => ({
      view: [ocean.time, ...ocean.getCamera().position, (await ocean.getPose('crate')).position[1]],
      scene: ocean.getScene(),
    }));
  await page.evaluate(async () => {
    await ocean.step(1);
    document.querySelector('main canvas').dispatchEvent(new KeyboardEvent('keydown', { key: '+' }));
  });
  const { view } = await onScreen();
  expect(view[3]).toBeLessThan(30);
  const sameView = view.map((value) => expect.closeTo(value, 2));
  await reload(page);
  expect(await onScreen(), 'a scene that was only looked at').toEqual({ view: sameView, scene });

  await press(page, 'Scene', 'crate');
  await page.evaluate(() => {
    // No write to IndexedDB ends before the page does.
    IDBObjectStore.prototype.get = () => ({});
    // And the address is rewritten while the reload is on its way.
    addEventListener('beforeunload', () => setTimeout(() => history.replaceState(history.state, '', '#late')));
    return ocean.set('/seed', 5);
  });
  await page.route('**/index.html*', (route) => page.waitForTimeout(50).then(() => route.fallback()));
  await row(page, '/objects/0/id').getByRole('textbox').fill('box');
  await reload(page);
  expect(await sceneOf(page)).toMatchObject({ seed: 5, objects: [{ id: 'box' }] });
  expect(await page.evaluate(() => ocean.time)).toBe(1);
});

test('Ctrl+S has the value being typed, works offline, and takes no asset that nothing uses', async ({
  page,
  context,
  site,
}) => {
  const fetched = [];
  await page.route('**/*.stl', (route) => {
    fetched.push(route.request().url());
    return route.fulfill({ body: HULL });
  });
  const { objects, assets } = withMesh('hull.stl');
  await openWithoutPicture(page, still('Boat', { objects, assets: { ...assets, spare: { url: 'spare.stl' } } }));
  await press(page, 'Scene', 'Object 1');
  const name = row(page, '/objects/0/id').getByRole('textbox');
  await name.fill('skiff');
  // The browser may ask for the page's icon again at any time.
  await page.route('**/*.svg', (route) => route.fulfill({ status: 204 }));
  await context.setOffline(true);

  const saved = await savedBy(page, () => page.keyboard.press('ControlOrMeta+s'));
  expect(saved.objects[0].id).toBe('skiff');
  expect(saved.assets).toEqual({ hull: { data: base64(HULL) }, spare: { url: `${site}spare.stl` } });
  expect(fetched).toEqual([`${site}hull.stl`]);
  await expect(name).toBeFocused();
});

test('a graph’s draft stays with its own water body, through a removal, a new name and a reload', async ({ page }) => {
  const nodes = [
    { id: 'sum', type: 'add', inputs: { a: 0, b: 0 } },
    { id: 'out', type: 'output', inputs: { height: { from: 'sum' } } },
  ];
  const lake = (id, x, waves) => ({
    id,
    type: 'lake',
    outline: [0, 9, 9].map((dx, at) => [x + dx, 9 * (at >> 1)]),
    waves,
  });
  const ripple = (wavelength) => ({ system: 'legacy', waves: [{ wavelength, amplitude: 0.01 }] });
  const water = [
    lake('east', 0, ripple(2)),
    lake('west', -20, ripple(3)),
    lake('far', 40, { system: 'custom', graph: { nodes } }),
  ];
  await openWithoutPicture(page, { water });
  const choose = (label) => page.getByLabel('Graph', { exact: true }).selectOption({ label });
  await named(page, 'Graph').click();

  await card(page, 'out').locator('.title').click();
  await tool(page, 'Delete').click();
  await expect(complaint(page)).toBeVisible();
  for (const label of ['Waves of east', 'Waves of west']) {
    await choose(label);
    await tool(page, 'Replace the present waves with a graph').click();
    await expect(tool(page, 'Restore the earlier waves')).toBeVisible();
  }
  await set(page, '/water/0', undefined);
  await set(page, '/water/0/id', 'pond');
  await reload(page);

  await named(page, 'Graph').click();
  await expect(card(page, 'sum')).toBeVisible();
  await expect(card(page, 'out'), 'the unfinished graph, and not the scene’s').toHaveCount(0);
  await expect(complaint(page)).toBeVisible();
  await choose('Waves of pond');
  await tool(page, 'Restore the earlier waves').click();
  await expectScene(page, { water: [{ ...water[1], id: 'pond' }, water[2]] });
});

test('a gauge’s record outlasts its sheet, and added wind outlasts another buoy record', async ({ page }) => {
  await openWithoutPicture(page, still('Gauged', { gauges: [{ position: [0, 0] }] }));
  const drawer = page.locator('#drawer');
  async function openGauges() {
    await named(page, 'Tools').click();
    await named(page, 'Wave gauges and spectrum').click();
    await expect(drawer.getByRole('radio')).toBeVisible();
  }
  await openGauges();
  await page.evaluate(() => ocean.step(2));
  await named(drawer, 'Close').click();
  await page.evaluate(() => ocean.step(6));
  await openGauges();
  await expect(drawer).toContainText('0 min 8 s recorded');

  await dropFiles(page, [madeUpBuoy]);
  await expect(drawer.getByRole('status')).toContainText('01:40 UTC');
  await slider(page, 'Wind').press('End');
  const sea = async () => (await sceneOf(page)).water[0].waves.sea;
  await expect.poll(sea).toHaveLength(2);
  const [before, wind] = await sea();
  await drawer.getByRole('slider', { name: 'Record' }).press('Home');
  await expect(drawer.getByRole('status')).toContainText('00:40 UTC');
  expect(await sea()).toEqual([expect.not.objectContaining({ densities: before.densities }), wind]);
});

test('an entry of Earlier work has a picture of it', async ({ page }) => {
  await openWithoutPicture(page, { title: 'Sky', water: [] });
  await page.evaluate(async () => {
    await ocean.set('/sky/haze', 0.2);
    // The one frame that this test draws.
    await ocean.screenshot({ width: 64, height: 36 });
    await ocean.setScene({ water: [] });
  });
  const picture = (await earlierWork(page)).locator('img');
  const [red, , blue] = await picture.evaluate(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
    context.drawImage(image, 0, 0);
    return [...context.getImageData(image.naturalWidth / 2, 4, 1, 1).data];
  });
  expect(blue, 'the sky is at its top').toBeGreaterThan(Math.max(red, 100));
});

test("Save keeps what a heightmap's address told of it", async ({ page }) => {
  const bytes = Buffer.alloc(2 * 6 * 4, 1);
  await page.route('**/*.r16', (route) => route.fulfill({ body: bytes }));
  const land = { terrain: { type: 'heightmap', asset: 'land' }, assets: { land: { url: 'maps/bay_6x4.r16' } } };
  await openWithoutPicture(page, still('Bay', land));
  const saved = await savedBy(page, () => page.keyboard.press('ControlOrMeta+s'));
  expect([saved.terrain.asset, saved.assets]).toEqual(['land', { land: { data: base64(bytes), path: 'bay_6x4.r16' } }]);
  await (await library()).checkScene(saved);
});
