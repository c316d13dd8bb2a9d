// A steady frame creates no GPU resource and grows no heap, and a paused scene submits nothing.
import { expectRest, watchGpu } from '../support/gpu.js';
import { archipelago, everything, openSea, withRiver } from '../support/scenes.js';
import { expect, openPage, test } from '../support/test.js';

test.use({ draws: true });

test.beforeEach(({ page }) => page.addInitScript(watchGpu, { dropsWork: true }));

/** What is made over 30 frames or more, and long enough for the readback that comes once a second. */
const madeWhilePlaying = (page) =>
  page.evaluate(async () => {
    const [startMs, { time }, { submissions }] = [performance.now(), ocean, watched];
    const heapBytes = watched.memory.buffer.byteLength;
    watched.made = {};
    for (let frames = 0; frames < 30 || performance.now() - startMs < 1500; frames++) {
      await new Promise((resolve) => ocean.addEventListener('frame', resolve, { once: true }));
    }
    const isMoving = ocean.time > time && watched.submissions >= submissions + 30;
    return { isMoving, resources: watched.made, heapBytes: watched.memory.buffer.byteLength - heapBytes };
  });

/** The first frames make what is needed, and pools fill until they cover the frames in flight. */
async function expectSteady(page) {
  // Compiling can take longer than the poll waits.
  await page.evaluate(() => ocean.step(1 / 60).then(() => ocean.render()));
  await page.evaluate(() => ocean.play());
  await expect.poll(() => madeWhilePlaying(page)).toEqual({ isMoving: true, resources: {}, heapBytes: 0 });
  await page.evaluate(() => ocean.pause());
  await expectRest(page, { frames: 70 });
}

test('in embed.html, on the open sea and over a planet', async ({ page }) => {
  await openPage(page, 'embed.html', { scene: openSea(5) });
  await page.evaluate(() => ocean.render());
  expect(Object.keys(await page.evaluate(() => watched.made))).toEqual(
    expect.arrayContaining(['createBindGroup', 'createView']),
  );
  await expectSteady(page);

  const { terrain, ...sea } = archipelago();
  const camera = { position: [0, 3e5, 3e5], target: [0, -1e5, 0] };
  const planet = { ...sea, camera, terrain: { ...terrain, planetRadius: 1e5 } };
  await page.evaluate((scene) => ocean.setScene(scene), planet);
  await expectSteady(page);
});

test('in the playground, with land, surf, a river, and objects that are listened to and watched', async ({ page }) => {
  await openPage(page, 'index.html', { scene: withRiver(everything()) });
  await page.evaluate(() => {
    ocean.addEventListener('surfacetouching', () => {});
    ocean.addEventListener('advance', () => ocean.getPose('crate'));
    return ocean.select({ kind: 'object', id: 'crate' });
  });
  await expectSteady(page);
});
