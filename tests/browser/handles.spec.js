// Selecting in the picture, and the handles of objects, pontoons, rivers, lakes, holes and the breaking profile.
import { expectAccessible } from '../support/axe.js';
import { chooseFrom, drag, fromAbove, handle, middleOf, openScene } from '../support/handles.js';
import { base64, boxGltf } from '../support/meshes.js';
import { expect, sceneOf, test } from '../support/test.js';

/** The panel has the right of this. */
const viewport = { width: 900, height: 400 };
const { camera, pixel, perMetre } = fromAbove(20, viewport);
test.use({ viewport });

const calm = { waves: { system: 'none' } };
const sceneWith = (rest) => ({ version: 1, camera, sky: { clouds: 0 }, water: [calm], ...rest });
const near = (...values) => values.map((value) => expect.closeTo(value, 0.7));
const selected = (page) => expect.poll(() => page.evaluate(() => ocean.selected));
const at = (page, read) => expect.poll(async () => read(await sceneOf(page)));

test('objects are selected, moved and turned, and their pontoons too', async ({ page }) => {
  const raft = {
    shape: { type: 'mesh', asset: 'raft.gltf', units: 'm', up: 'y' },
    position: [-8, 0, 0],
    velocity: [0, 0, 2],
    mass: 500,
    pontoons: [
      { position: [-3, 0, 0], radius: 0.8 },
      { socket: 'bow', radius: 0.8 },
    ],
  };
  const balls = { id: 'ball', shape: { type: 'sphere', radius: 1 }, scatter: { count: 1, area: [-17, 2, -17, 2] } };
  const assets = { 'raft.gltf': { data: base64(boxGltf([8, 0.4, 2], { bow: [3, 0, 0] })) } };
  await openScene(page, sceneWith({ objects: [raft, balls], assets }));
  const object = (index = 0) => at(page, ({ objects }) => objects[index]);

  await page.mouse.click(...pixel([-17, 0, 2]));
  await selected(page).toEqual({ kind: 'object', id: 'ball.0' });
  await drag(page, handle(page, 'Move ball along X'), [2 * perMetre(), 0]);
  await object(1).toMatchObject({ scatter: { area: near(-15, 2, -15, 2) } });
  await page.mouse.click(...pixel([-18, 0, -4]));
  await selected(page).toEqual({ kind: 'water', id: 'ocean' });
  await page.keyboard.press('Escape');
  await selected(page).toBeNull();

  await page.mouse.click(...pixel([-8, 0.2, 0]));
  await selected(page).toEqual({ kind: 'object', id: 'object' });
  const [{ position }] = await page.evaluate(() =>
    ocean.step(0.5).then(() => ocean.render().then(() => ocean.getObjects())),
  );
  expect(position[2], 'it has drifted').toBeGreaterThan(0.4);
  const east = handle(page, 'Move object along X');
  await expect.poll(async () => (await middleOf(east))[1]).toBeCloseTo(pixel(position)[1], -0.5);

  const before = await sceneOf(page);
  await drag(page, east, [3 * perMetre(position[1]), 30], async () => {
    await object().toMatchObject({ position: near(-5, position[1], position[2]) });
    await expect(page.locator('#handles output')).toHaveText(/^X -[45](\.\d)? m$/);
    await page.keyboard.press('Escape');
  });
  await at(page, (scene) => scene).toEqual(before);
  await selected(page).not.toBeNull();
  await expect.poll(async () => (await middleOf(east))[1]).toBeCloseTo(200, -0.5);

  await page.keyboard.down('Shift');
  await drag(page, handle(page, 'Move object over the ground'), [1.2 * perMetre(), 0.9 * perMetre()]);
  await page.keyboard.up('Shift');
  await object().toMatchObject({ position: [-7, 0, 1] });
  await handle(page, 'Move object along Y').press('Shift+ArrowUp');
  await object().toMatchObject({ position: [-7, 1, 1] });
  await handle(page, 'Move object along Y').press('Shift+ArrowDown');
  await object().toMatchObject({ position: [-7, 0, 1] });
  await expectAccessible(page, '#handles');

  // The knob of this ring lies toward the camera, to the north-east, and is taken to the north-west.
  await page.keyboard.press('r');
  const ring = handle(page, 'Rotate object about Y');
  const [knobX] = await middleOf(ring);
  await drag(page, ring, [2 * (pixel([-7, 0, 1])[0] - knobX), 0]);
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2].map((part) => expect.closeTo(part, 3));
  await object().toMatchObject({ position: [-7, 0, 1], rotation: quarterTurn });

  // The bow now points north, and a drag further north is along the raft's own X.
  const bow = handle(page, 'Pontoon 2, on socket bow');
  await expect.poll(() => middleOf(bow)).toEqual(pixel([-7, 0, -2]).map((value) => expect.closeTo(value, -0.5)));
  await drag(page, bow, [0, -perMetre()]);
  await at(page, ({ objects }) => objects[0].pontoons[1]).toEqual({ position: [4, 0, 0], radius: 0.8 });
  await expect(page.locator('#notice')).toContainText('no longer follows the socket "bow"');
  await drag(page, handle(page, 'Radius of pontoon 2'), [-0.5 * perMetre(), -0.5 * perMetre()]);
  await at(page, ({ objects }) => objects[0].pontoons[1].radius).toBeCloseTo(0.8 + Math.SQRT1_2, 1);
  await expectAccessible(page, '#handles');
});

test('rivers, lakes, holes and the breaking profile are shaped', async ({ page }) => {
  const point = (x, z) => ({ position: [x, 0.5, z], width: 3, speed: 0.5 });
  const river = { id: 'brook', type: 'river', path: [point(-20, -3), point(-13, -3), point(-6, 2)] };
  const outline = [-20, -12, -12, -20].map((x, corner) => [x, corner < 2 ? 1 : 6]);
  await openScene(page, sceneWith({ water: [calm, river, { type: 'lake', outline, ...calm }] }));
  const path = (read) => at(page, ({ water }) => read(water[1].path));

  await page.mouse.click(...pixel([-15, 0.5, -3]));
  await selected(page).toEqual({ kind: 'water', id: 'brook' });
  await drag(page, handle(page, 'Point 2 of brook'), [0, -perMetre(0.5)]);
  await path((points) => points[1].position).toEqual([-13, 0.5, -4]);
  await handle(page, 'Width at point 2, left bank').press('Shift+ArrowUp');
  await path((points) => points[1].width).toBe(5);
  await handle(page, 'Level at point 2').press('Shift+ArrowUp');
  await path((points) => points[1].position).toEqual([-13, 2, -4]);

  // The point that is added lies on the engine's own line: at its level, and with the water's edge half a width aside.
  const before = await sceneOf(page);
  await handle(page, 'Add a point to brook after point 2').press('Enter');
  await expect(handle(page, 'Point 3 of brook')).toBeFocused();
  const { position, width } = (await sceneOf(page)).water[1].path[2];
  await page.keyboard.press('Delete');
  await at(page, (scene) => scene).toEqual(before);
  const round = (radius) =>
    Array.from({ length: 32 }, (_, step) =>
      [Math.cos(step / 5), Math.sin(step / 5)].map((way, axis) => position[2 * axis] + radius * way),
    );
  const sample = (points) => page.evaluate((all) => ocean.sampleWater(all), points);
  const isAllRiver = async (radius) => (await sample(round(radius))).every(({ water }) => water === 'brook');
  expect([await isAllRiver(0.45 * width), await isAllRiver(0.55 * width)]).toEqual([true, false]);
  expect((await sample([[position[0], position[2]]]))[0].height).toBeCloseTo(position[1], 1);
  await expectAccessible(page, '#handles');

  await page.mouse.click(...pixel([-18, 0, 4]));
  await selected(page).toEqual({ kind: 'water', id: 'lake' });
  await drag(page, handle(page, 'Add a point to lake after point 2'), [2 * perMetre(), 0]);
  await at(page, ({ water }) => water[2].outline).toEqual(outline.toSpliced(2, 0, [-10, 3.5]));
  await page.locator('#selected').getByRole('button', { name: 'Remove point' }).click();
  await at(page, ({ water }) => water[2].outline).toEqual(outline);
  await handle(page, 'Level of lake').press('Shift+ArrowUp');
  await at(page, ({ water }) => water[2].level).toBe(1);

  // By keys alone: Enter marks the middle of the picture, and the camera is panned between.
  await chooseFrom(page, 'Add', 'Hole');
  await expect(page.locator('#prompt')).toContainText('keep dry');
  for (const [count, key] of ['ArrowLeft', 'ArrowUp', 'ArrowRight'].entries()) {
    for (let presses = 0; presses < 4; presses++) await page.keyboard.press(`Shift+${key}`);
    await page.keyboard.press('Enter');
    await expect(page.locator('.sketch circle')).toHaveCount(count + 1);
  }
  await page.keyboard.press('Enter');
  await at(page, ({ water }) => water[0].holes?.[0]).toEqual([near(-2.4, 0), near(-2.4, -2.4), near(0, -2.4)]);
  await handle(page, 'Point 1 of hole 1').press('Delete');
  await at(page, ({ water }) => water[0]).toEqual(calm);

  await chooseFrom(page, 'Tools', 'Breaking profile');
  const profile = (read) => at(page, ({ water }) => read(water[0].surf?.profile?.points ?? []));
  await page.locator('#drawer').getByRole('button', { name: 'Spilling' }).click();
  await profile((points) => points[4]).toEqual([0.63, 0.75]);
  await drag(page, handle(page, 'Profile point 5'), [60, 0]);
  await profile((points) => points[4][0] - points[5][0]).toBeGreaterThan(0.05);
  await handle(page, 'Add a profile point after point 1').press('Enter');
  await expect(handle(page, 'Profile point 2')).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await profile((points) => points[1]).toEqual([0.13, -0.21]);
  await page.keyboard.press('Delete');
  await profile((points) => points.length).toBe(8);
  await expectAccessible(page, '#drawer');
});

test('a drag does not wait for the flow to be baked', async ({ page }) => {
  const path = [-18, 0, 400].map((x) => ({ position: [x, -x / 400, 0], width: 8 }));
  await openScene(page, sceneWith({ water: [{ id: 'brook', type: 'river', path }] }));
  await page.mouse.click(...pixel([-10, 0, 0]));
  await expect(handle(page, 'Point 1 of brook')).toBeVisible();
  await page.evaluate(() => {
    window.bakesDone = 0;
    ocean.addEventListener('progress', ({ detail }) => detail.done === 1 && window.bakesDone++);
    ocean.set('/water/0/flow', { cell: 0.2 });
  });
  const source = at(page, ({ water }) => water[0].path[0].position[2]);
  const [x, y] = await middleOf(handle(page, 'Point 1 of brook'));
  await drag(page, handle(page, 'Point 1 of brook'), [0, perMetre()], async () => {
    await source.toBe(1);
    // As a gauge does. This waits for the bake, and later calls wait behind it.
    await page.evaluate(() => void ocean.sampleWater([[0, 0]]));
    await page.mouse.move(x, y + 2 * perMetre());
    await source.toBe(2);
  });
  expect(await page.evaluate(() => bakesDone)).toBe(0);
  await page.evaluate(() => ocean.cancel());
});
