import { expectAccessible } from '../support/axe.js';
import { dragBy, enter, openWithoutPicture } from '../support/graph-editor.js';
import { expect, sceneOf, test } from '../support/test.js';

const CALM = { water: [{ id: 'sea', waves: { system: 'none' } }] };
const named = (page, name) => page.getByRole('button', { name, exact: true });
const timeOf = (page) => page.evaluate(() => ocean.time);

test('the time bar steps, scrubs, slows and restarts, and edits nothing', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  const scene = { time: 2, objects: [{ position: [0, 50, 0] }] };
  await openWithoutPicture(page, scene);
  const height = () => page.evaluate(async () => (await ocean.getObjects())[0].position[1]);

  await page.keyboard.press('Space');
  await expect(named(page, 'Pause')).toBeVisible();
  await named(page, 'Step one frame').click();
  await expect(named(page, 'Play')).toBeVisible();
  await expect(page.getByLabel('Time in seconds')).toHaveValue('2.02');
  expect(await height()).toBeLessThan(50);

  await dragBy(page, page.getByRole('slider', { name: 'Scrub' }), 30, 0, 10);
  await expect.poll(() => timeOf(page)).toBeGreaterThan(15);
  await enter(page.getByLabel('Time in seconds'), '100,5');
  await expect.poll(() => timeOf(page)).toBe(100.5);
  await enter(page.getByLabel('Time in seconds'), 'soon');
  await expect(page.getByRole('alert')).toContainText('The time must be a number, in s, and "soon" is not one');
  await page.getByLabel('Speed', { exact: true }).selectOption('0.25×');
  expect(await page.evaluate(() => ocean.speed)).toBe(0.25);

  await named(page, 'Restart').click();
  await expect.poll(() => timeOf(page)).toBe(2);
  expect(await height()).toBe(50);
  expect(await sceneOf(page)).toEqual(scene);
  await expect(named(page, 'Undo')).toBeDisabled();
});

test('on a phone, a tide and the camera are keyed, and the waves looped', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await openWithoutPicture(page, CALM);
  const goTo = async (time) => {
    await enter(page.getByLabel('Time in seconds'), String(time));
    await expect.poll(() => timeOf(page)).toBe(time);
  };
  const keyframes = async () => (await sceneOf(page)).keyframes;
  const tide = page.getByRole('group', { name: 'sea › Level' });

  await named(page, 'Keyframes and loop').click();
  await enter(page.getByLabel('Key a number'), 'tide');
  await expect(tide.getByLabel('Value at 0 s')).toBeFocused();
  await named(page, 'Key the camera').click();
  await goTo(10);
  await tide.getByRole('button', { name: 'Key now' }).click();
  await enter(tide.getByLabel('Value at 10 s'), '2');
  await page.evaluate(() => ocean.set('/camera/position', [20, 8, 30]));
  await named(page, 'Key the camera').click();
  await enter(tide.getByLabel('Time of the key').last(), '20');
  await tide.getByLabel('Way to the next key').first().selectOption('Steady');
  const keys = [
    { time: 0, value: 0, easing: 'linear' },
    { time: 20, value: 2 },
  ];
  await expect.poll(async () => (await keyframes()).numbers).toEqual([{ target: '/water/0/level', keys }]);
  await expect(page.locator('#timeline .marks i')).toHaveCount(3);

  await goTo(5);
  expect(await page.evaluate(async () => (await ocean.sampleWater([[0, 0]]))[0].height)).toBeCloseTo(0.5, 5);
  expect(await page.evaluate(() => ocean.getCamera().position)).toEqual([10, 8, 30]);

  await page.getByLabel('Loop the waves').check();
  await enter(page.getByLabel('Length of the loop'), '12');
  await expect.poll(async () => (await sceneOf(page)).loop).toBe(12);
  await expectAccessible(page);
  for (const control of await page.locator('#timeline > *').all()) await expect(control).toBeInViewport({ ratio: 1 });

  await enter(tide.getByLabel('Value at 20 s'), '1e9');
  await expect(page.getByRole('alert')).toContainText('must be from');
  await expect(tide.getByLabel('Value at 20 s')).toHaveValue('2');
  await page.getByLabel('Dismiss').click();
  await page.getByLabel('Delete the key at 10 s').click();
  await expect.poll(async () => (await keyframes()).camera.keys.length).toBe(1);
  await page.evaluate(() => ocean.set('/water/0', undefined));
  await expect(tide).toBeHidden();
  await named(page, 'Undo').click();
  await expect(tide).toBeVisible();
});
