// By mouse and keys alone: draw a lake, and a river into it, and float a log down.
import { chooseFrom, drag, drawn, fromAbove, handle, openScene } from '../support/handles.js';
import { expect, sceneOf, test } from '../support/test.js';

const viewport = { width: 375, height: 667 };
const { camera, pixel, perMetre } = fromAbove(90, viewport);
test.use({ viewport });

/** Falls to the south at 1 in 25, with a knoll in the river's way and a round hollow beyond it. */
const bump = (x, z, middle, radius) => Math.max(0, 1 - (x ** 2 + (z - middle) ** 2) / radius ** 2);
const land = (x, z) => 3 - z / 25 + bump(x, z, -20, 4) - 3 * bump(x, z, -6, 9);
const SIDE = 41;
const heights = Array.from({ length: SIDE ** 2 }, (_, at) =>
  Number(land(2 * (at % SIDE) - 40, 2 * Math.floor(at / SIDE) - 40).toFixed(2)),
);
const terrain = { type: 'grid', origin: [-40, -40], cell: 2, columns: SIDE, heights };

test('a river is drawn into a lake, and a log floats down it', async ({ page }) => {
  await openScene(page, { version: 1, camera, sky: { clouds: 0 }, terrain });
  const click = ([x, z]) => page.mouse.click(...pixel([x, land(x, z), z]));
  const water = async (index) => (await sceneOf(page)).water?.[index];

  await chooseFrom(page, 'Add', 'Lake');
  await expect(page.locator('#prompt')).toContainText('shore of the lake');
  for (const corner of [0, 1, 2, 3, 0]) await click([corner % 3 ? 10 : -10, corner < 2 ? -16 : 4]);
  await expect.poll(() => water(0)).toMatchObject({ id: 'lake', type: 'lake' });
  await drawn(page);
  const { level, outline } = await water(0);
  expect(outline).toHaveLength(4);
  expect(level, 'under the lowest point of its rim').toBeLessThan(land(0, 4));
  expect(level).toBeGreaterThan(land(0, 4) - 0.5);

  // From the mouth up, and with a point that is taken back.
  await chooseFrom(page, 'Add', 'River');
  await expect(page.locator('#prompt')).toContainText('along the river');
  await click([0, -6]);
  await click([15, -20]);
  await page.keyboard.press('Backspace');
  await click([1, -20]);
  await click([0, -27]);
  await page.getByRole('button', { name: 'Done' }).press('Enter');
  await expect.poll(() => water(1)).toMatchObject({ id: 'river', type: 'river' });
  await drawn(page);
  const { path } = await water(1);
  const levels = path.map(({ position }) => position[1]);
  expect(levels, 'never uphill').toEqual(levels.toSorted((a, b) => b - a));
  expect(path[0].position[2]).toBeCloseTo(-27, 0);
  expect(levels[0]).toBeLessThan(land(0, -27));
  expect(levels[0]).toBeGreaterThan(land(0, -27) - 0.8);
  expect(levels.at(-1)).toBe(level);
  expect(Math.max(...path.map(({ position }) => position[0]))).toBeLessThan(2);

  const source = handle(page, 'Point 1 of river');
  await drag(page, source, [0, 2 * perMetre(levels[0])]);
  await expect.poll(async () => (await water(1)).path[0].position[2]).toBeCloseTo(-25, 0);

  await chooseFrom(page, 'Add', 'Log');
  const log = () => page.evaluate(() => ocean.getObjects().then(([first]) => first));
  await expect.poll(async () => (await sceneOf(page)).objects?.length).toBe(1);
  await page.setViewportSize({ width: 240, height: 200 }); // Frames are expensive.
  await drawn(page);
  expect((await log()).position[2]).toBeLessThan(-20);

  await page.evaluate(() => void Object.assign(ocean, { speed: 4 }));
  await page.getByRole('button', { name: 'Play', exact: true }).press('Enter');
  await expect.poll(async () => (await log()).position[2], { timeout: 0, intervals: [200] }).toBeGreaterThan(-12);
  await page.getByRole('button', { name: 'Pause', exact: true }).press('Enter');
  const { position, submergedVolume } = await log();
  expect(Math.abs(position[0])).toBeLessThan(6);
  expect(Math.abs(position[1] - level), "afloat at the lake's level").toBeLessThan(0.3);
  expect(submergedVolume).toBeGreaterThan(0.2);
});
