// Driving, following and throwing: through the API, by pointer, and in the playground.
import { expect, openPage, passFrames, sceneOf, test } from '../support/test.js';

const still = { id: 'sea', type: 'ocean', waves: { system: 'none' } };
const boat = { id: 'boat', shape: { type: 'motorboat' }, position: [0, -0.25, 0], motor: {} };
const crate = { id: 'crate', shape: { type: 'box', size: [3, 1.5, 3] }, position: [0, 0, 0] };
const sceneWith = (...objects) => ({
  version: 1,
  camera: { position: [0, 4, 12], target: [0, 0, 0], fov: 50 },
  sky: { clouds: 0 },
  water: [still],
  objects,
});

const body = '<body style="margin: 0; height: 500vh"><canvas width="160" height="90"></canvas>';

const cameraOf = (page) => page.evaluate(() => ocean.getCamera());
const firstObject = async (page) => (await page.evaluate(() => ocean.getObjects()))[0];
const headingOf = ({ rotation: [, y, , w] }) => -2 * Math.atan2(y, w);

test('drive steers a boat, follow keeps the camera astern, and the scene stays', async ({ page, openOcean }) => {
  await openOcean(sceneWith(boat));
  expect(await page.evaluate(() => ocean.getBoats())).toEqual(['boat']);
  await page.evaluate(() => Promise.all([ocean.drive('boat', { throttle: 1 }), ocean.follow('boat'), ocean.step(3)]));
  expect((await firstObject(page)).position[2]).toBeLessThan(-5);

  await page.evaluate(() => Promise.all([ocean.drive('boat', { throttle: 1, rudder: 1 }), ocean.step(2)]));
  const turned = await firstObject(page);
  expect(headingOf(turned), 'to starboard').toBeGreaterThan(0.2);
  const { position, target } = await cameraOf(page);
  expect([target[0], target[2]]).toEqual([turned.position[0], turned.position[2]].map((at) => expect.closeTo(at, 2)));
  expect(Math.atan2(target[0] - position[0], position[2] - target[2])).toBeCloseTo(headingOf(turned), 0);

  await page.evaluate(() => Promise.all([ocean.drive(null), ocean.follow(null), ocean.step(5)]));
  expect(Math.hypot(...(await firstObject(page)).velocity)).toBeLessThan(0.7 * Math.hypot(...turned.velocity));
  expect((await cameraOf(page)).target).toEqual(target);
  expect(await sceneOf(page)).toEqual(sceneWith(boat));
});

test('the followed object holds still in the picture while playing', async ({ page, openOcean }) => {
  const ball = { id: 'ball', shape: { type: 'sphere' }, velocity: [12, 0, 0], drag: 0, damping: 0, addedMass: 0 };
  await openOcean(sceneWith(ball));
  const lags = await page.evaluate(async () => {
    await ocean.follow('ball');
    ocean.play();
    const found = [];
    while (ocean.time < 1.5) {
      const target = ocean.getCamera().target;
      const [{ position }] = await ocean.getObjects();
      found.push(position[0] - target[0]);
      await new Promise(requestAnimationFrame);
    }
    return found;
  });
  // Bodies are reported at their last step, and drawn up to one step, 0.2 m, before it.
  expect(Math.max(...lags.map(Math.abs))).toBeLessThan(0.3);
  expect((await cameraOf(page)).target[0]).toBeGreaterThan(12);
});

test('grab holds the point that it was given, and release throws', async ({ page, openOcean }) => {
  await openOcean(sceneWith({ ...crate, rotation: [0, 1, 0, 1] }));
  await page.evaluate(() => Promise.all([ocean.grab('crate', [0, 0.75, 0]), ocean.drag([2, 5, 0]), ocean.step(4)]));
  const [x, y] = (await firstObject(page)).position;
  expect(Math.hypot(x - 2, y - 4.25)).toBeLessThan(0.6);

  await page.evaluate(() => Promise.all([ocean.drag([8, 5, 0]), ocean.step(0.2), ocean.release()]));
  const [across, up] = (await firstObject(page)).velocity;
  expect(across).toBeGreaterThan(3);
  await page.evaluate(() => ocean.step(0.3));
  const [flown, fallen] = (await firstObject(page)).velocity;
  expect([flown, fallen]).toEqual([expect.closeTo(across, 1), expect.closeTo(up - 0.3 * 9.81, 1)]);
});

test('wrong ids and values are refused', async ({ page, openOcean }) => {
  await openOcean(sceneWith(boat, { ...crate, position: [9, 0, 0], fixed: true }));
  const codes = await page.evaluate(() => {
    const calls = [
      ocean.drive('nobody', { throttle: 1 }),
      ocean.drive('crate', { throttle: 1 }),
      ocean.drive('boat', { throttle: 2 }),
      ocean.drive('boat', { rudder: Number.NaN }),
      ocean.follow('nobody'),
      ocean.follow(7),
      ocean.grab('crate', [9, 0, 0]),
      ocean.grab('boat', [0, 0]),
      ocean.drag('here'),
    ];
    return Promise.all(calls.map((call) => call.catch((error) => error.code)));
  });
  expect(codes).toEqual(Array(9).fill('invalid-argument'));
});

test('a drag that starts on an object carries it, and one beside it orbits', async ({ page, openOcean }) => {
  await openOcean(sceneWith(crate), { body, paused: false });
  const home = await cameraOf(page);
  await page.mouse.move(80, 42);
  await page.mouse.down();
  await page.mouse.move(120, 20, { steps: 2 });
  await expect.poll(async () => (await firstObject(page)).position[0]).toBeGreaterThan(3);
  await page.mouse.up();
  await expect(page.locator('canvas')).toHaveCSS('cursor', 'grab');
  expect(await cameraOf(page)).toEqual(home);

  await page.mouse.move(15, 80);
  await page.mouse.down();
  await page.mouse.move(35, 80, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await cameraOf(page)).position[0]).toBeLessThan(-5);
  expect(await sceneOf(page)).toEqual(sceneWith(crate));
});

test.describe('in the playground', () => {
  test.use({ viewport: { width: 300, height: 320 } });

  test('the keys drive, and Escape stops', async ({ page }) => {
    await openPage(page, 'index.html', { scene: sceneWith(boat) });
    await page.getByRole('button', { name: 'Drive' }).press('Enter');
    await expect(page.getByText('WASD or arrows')).toBeVisible();
    await expect.poll(() => page.evaluate(() => ocean.following)).toBe('boat');
    await page.evaluate(() => ocean.pause());
    for (const key of ['w', 'ArrowLeft']) await page.keyboard.down(key);
    await expect(page.locator('#stick')).toHaveCSS('--rudder', '-1');
    await page.evaluate(() => ocean.step(3));
    expect(headingOf(await firstObject(page)), 'to port').toBeLessThan(-0.1);

    await page.keyboard.press('Escape');
    await expect(page.locator('#stick')).toBeHidden();
    await expect.poll(() => page.evaluate(() => ocean.following)).toBeNull();
    expect(await sceneOf(page)).toEqual(sceneWith(boat));
  });

  test('each starter adds an object that floats, and a boat brings Drive', async ({ page }) => {
    await openPage(page, 'index.html', { scene: { ...sceneWith(), camera: { position: [0, 60, 60] } } });
    await expect(page.locator('#drive')).toBeHidden();
    const names = ['crate', 'ball', 'barrel', 'log', 'buoy', 'boat', 'sailboat', 'crate'];
    for (const [index, name] of names.entries()) {
      await page.getByRole('button', { name: 'Add', exact: true }).press('Enter');
      await page
        .locator('#add-menu')
        .getByText(new RegExp(`^${name}`, 'i'))
        .press('Enter');
      await expect.poll(async () => (await sceneOf(page)).objects.length).toBe(index + 1);
    }
    await expect(page.locator('#drive')).toBeVisible();
    const objects = await page.evaluate(() => ocean.step(6).then(() => ocean.getObjects()));
    expect(objects.map(({ id }) => id)).toEqual([...names.slice(0, -1), 'crate-2']);
    for (const { id, position } of objects) expect(Math.abs(position[1]), id).toBeLessThan(1.5);
  });
});

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: { width: 300, height: 320 } });

  /** Puts a finger down and moves it through the places; gives the function that lifts it. */
  async function swipe(page, first, ...others) {
    const session = await page.context().newCDPSession(page);
    const send = (type, ...places) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
    await send('touchStart', first);
    for (const place of others) await send('touchMove', place);
    return () => send('touchEnd').then(() => passFrames(page));
  }

  test('a swipe up over an object scrolls the page, and a sideways one carries it', async ({ page, openOcean }) => {
    await openOcean(sceneWith(crate), { body, paused: false });
    await page.evaluate(() => ocean.render());
    await (await swipe(page, [80, 48], [80, 35], [80, 20], [80, 5], [80, 5]))();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(10);
    await page.evaluate(() => ocean.step(0.5));
    expect(Math.hypot(...(await firstObject(page)).position)).toBeLessThan(0.1);

    await page.evaluate(() => scrollTo(0, 0));
    const lift = await swipe(page, [80, 42], [100, 42], [125, 42]);
    await expect.poll(async () => (await firstObject(page)).position[0]).toBeGreaterThan(2);
    await lift();
  });

  test('a tap selects a boat, a second takes its helm, and the stick drives it', async ({ page }) => {
    await openPage(page, 'index.html', { scene: sceneWith(boat) });
    await page.touchscreen.tap(150, 150);
    await expect(page.getByLabel('Move boat along Y')).toBeVisible();
    await expect(page.locator('#stick')).toBeHidden();
    await page.touchscreen.tap(150, 150);
    await expect(page.locator('#stick')).toBeVisible();
    await page.evaluate(() => ocean.pause());
    const { x, y, width } = await page.locator('#stick').boundingBox();
    const lift = await swipe(page, [x + width / 2, y + width / 2], [x + width / 2, y + 5]);
    await expect(page.locator('#stick')).toHaveCSS('--throttle', '1');
    await page.evaluate(() => ocean.step(2));
    expect((await firstObject(page)).velocity[2]).toBeLessThan(-2);
    await lift();
    await expect(page.locator('#stick')).toHaveCSS('--throttle', '0');
  });
});
