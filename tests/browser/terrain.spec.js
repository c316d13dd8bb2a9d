import { archipelago } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

const body = '<canvas width="64" height="36"></canvas>';

test('the first picture of graph land is complete, after a load and after an edit', async ({ page, openOcean }) => {
  const { water, ...dry } = archipelago();
  await openOcean({ ...dry, camera: { position: [9000, 70, 0], target: [9100, 0, 0] } }, { body });
  const [first, second, edited, again] = await page.evaluate(async () => {
    const shoot = async () => new Uint8Array(await (await ocean.screenshot()).arrayBuffer()).join();
    const before = [await shoot(), await shoot()];
    await ocean.set('/terrain/graph/nodes/1/inputs/seed', 3);
    return [...before, await shoot(), await shoot()];
  });
  expect([first === second, edited === first, edited === again]).toEqual([true, false, true]);
});

test('zooming leads from the whole planet down to its origin, and back', async ({ page, openOcean }) => {
  const [radius, { water, ...dry }] = [50_000, archipelago()];
  dry.terrain.planetRadius = radius;
  await openOcean({ ...dry, camera: { position: [0, radius, 3 * radius], target: [0, -radius, 0] } }, { body });
  const [picked, near, far] = await page.evaluate(async () => {
    const zoom = (key) => {
      for (let press = 0; press < 60; press++)
        document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', { key }));
      return ocean.getCamera();
    };
    return [await ocean.pick(32, 18), zoom('+'), zoom('-')];
  });
  expect(picked.kind).toBe('terrain');
  expect(near.target.map(Math.abs)).toEqual([0, 0, 0]);
  expect(Math.hypot(...near.position)).toBeLessThan(500);
  expect(far.target[1]).toBeCloseTo(-radius);
});
