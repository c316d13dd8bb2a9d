import { readFileSync } from 'node:fs';
import { openWithoutPicture } from '../support/graph-editor.js';
import { base64, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';

const CALM = { water: [{ waves: { system: 'none' } }] };
/** 4 x 2 x 1 m in millimetres with Z up, and far off its origin. */
const BARGE = { name: 'my barge.STL', bytes: boxStl([90_000, 50_000, 0], [4000, 2000, 1000]) };
const SUNK = { shape: { type: 'mesh', asset: 'boat' }, position: [0, -20, 0], fixed: true };

const importFiles = (page, files, options) =>
  page.evaluate(
    ([list, given]) => {
      const opened = list.map(({ name, bytes }) => new File([bytes], name));
      return ocean.importFile(opened, given).catch(({ code, message }) => ({ code, message }));
    },
    [files, options],
  );

const set = (page, pointer, value) =>
  page.evaluate((edit) => ocean.set(...edit).catch(({ code, path }) => ({ code, path })), [pointer, value]);

const volumes = (page) => page.evaluate(async () => (await ocean.getObjects()).map((body) => body.submergedVolume));

test('an imported mesh floats in view, and a failure changes nothing', async ({ page, openOcean }) => {
  await openOcean(CALM);
  const notes = expect.arrayContaining([expect.stringMatching(/millimetres.*Z up.*4 by 2 m/)]);
  expect(await importFiles(page, [BARGE])).toEqual({ kind: 'mesh', id: 'my-barge', otherUnits: 'cm', notes });
  const scene = await sceneOf(page);
  expect(scene.assets).toEqual({ 'my-barge.stl': { data: base64(BARGE.bytes) } });
  expect(scene.objects[0].shape).toEqual({ type: 'mesh', asset: 'my-barge.stl', units: 'mm', up: 'z', reading: 2 });
  expect(await page.evaluate(() => ocean.pick(80, 45))).toMatchObject({ kind: 'object', id: 'my-barge' });
  const [body] = await page.evaluate(() => ocean.step(6).then(() => ocean.getObjects()));
  expect((1025 * body.submergedVolume) / body.mass).toBeCloseTo(1, 1);

  const cut = { name: 'cut.stl', bytes: BARGE.bytes.slice(0, 80) };
  expect(await importFiles(page, [cut])).toMatchObject({ code: 'unsupported-file' });
  expect(await importFiles(page, [BARGE], { units: 'yards' })).toMatchObject({ code: 'invalid-argument' });
  const refusal = { code: 'unsupported-file', path: '/assets/my-barge.stl' };
  expect(await set(page, '/objects/0/shape/units', 'm')).toEqual(refusal);
  expect(await set(page, '/assets/my-barge.stl/data', '!')).toEqual(refusal);
  expect(await sceneOf(page)).toEqual(scene);

  expect(await importFiles(page, [BARGE], { units: 'cm', up: 'y' })).toMatchObject({ id: 'my-barge-2' });
  expect((await sceneOf(page)).objects[1].shape).toMatchObject({ units: 'cm', up: 'y' });
});

test('the decoder is fetched once, and only for a packed mesh', async ({ page }) => {
  const fetched = [];
  page.context().on('request', (request) => /spindrift-mesh\.wasm/.test(request.url()) && fetched.push(request));
  await openWithoutPicture(page, CALM);
  const notesOf = async (path) => {
    const bytes = [...readFileSync(new URL(`../fixtures/${path}`, import.meta.url))];
    const open = ([name, list]) => ocean.importFile(new File([Uint8Array.from(list)], name));
    return (await page.evaluate(open, [path.replace(/.*\//, ''), bytes])).notes.join(' ');
  };
  expect(await notesOf('faults/files/panels.gdf')).toContain('3.6 m³');
  expect(fetched).toHaveLength(0);
  expect(await notesOf('faults/files/webp-texture.gltf')).not.toContain('Left out');
  expect(await notesOf('meshes/raft-draco-webp.glb')).toContain('3.1 m³');
  expect(await notesOf('meshes/raft-gltfpack-khr.glb')).toContain('3.1 m³');
  expect(await notesOf('meshes/floats.3mf')).toContain('0.197 m³');
  expect(fetched).toHaveLength(1);
});

test('a hand-written scene has its mesh, which follows edits', async ({ page, openOcean }) => {
  await openOcean({ ...CALM, assets: { boat: { data: base64(boxStl([0, 0, 0], [4, 2, 1])) } }, objects: [SUNK] });
  expect(await volumes(page)).toEqual([expect.closeTo(8, 2)]);
  await set(page, '/objects/0/shape/units', 'ft');
  expect(await volumes(page)).toEqual([expect.closeTo(8 * 0.3048 ** 3, 3)]);
  await set(page, '/assets/boat/data', base64(boxStl([0, 0, 0], [10, 10, 10])));
  expect(await volumes(page)).toEqual([expect.closeTo(3.048 ** 3, 1)]);
  const path = '/objects/0/pontoons/0/socket';
  expect(await set(page, path, 'bow')).toEqual({ code: 'invalid-scene', path });
});

test("an element fetches a scene's files from beside it, without cookies", async ({ page, context, site, host }) => {
  const scene = { ...CALM, assets: { boat: { url: 'models/boat.obj' } }, objects: [SUNK] };
  const files = {
    'scene.json': JSON.stringify(scene),
    'models/boat.obj': boxObj([1, 2, 3]),
    'models/paint.mtl': RED_PAINT,
  };
  const cookies = {};
  await context.addCookies([{ name: 'user', value: 'me', url: site }]);
  await page.route(`${site}yard/**`, async (route) => {
    const name = route.request().url().replace(`${site}yard/`, '');
    cookies[name] = await route.request().headerValue('cookie');
    await route.fulfill({ body: files[name] });
  });
  await host('<spindrift-ocean src="yard/scene.json" paused quality="low" style="width: 160px"></spindrift-ocean>');
  await page.evaluate(async () => {
    window.ocean = await document.querySelector('spindrift-ocean').ready;
    await ocean.set('/sky/haze', 0.5);
  });
  expect(await volumes(page)).toEqual([expect.closeTo(6, 2)]);
  expect(cookies).toMatchObject({ 'models/boat.obj': null, 'models/paint.mtl': null });
});

test('the playground takes a drop, links to it, and says when it cannot', async ({ page }) => {
  await page.setViewportSize({ width: 600, height: 500 });
  await openPage(page, 'index.html', { scene: CALM });
  const paint = { name: 'paint.mtl', bytes: RED_PAINT };
  await dropFiles(page, [paint, { name: 'red.obj', bytes: boxObj([4, 1, 2]) }]);
  await expect(page.locator('#drawer')).toContainText('Its volume is 8 m³');
  const { decodeScene } = await library();
  const linkedAssets = async () => Object.keys((await decodeScene(page.url())).assets ?? {});
  await expect.poll(linkedAssets).toEqual(['red.obj', 'red.obj/paint.mtl']);

  await dropFiles(page, [paint, { name: 'big.obj', bytes: `${boxObj([1, 1, 1])}\n${'#\n'.repeat(500_000)}` }]);
  await expect(page.locator('#drawer')).toContainText('Its volume is 1 m³');
  await expect(page.locator('#notice')).toContainText('the address no longer holds it');
  await expect.poll(() => new URL(page.url()).hash).toBe('');

  await test.step('removing an object in the panel takes its files along', async () => {
    for (const name of ['Dismiss', 'Close', 'Scene', 'Remove big']) {
      await page.getByRole('button', { name, exact: true }).filter({ visible: true }).click();
    }
    await expect.poll(() => new URL(page.url()).hash).not.toBe('');
    await expect.poll(linkedAssets).toEqual(['red.obj', 'red.obj/paint.mtl']);
  });
});
