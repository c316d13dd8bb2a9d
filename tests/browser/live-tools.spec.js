// Touching the water, and the playground's tools that wall it in, shape its bed and map it.
import { readFileSync } from 'node:fs';
import { expectAccessible } from '../support/axe.js';
import { chooseFrom, fromAbove, openScene } from '../support/handles.js';
import { base64 } from '../support/meshes.js';
import { expect, openPage, sceneOf, test } from '../support/test.js';

const VIEWPORT = { width: 480, height: 640 };
test.use({ viewport: VIEWPORT });

const { camera, pixel } = fromAbove(80, VIEWPORT);
const still = (rest = {}) => ({ camera, water: [{ id: 'sea', depth: 6, waves: { system: 'none' } }], ...rest });
const at = (x, z) => pixel([x, 0, z]);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const heights = (page, method, points) =>
  page.evaluate(async ([name, all]) => (await ocean[name](all)).map(({ height }) => height), [method, points]);
const bedAt = (page, ...points) => heights(page, 'sampleTerrain', points);
const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));

/** Lists what is done to the water from now on, in `window.drops`. */
const watchDrops = (page) =>
  page.evaluate(() => {
    const disturb = ocean.disturb.bind(ocean);
    window.drops = [];
    ocean.disturb = (drop) => disturb(drop).then(() => drops.push(drop));
  });
const dropsSoFar = (page) => page.evaluate(() => drops);

async function stroke(page, from, to, meanwhile) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await meanwhile?.();
  await page.mouse.up();
}

async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  const lines = readFileSync(await download.path(), 'utf8')
    .trimEnd()
    .split('\r\n');
  return lines.slice(1).map((line) => line.split(',').map(Number));
}

test('disturb and a tap make rings, and leave the scene alone', async ({ page, openOcean }) => {
  await openOcean(still(), { body: '<canvas width="120" height="160"></canvas>' });
  const before = await sceneOf(page);
  const refusals = await page.evaluate(() =>
    Promise.all(
      [undefined, [{}], Promise.resolve({}), { radius: -1 }, { type: 'wave' }, { positon: [0, 0] }].map((bad) =>
        ocean.disturb(bad).catch(({ code, path }) => `${code} ${path ?? ''}`.trim()),
      ),
    ),
  );
  expect(refusals).toEqual([
    ...new Array(3).fill('invalid-argument'),
    ...['radius', 'type', 'positon'].map((key) => `invalid-scene /${key}`),
  ]);

  await page.evaluate(async () => {
    await ocean.disturb({ type: 'drop', position: [200, 0], radius: 2, height: 0.5, time: 99 });
    await ocean.step(1 / 60);
  });
  expect(await heights(page, 'sampleWater', [[200, 0]])).toEqual(near([0.5]));

  await watchDrops(page);
  const canvas = page.locator('canvas');
  await canvas.click({ position: { x: 80, y: 60 } });
  await expect
    .poll(() => dropsSoFar(page))
    .toEqual([{ type: 'drop', position: near([10, -10], -0.3), radius: 4, height: 2 }]);
  await stroke(page, [60, 80], [90, 80]);
  await canvas.press('Enter');
  await expect.poll(() => dropsSoFar(page), 'a drag makes none').toHaveLength(2);
  expect((await dropsSoFar(page))[1].position).toEqual(near([0, 0], -0.3));
  expect(await sceneOf(page)).toEqual(before);
});

test('a click selects and rings, a finger leaves a groove, and a wall stands on the bed', async ({ page }) => {
  await openScene(page, still());
  await watchDrops(page);
  await page.mouse.click(...at(0, -10));
  await expect.poll(() => page.evaluate(() => [ocean.selected?.id, drops.length])).toEqual(['sea', 1]);

  await test.step('the wall', async () => {
    await page.keyboard.press('l');
    await expect(page.locator('#prompt')).toContainText('along the wall');
    for (const corner of [at(-20, 10), at(10, 10), at(10, -20)]) await page.mouse.click(...corner);
    await button(page, 'Done').click();
    await expect.poll(async () => (await sceneOf(page)).objects).toMatchObject([{ id: 'wall', fixed: true }]);
    const [[least, greatest], [{ position }]] = await page.evaluate(async () => [
      ocean.describeMesh('wall').bounds,
      await ocean.getObjects(),
    ]);
    const inWorld = (corner) => corner.map((value, axis) => value + position[axis]);
    // 60 m of wall are 2 m thick.
    expect([inWorld(least), inWorld(greatest)]).toEqual([near([-21, -8, -21], 0), near([11, 1, 11], 0)]);
    expect(await dropsSoFar(page), 'its clicks make no rings').toHaveLength(1);
    await button(page, 'Undo').click();
    await expect.poll(() => sceneOf(page)).toEqual(still());
  });

  await test.step('the finger', async () => {
    await chooseFrom(page, 'Tools', 'Touch the water');
    await expect(page.locator('#prompt')).toContainText('Drag through the water');
    await stroke(page, at(-4, 5), at(5, 5));
    await page.evaluate(() => ocean.pause());
    const groove = (await dropsSoFar(page)).slice(1);
    expect(groove.map(({ position }) => position)).toEqual([-4, -2, 0, 2, 4].map((x) => near([x, 5], 0)));
    expect(groove.every(({ radius, height }) => radius === 2 && height < 0)).toBe(true);
    expect(await page.evaluate(() => ocean.getCamera().position)).toEqual(near(camera.position));
    await expect(button(page, 'Undo')).toBeDisabled();
  });
});

test('the brush shapes every kind of land, a step of undo to a stroke', async ({ page }) => {
  await openPage(page, 'index.html', { scene: still() });
  await page.keyboard.press('b');
  await page.getByLabel('Width (m)').fill('16');
  await page.getByLabel('Height (m)').fill('2');
  await expectAccessible(page, '#prompt');
  const terrainOf = async () => (await sceneOf(page)).terrain;
  const PLACES = [-10, 10, 25].map((x) => [x, 0]);
  const expectBed = (wanted) => expect.poll(() => bedAt(page, ...PLACES)).toEqual(near(wanted, 0.5));

  await test.step("with no terrain it lays a bed at the water's depth", async () => {
    await stroke(page, at(-15, 0), at(15, 0));
    await expectBed([-4, -4, -6]);
    await expect(page.locator('#notice')).toContainText('no bed');
    await page.keyboard.press('x');
    await stroke(page, at(10, -10), at(10, 10));
    await expectBed([-4, -6, -6]);
    await stroke(page, at(-10, -10), at(-10, 10), async () => {
      await expectBed([-6, -6, -6]);
      await page.keyboard.press('Escape');
    });
    await expectBed([-4, -6, -6]);
    await button(page, 'Undo').click();
    await expectBed([-4, -4, -6]);
    await button(page, 'Undo').click();
    await expect.poll(terrainOf).toBeUndefined();
    await button(page, 'Raise').click();
  });

  await test.step('a heightmap keeps its heights and its file, and grows finer', async () => {
    const assets = { 'bed.asc': { data: base64('ncols 2\nnrows 2\ncellsize 100\n-8 -3\n-8 -3') } };
    await page.evaluate(async (files) => {
      await ocean.set('/assets', files);
      await ocean.set('/terrain', { type: 'heightmap', asset: 'bed.asc' });
    }, assets);
    await page.mouse.click(...at(10, 0));
    await expectBed([-6, -3, -4.25]);
    expect(await sceneOf(page)).toMatchObject({ terrain: { type: 'grid' }, assets });
  });

  await test.step('a graph stays a graph', async () => {
    const floor = { id: 'floor', type: 'constant', inputs: { value: -5 } };
    const nodes = [floor, { id: 'out', type: 'output', inputs: { height: { from: 'floor' } } }];
    await page.evaluate((graph) => ocean.set('/terrain', { type: 'graph', graph }), { nodes });
    await page.mouse.click(...at(10, 0));
    await stroke(page, at(-10, 15), at(-10, -35));
    await expectBed([-3.1, -3.15, -5]);
    expect(await bedAt(page, [5000, 0])).toEqual([-5]);
    expect((await terrainOf()).graph.nodes).toMatchObject([floor, { id: 'brush' }, { id: 'out' }]);
  });

  await test.step('a width that is no number is refused', async () => {
    const before = await terrainOf();
    await page.getByLabel('Width (m)').fill('wide');
    await page.mouse.click(...at(0, 20));
    await expect(page.getByRole('alert')).toContainText('Width must be a number from 0.2');
    expect(await terrainOf()).toEqual(before);
  });
});

test('the map gives Hs and the current, and stepping adds the rings that it and a gauge leave out', async ({
  page,
}) => {
  const waves = { system: 'legacy', waves: [{ wavelength: 20, amplitude: 0.1, direction: 270 }] };
  const water = [{ id: 'sea', current: [0, 0, 0.5], waves }];
  await openPage(page, 'index.html', { scene: { camera, water, gauges: [{ position: [0, 0] }] } });
  const sheet = page.locator('#drawer');
  await chooseFrom(page, 'Tools', 'Map of wave height');
  await expect(sheet.getByRole('status')).toContainText('Hs runs from 0.28');
  await expect(sheet.getByRole('note')).toContainText('no wakes, rings');
  await expect(page.locator('#overlay .arrows')).toHaveAttribute('d', /^M/);
  const rows = await exported(page);
  expect(rows).toHaveLength(96 * 96);
  expect(rows[500].slice(2)).toEqual([expect.closeTo(0, 1), ...near([0.2 * Math.SQRT2, 0, 0.5], 1.7)]);
  await expectAccessible(page, '#drawer');

  await page.evaluate(() => ocean.set('/water/0', { id: 'sea', waves: { system: 'none' } }));
  await page.evaluate(() => ocean.set('/disturbances', [{ type: 'drop', radius: 2, height: 0.5, time: 0.1 }]));
  await expect(sheet.getByRole('status')).toContainText('to 0.00 m');
  await sheet.getByLabel('Step for (s)').fill('2');
  await button(page, 'Step and map').click();
  await expect(sheet).toContainText('Stepped from 0.00 s to 2.00 s');
  await expect(sheet.getByRole('note')).toBeHidden();
  await expect.poll(async () => Math.max(...(await exported(page)).map((row) => row[3]))).toBeGreaterThan(0.3);

  await page.evaluate(() => ocean.restart().then(() => ocean.step(0.25)));
  const [hump] = await heights(page, 'sampleWater', [[0, 0]]);
  expect(hump).toBeGreaterThan(0.2);
  // So that the gauge's times fall between steps.
  await page.evaluate(() => ocean.seek(0.005));
  await chooseFrom(page, 'Tools', 'Wave gauges');
  await expect(button(page, 'Step through 20 minutes')).toBeVisible();
  await page.evaluate(() => ocean.step(1));
  expect((await exported(page))[0], 'from within the step').toEqual([0.25, expect.closeTo(hump, 1.5)]);
  await expect(sheet.getByRole('note')).toBeHidden();
  await button(page, 'Record 20 minutes').click();
  await expect(sheet.getByRole('note')).toBeVisible();
});
