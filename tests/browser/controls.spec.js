import { everything, islandHeight, openSea } from '../support/scenes.js';
import { expect, passFrames, sceneOf, test } from '../support/test.js';

const body = '<body style="margin: 0; height: 500vh"><canvas width="240" height="120"></canvas>';
const HOME = { position: [0, 8, 30], target: [0, 0, 0], fov: 50 };

const cameraOf = (page) => page.evaluate(() => ocean.getCamera());
const distanceOf = ({ position, target }) => Math.hypot(...position.map((value, axis) => value - target[axis]));
const scrollOf = (page) => page.evaluate(() => scrollY);

async function drag(page, [x, y], button = 'left') {
  await page.mouse.move(120, 60);
  await page.mouse.down({ button });
  await page.mouse.move(120 + x, 60 + y, { steps: 2 });
  await page.mouse.up({ button });
}

test('mouse and keys orbit, pan and zoom, once the reader has engaged', async ({ page, openOcean }) => {
  await openOcean(openSea(), { body });

  await test.step('before that, the wheel scrolls the page', async () => {
    await page.mouse.move(120, 60);
    await page.mouse.wheel(0, 20);
    await expect.poll(() => scrollOf(page)).toBe(20);
    expect(await cameraOf(page)).toEqual(HOME);
    await page.evaluate(() => scrollTo(0, 0));
  });

  await drag(page, [30, 0]);
  const orbited = await cameraOf(page);
  expect(orbited.position[0]).toBeLessThan(-10);
  expect(distanceOf(orbited)).toBeCloseTo(distanceOf(HOME), 6);

  await page.mouse.wheel(0, 200);
  await expect.poll(async () => distanceOf(await cameraOf(page))).toBeGreaterThan(1.2 * distanceOf(HOME));
  expect(await scrollOf(page)).toBe(0);

  await page.keyboard.press('0');
  expect(await cameraOf(page)).toEqual(HOME);
  await drag(page, [30, 0], 'right');
  const panned = await cameraOf(page);
  expect(panned.target).toEqual([expect.closeTo(-7.24, 1), 0, 0]);
  expect(panned.position[0]).toBe(panned.target[0]);

  await page.keyboard.press('0');
  for (const key of ['ArrowRight', '+', 'Shift+ArrowUp']) await page.keyboard.press(key);
  const keyed = await cameraOf(page);
  expect(keyed.position[0]).toBeGreaterThan(1);
  expect(keyed.target[2]).toBeLessThan(-1);
  expect(distanceOf(keyed)).toBeCloseTo(0.9 * distanceOf(HOME), 6);
  expect(await sceneOf(page)).toEqual(openSea());

  await test.step('Escape gives the wheel back, and Page Down was never taken', async () => {
    await page.keyboard.press('Escape');
    await page.mouse.wheel(0, 20);
    await expect.poll(() => scrollOf(page)).toBe(20);
    await page.keyboard.press('PageDown');
    await expect.poll(() => scrollOf(page)).toBeGreaterThan(100);
    expect(await cameraOf(page)).toEqual(keyed);
  });
});

test('the camera stays out of the sea and the land', async ({ page, openOcean }) => {
  await openOcean({ ...everything(), camera: { position: [-100, 20, 0], target: [0, 0, 0] } }, { body });
  await drag(page, [0, -55]);
  expect((await cameraOf(page)).position[1]).toBeCloseTo(1.5, 6);
  for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await cameraOf(page)).position[0]).toBeGreaterThan(-40);
  const [x, y, z] = (await cameraOf(page)).position;
  expect(y).toBeGreaterThan(islandHeight(x, z) + 1);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  test('a swipe scrolls the page, a sideways drag orbits, and a pinch zooms', async ({ page, context, openOcean }) => {
    await openOcean(openSea(), { body });
    await page.evaluate(() => ocean.render());
    const session = await context.newCDPSession(page);
    /** `fingers(t)` gives their places as t runs from 0 to 1. */
    async function gesture(fingers) {
      const send = (type, places) =>
        session.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await send('touchStart', fingers(0));
      for (const t of [0.25, 0.5, 0.75, 1, 1]) await send('touchMove', fingers(t));
      await send('touchEnd', []);
      await passFrames(page);
    }

    await gesture((t) => [[120 + 80 * t, 60]]);
    expect((await cameraOf(page)).position[0]).toBeLessThan(-10);
    await gesture((t) => [
      [100 - 20 * t, 60],
      [140 + 20 * t, 60],
    ]);
    const pinched = await cameraOf(page);
    expect(distanceOf(pinched)).toBeCloseTo(distanceOf(HOME) / 2, 3);
    expect(await scrollOf(page)).toBe(0);

    await expect(page.locator('canvas'), 'engagement lapses').toHaveCSS('touch-action', 'pan-y');
    await gesture((t) => [[120, 110 - 90 * t]]);
    await expect.poll(() => scrollOf(page)).toBeGreaterThan(20);
    expect(await cameraOf(page)).toEqual(pinched);
  });
});
