// Models as people have them start afloat, and those in stored scenes keep their size.
import { readFileSync } from 'node:fs';
import { dropFiles, expect, openPage, sceneOf, test } from '../support/test.js';

const FOLDER = new URL('../fixtures/faults/files/', import.meta.url);
const CASES = JSON.parse(readFileSync(new URL('cases.json', FOLDER), 'utf8'));
const CALM = { water: [{ waves: { system: 'none' } }] };

const file = (name) => ({ name, bytes: readFileSync(new URL(name, FOLDER)) });
const right = (name) => CASES.find((one) => one.file === name).right;
const within = (got, wanted, share) => expect(Math.abs(got / wanted - 1), `${got}, not ${wanted}`).toBeLessThan(share);

/** Imports a file as the only object, with these fields changed. */
const bring = (page, name, changes = {}) =>
  page.evaluate(
    async ([name, bytes, changes]) => {
      await ocean.set('/objects', []);
      const result = await ocean.importFile(new File([new Uint8Array(bytes)], name));
      for (const [key, value] of Object.entries(changes)) await ocean.set(`/objects/0/${key}`, value);
      return result;
    },
    [name, [...file(name).bytes], changes],
  );

/** The first object after some seconds. */
const after = (page, seconds) =>
  page.evaluate(async (seconds) => {
    if (seconds) await ocean.step(seconds);
    const [body] = await ocean.getObjects();
    const [least, greatest] = ocean.describeMesh(body.id).bounds;
    const [x, , z] = body.rotation;
    const tilt = (2 * Math.asin(Math.hypot(x, z)) * 180) / Math.PI;
    return { ...body, tilt, draft: -body.position[1] - least[1], size: greatest.map((at, axis) => at - least[axis]) };
  }, seconds);

test('a boat starts upright and dry at its draft, and stays so', async ({ page, openOcean }) => {
  await openOcean(CALM);
  for (const name of ['dinghy-with-mast.gltf', 'half-hull.stl', 'sloop.stl', 'hull-z-down.stl', 'ship-120.stl']) {
    await bring(page, name);
    const [start, end] = [await after(page, 0), await after(page, 2)];
    within(end.draft, start.draft, 0.05);
    expect([end.tilt, end.floodedVolume], name).toEqual([expect.closeTo(0, 0), 0]);
    if (right(name).draft) within(end.draft, right(name).draft, 0.05);
    if (right(name).mass) within(end.mass, right(name).mass, 0.02);
  }

  await test.step('the sloop rights itself from 45°', async () => {
    const { notes } = await bring(page, 'sloop.stl', {
      rotation: [Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)],
    });
    expect(notes.join()).toContain('It looks like a boat');
    expect((await after(page, 12)).tilt).toBeLessThan(10);
  });
});

test('what displaces water is the outer skin', async ({ page, openOcean }) => {
  await openOcean(CALM);
  const loads = [
    ['moonpool-barge.stl', { mass: 65_600 }, right('moonpool-barge.stl').draftAt65600kg],
    ['overlapping-parts.obj', { mass: 6150, centerOfMass: [0, 0.4, 0] }, right('overlapping-parts.obj').draft],
    ['sealed-hollow-pontoon.obj', { material: 'steel' }, right('sealed-hollow-pontoon.obj').draft],
  ];
  for (const [name, changes, draft] of loads) {
    await bring(page, name, { ...changes, position: [0, -draft, 0] });
    for (let second = 0; second < 2; second++) within((await after(page, 1)).draft, draft, 0.02);
  }
  const { mass, submergedVolume } = await after(page, 0);
  within(mass, right('sealed-hollow-pontoon.obj').mass, 0.02);
  within(submergedVolume, right('sealed-hollow-pontoon.obj').submergedVolume, 0.02);
});

test('a decoder is fetched only for a file that needs it', async ({ page, openOcean }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(...(/spindrift-(\w+)\.wasm/.exec(request.url())?.slice(1) ?? [])));
  await openOcean(CALM);
  await bring(page, 'instanced-hulls.gltf');
  expect(fetched).toEqual(['import']);
  for (const name of ['box-draco.glb', 'box-meshopt.glb', 'webp-texture.gltf']) {
    await bring(page, name);
    await page.evaluate(() => ocean.setScene(ocean.getScene()));
    expect((await after(page, 0)).size).toEqual(right(name).size.map((side) => expect.closeTo(side, 2)));
  }
  expect(fetched).toEqual(['import', 'mesh']);
});

test('a stored scene is read as it was, and a new import into it is read rightly', async ({ page, openOcean }) => {
  const [skinned, ship] = ['skinned-armature-scale.gltf', 'ship-120.stl'];
  const assets = Object.fromEntries(
    [skinned, ship].map((name) => [name, { data: file(name).bytes.toString('base64') }]),
  );
  const objects = [skinned, ship].map((asset) => ({ id: asset, shape: { type: 'mesh', asset } }));
  const lengths = () =>
    page.evaluate(() =>
      ocean.getScene().objects.map(({ id }) => {
        const [least, greatest] = ocean.describeMesh(id).bounds;
        return Number((greatest[0] - least[0]).toPrecision(3));
      }),
    );
  await openOcean(CALM);
  for (const [version, expected] of [
    [2, [4, 120]],
    [1, [0.04, 0.12]],
    [undefined, [0.04, 0.12]],
  ]) {
    await page.evaluate((scene) => ocean.setScene(scene), { version, ...CALM, assets, objects });
    expect(await lengths()).toEqual(expected);
  }
  await page.evaluate(
    (bytes) => ocean.importFile(new File([new Uint8Array(bytes)], 'new.gltf')),
    [...file(skinned).bytes],
  );
  await page.evaluate(async () => {
    const link = await spindrift.encodeScene(ocean.getScene());
    await ocean.setScene({});
    await ocean.setScene(await spindrift.decodeScene(link));
  });
  expect(await lengths()).toEqual([0.04, 0.12, 4]);
});

test('the playground selects a new boat, and its size and weight are easy to change', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 800 });
  await openPage(page, 'index.html', { scene: CALM });
  const drawer = page.locator('#drawer');
  const boat = async () => (await sceneOf(page)).objects.at(-1);
  async function enter(label, value) {
    const before = await boat();
    await drawer.getByLabel(label).fill(String(value));
    await page.keyboard.press('Enter');
    await expect.poll(boat).not.toEqual(before);
  }

  await dropFiles(page, [file('sloop.stl')]);
  await expect(drawer).toContainText('It floats upright');
  await expect.poll(() => page.evaluate(() => ocean.selected)).toEqual({ kind: 'object', id: 'sloop' });
  await expect(drawer.getByRole('status')).toHaveText('sloop is 8 m long, 2.6 m wide and 13 m high.');
  await enter('Draft', 0.5);
  await expect(drawer.getByLabel('Mass')).toHaveValue(String(1025 * 8 * 2.6 * 0.5));
  expect((await boat()).position[1]).toBeCloseTo(-0.5, 3);
  await enter('Centre over keel', 3);
  await expect(drawer).toContainText('It will lie over');
  await drawer.getByRole('button', { name: 'Load it as a boat' }).click();
  await expect(drawer).toContainText('It floats upright');

  await test.step('a weight that the import chose follows the size, in one step of undo', async () => {
    const before = await boat();
    await enter('Longest side', 6.5);
    await expect.poll(async () => (await boat()).mass).toBeCloseTo(before.mass / 8, -1);
    await drawer.getByRole('heading').first().click();
    await page.keyboard.press('Control+z');
    await expect.poll(boat).toEqual(before);
  });

  await test.step('and so it does in the panel', async () => {
    const { mass } = await boat();
    const panel = page.locator('#panel');
    await panel.getByText('Shape', { exact: true }).first().click();
    await panel.getByRole('textbox', { name: /^Length/ }).fill('26');
    await page.keyboard.press('Enter');
    await expect.poll(async () => (await boat()).mass / mass).toBeCloseTo(8, 1);
  });

  await test.step('the other likely size is one click', async () => {
    await dropFiles(page, [file('ship-120.stl')]);
    await expect(drawer.getByRole('button', { name: 'In metres: 120 m' })).toHaveAttribute('aria-pressed', 'true');
    await drawer.getByRole('button', { name: 'In feet: 36.6 m' }).click();
    await expect(drawer.getByRole('status')).toContainText('36.6 m long');
  });
});
