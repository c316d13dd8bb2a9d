import { expect, test } from '../support/test.js';

const scene = {
  water: [{ id: 'sea', waves: { system: 'none' } }],
  objects: [
    { id: 'ball', shape: { type: 'sphere', radius: 0.5 }, position: [0, 2.5, 0] },
    { id: 'crate', position: [5, 0, 0] },
  ],
};

test('a dropped ball begins once, before the step resolves, and then only touches', async ({ page, openOcean }) => {
  await openOcean(scene);
  const { begins, ends, touching, afterRemoval } = await page.evaluate(async () => {
    const heard = { begins: [], ends: [], touching: [] };
    ocean.addEventListener('surfacetouchbegin', ({ detail }) => heard.begins.push(detail));
    ocean.addEventListener('surfacetouchend', ({ detail }) => heard.ends.push(detail));
    await ocean.step(6);
    const onTouching = ({ detail }) => heard.touching.push(detail.object);
    ocean.addEventListener('surfacetouching', onTouching);
    await ocean.step(2 / 60);
    const copy = structuredClone(heard);
    ocean.removeEventListener('surfacetouching', onTouching);
    await ocean.step(0.1);
    return { ...copy, afterRemoval: heard.touching.length };
  });
  expect(begins).toEqual([
    {
      time: expect.closeTo(Math.sqrt(4 / 9.81), 1),
      object: 'ball',
      part: 'ball',
      water: 'sea',
      submergedVolume: expect.any(Number),
      centerOfBuoyancy: [expect.closeTo(0), expect.closeTo(0, 0), expect.closeTo(0)],
      velocity: [expect.closeTo(0), expect.closeTo(-Math.sqrt(4 * 9.81), 0), expect.closeTo(0)],
    },
  ]);
  expect([ends, touching, afterRemoval]).toEqual([[], ['ball', 'crate', 'ball', 'crate'], 4]);
});

test('events also come while playing', async ({ page, openOcean }) => {
  await openOcean(scene);
  const object = await page.evaluate(
    () =>
      new Promise((resolve) => {
        ocean.addEventListener('surfacetouchbegin', ({ detail }) => resolve(detail.object), { once: true });
        ocean.play();
      }),
  );
  expect(object).toBe('ball');
});
