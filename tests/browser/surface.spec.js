import { picture } from '../support/picture.js';
import { everything, islandHeight, openSea } from '../support/scenes.js';
import { expect, test } from '../support/test.js';

const TINY = { body: '<canvas style="width: 64px; height: 36px"></canvas>' };

test('pick names what is drawn at a point in CSS pixels', async ({ page, openOcean }) => {
  const scene = everything();
  scene.objects = [{ id: 'crate', shape: { type: 'box', size: [2, 2, 2] }, position: [-110, 3, 25], fixed: true }];
  await openOcean(scene, { body: '<canvas style="width: 160px; height: 90px"></canvas>' });

  // Nothing is drawn after the camera moves, so pick has to bring the picture up to date itself.
  const pickToward = (target, pixel = [80, 45]) =>
    page.evaluate(
      async ([[x, y, z], [across, down]]) => {
        await ocean.set('/camera', { position: [x - 6, y + 8, z], target: [x, y, z] });
        return ocean.pick(across, down);
      },
      [target, pixel],
    );
  const near = (position) => position.map((value) => expect.closeTo(value, 1));

  const lid = [-110, 4, 25];
  expect(await pickToward(lid)).toEqual({ kind: 'object', id: 'crate', position: near(lid) });
  const slope = [0, islandHeight(0, 24), 24];
  expect(await pickToward(slope)).toEqual({ kind: 'terrain', id: null, position: near(slope) });
  expect(await pickToward([-35, 9, 0])).toMatchObject({ kind: 'water', id: 'pond' });

  const sea = await pickToward([-140, 0, 0], [140, 70]);
  expect(sea).toMatchObject({ kind: 'water', id: 'sea' });
  const [x, y, z] = sea.position;
  expect(x, 'low in the picture is nearer').toBeLessThan(-140);
  expect(z, 'looking east, the right is south').toBeGreaterThan(2);
  const [sample] = await page.evaluate((point) => ocean.sampleWater([point]), [x, z]);
  expect(y).toBeCloseTo(sample.height, 1);

  expect(await pickToward(lid, [161, 45]), 'off the canvas').toBeNull();
  await page.evaluate(() => ocean.set('/camera', { position: [-140, 8, 0], target: [-150, 18, 0] }));
  expect(await page.evaluate(() => ocean.pick(80, 45)), 'the sky').toBeNull();
});

// Pipelines are built when first used, and a shader that only Chromium refuses fails here as a page error.
test('a debug view and a half-submerged lens draw', async ({ page, openOcean }) => {
  await openOcean(openSea(), TINY);
  const hashes = new Set();
  const expectNewPicture = async (what) => {
    const { colours, hash } = await picture(page);
    expect(colours, what).toBeGreaterThan(50);
    expect(hashes.has(hash), `${what} looks like an earlier picture`).toBe(false);
    hashes.add(hash);
  };

  for (const system of ['spectral', 'fft']) {
    // A gale, so that there is foam and spray.
    const scene = openSea(8);
    scene.water[0].waves.system = system;
    await page.evaluate((gale) => ocean.setScene(gale), { ...scene, render: { debug: 'normals' } });
    await expectNewPicture(`${system} normals`);

    await page.evaluate(async () => {
      const [{ height }] = await ocean.sampleWater([[0, -0.2]]);
      await ocean.set('/render/debug', 'off');
      await ocean.set('/camera', { position: [0, height, 0], target: [0, height, -10] });
    });
    await expectNewPicture(`${system} half submerged`);
  }
});
