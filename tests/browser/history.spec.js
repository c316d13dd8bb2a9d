import { readFileSync } from 'node:fs';
import { dragBy, openWithoutPicture } from '../support/graph-editor.js';
import { base64, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { openSea } from '../support/scenes.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';
import { bigMesh, isOpen, named, set } from '../support/work.js';

test.use({ viewport: { width: 900, height: 600 } });

/** The scenes that the browser's store holds, without their assets' data. */
const stored = (page) =>
  page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return [];
    const database = await answer(indexedDB.open('spindrift'));
    const records = await answer(database.transaction('work').objectStore('work').getAll());
    database.close();
    return records.map(({ outline }) => JSON.parse(outline));
  });

async function expectKept(page) {
  await expect.poll(() => stored(page)).toContainEqual(await page.evaluate(() => ocean.getScene({ data: false })));
  await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
}

test('500 seeded edits undo and redo exactly', async ({ page }) => {
  await openWithoutPicture(page, { water: [{ waves: { components: 8 } }] });
  const { versions, undone, redone } = await page.evaluate(
    async (mesh) => {
      let state = 7;
      const random = () => {
        state = (state * 48271) % 2147483647;
        return state / 2147483647;
      };
      const below = (count) => Math.floor(random() * count);
      const anObject = () => `/objects/${below(ocean.getScene({ data: false }).objects?.length ?? 0)}`;
      const edits = [
        () => ocean.set('/sky/haze', random()),
        () => ocean.set('/sky', undefined),
        () => ocean.set('/water/0/level', random() / 3),
        () => ocean.set('/camera/position/1', 1 + 9 * random()),
        () => ocean.set('/objects/-', { position: [below(50), 0, random()] }),
        () => ocean.set(anObject(), undefined),
        () => ocean.set(`${anObject()}/mass`, 1 + below(900)),
        () => ocean.set('/keyframes/numbers', [{ target: `${anObject()}/drag`, keys: [{ value: random() }] }]),
        () => ocean.set('/sky/clouds', 7),
        () => random() < 0.2 && ocean.importFile(new File([mesh, '\n'.repeat(below(9))], 'box.stl')),
        () => random() < 0.1 && ocean.setScene({ seed: below(99), water: [{ waves: { components: 8 } }] }),
      ];
      const now = () => JSON.stringify(ocean.getScene());
      const versions = [now()];
      while (versions.length <= 500) {
        await Promise.resolve(edits[below(edits.length)]()).catch(() => {});
        if (now() !== versions.at(-1)) versions.push(now());
      }
      async function walk(label) {
        const [button, seen] = [document.querySelector(`#undo [aria-label=${label}]`), [now()]];
        for (let step = 0; step < 500; step++) {
          const changed = new Promise((resolve) => ocean.addEventListener('change', resolve, { once: true }));
          const key = label === 'Undo' ? 'z' : 'y';
          document.body.dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey: true, bubbles: true }));
          await changed;
          seen.push(now());
        }
        while (!button.disabled) await new Promise(requestAnimationFrame);
        return seen;
      }
      return { versions, undone: await walk('Undo'), redone: await walk('Redo') };
    },
    boxStl([0, 0, 0], [1, 1, 2]),
  );
  expect(versions.filter((text) => text.includes('box.stl')).length).toBeGreaterThan(50);
  expect(undone.reverse()).toEqual(versions);
  expect(redone).toEqual(versions);
});

test('a gesture is one step, and undo restarts nothing and reads no file again', async ({ page }) => {
  let fetches = 0;
  await page.route('**/hull.stl', (route) => route.fulfill({ body: boxStl([0, 0, 0], [1, 1, 2 + fetches++]) }));
  const scene = {
    water: [{ waves: { system: 'none' } }],
    objects: [{ id: 'hull', shape: { type: 'mesh', asset: 'hull.stl' } }],
    assets: { 'hull.stl': { url: 'hull.stl' } },
  };
  await openWithoutPicture(page, scene);
  await page.evaluate(() => ocean.seek(12));
  const clouds = page.locator('#panel').getByRole('slider', { name: /cloud/i });
  await dragBy(page, clouds, 40, 0, 10);
  const dragged = await sceneOf(page);
  expect(dragged.sky.clouds).toBeGreaterThan(0.5);
  await clouds.focus();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('ArrowLeft');
  await page.keyboard.up('ArrowLeft');
  await expect.poll(async () => (await sceneOf(page)).sky.clouds).toBeLessThan(dragged.sky.clouds);

  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => sceneOf(page)).toEqual(dragged);
  await named(page, 'Undo').click();
  await expect(named(page, 'Undo')).toBeDisabled();
  expect(await sceneOf(page)).toEqual(scene);
  expect(await page.evaluate(() => ocean.time)).toBe(12);

  await page.evaluate(() => ocean.setScene({}));
  await expect(named(page, 'Redo')).toBeDisabled();
  await named(page, 'Undo').click();
  await expect.poll(() => sceneOf(page)).toEqual(scene);
  expect(fetches).toBe(1);
});

test('a reload brings back each tab’s own work, and a link or a preset wins over it', async ({ page, context }) => {
  await context.route('**/scenes/island.json', (route) => route.fulfill({ json: { title: 'Default' } }));
  await openWithoutPicture(page, openSea());
  await dropFiles(page, [bigMesh]);
  await expect.poll(() => new URL(page.url()).hash).toBe('');
  await set(page, '/title', 'First tab');
  const first = await sceneOf(page);
  await expectKept(page);

  const other = await context.newPage();
  await openWithoutPicture(other, openSea(2));
  await set(other, '/title', 'Second tab');
  await expectKept(other);
  await other.close();

  await page.reload();
  await isOpen(page);
  expect(await sceneOf(page)).toEqual(first);
  await expect(page.locator('#resume')).toHaveCount(0);

  await openPage(page, 'index.html', { query: '&preset=open-sea' });
  expect((await sceneOf(page)).assets).toBeUndefined();
  await openPage(page, 'index.html', { scene: openSea(7) });
  expect(await sceneOf(page)).toEqual(openSea(7));

  await test.step('a fresh visit is offered the last work', async () => {
    await openPage(page, 'index.html');
    expect(await sceneOf(page)).toEqual({ title: 'Default' });
    await expect(page.locator('#resume')).toContainText('Second tab');
    await named(page, 'Carry on').click();
    await expect.poll(() => sceneOf(page)).toEqual({ ...openSea(2), title: 'Second tab' });
    await named(page, 'File').click();
    await page.getByRole('button', { name: 'Earlier work' }).click();
    await page.getByRole('button', { name: 'First tab' }).click();
    await expect.poll(() => sceneOf(page)).toEqual(first);
  });
});

test('a full store is said plainly, and the address then serves a reload', async ({ page }) => {
  await openWithoutPicture(page, openSea());
  await set(page, '/title', 'Stored');
  await expectKept(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await set(page, '/title', 'Not stored');
  await expect(page.locator('#notice')).toContainText(/storage for this site is full.*Save/);
  await expect.poll(() => page.evaluate(() => history.state)).toBeNull();
  await expect.poll(async () => (await (await library()).decodeScene(page.url())).title).toBe('Not stored');
  await page.reload();
  await isOpen(page);
  expect((await sceneOf(page)).title).toBe('Not stored');
});

test('Save writes one file with its assets, which Open reads back', async ({ page }) => {
  const hull = boxObj([1, 1, 3]);
  await page.route('**/boats/hull.obj', (route) => route.fulfill({ body: hull }));
  await page.route('**/boats/paint.mtl', (route) => route.fulfill({ body: RED_PAINT }));
  const objects = [{ shape: { type: 'mesh', asset: 'hull.obj' } }];
  const assets = { 'hull.obj': { url: 'boats/hull.obj' }, spare: { url: 'gone.bin' } };
  await openWithoutPicture(page, { title: 'My boat / 2', objects, assets });

  const downloading = page.waitForEvent('download');
  await page.keyboard.press('ControlOrMeta+s');
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('My-boat-2.json');
  await expect(page.locator('#notice p')).toHaveText('Saved My-boat-2.json.');
  const bytes = readFileSync(await download.path());
  expect(JSON.parse(bytes).assets).toEqual({
    'hull.obj': { data: base64(hull) },
    'hull.obj/paint.mtl': { data: base64(RED_PAINT) },
    spare: { url: new URL('gone.bin', page.url()).href },
  });

  await page.unrouteAll();
  await dropFiles(page, [{ name: 'My-boat-2.json', bytes }]);
  await expect.poll(() => sceneOf(page)).toEqual(JSON.parse(bytes));
});
