// A model as the hero of a page: it rides in place, the camera keeps up, and the page can tell where things are.
import { press } from '../support/panel.js';
import { dropFiles, expect, openPage, sceneOf, test } from '../support/test.js';

const SWELL = [{ waves: { system: 'legacy', waves: [{ wavelength: 40, amplitude: 1, steepness: 0 }] } }];
/** Seen level from 10 m away with a right angle of view, so half the picture's height is 10 m at the origin. */
const CAMERA = { position: [0, 2, 10], target: [0, 2, 0], fov: 90 };
const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));

test('project gives CSS pixels, and null behind the camera', async ({ page, openOcean }) => {
  await openOcean({ version: 2, camera: CAMERA, water: SWELL });
  const places = await page.evaluate(() => [
    ocean.project([0, 2, 0]),
    ocean.project([10, 7, 0]),
    ocean.project([0, 2, 20]),
  ]);
  expect(places).toEqual([near([80, 45]), near([125, 22.5]), null]);
});

test('the camera of a scene keeps its place beside an object, and follows a new name', async ({ page, openOcean }) => {
  const objects = [{ id: 'raft', shape: { type: 'box', size: [3, 0.5, 3] }, velocity: [2, 0, 0], hold: ['x', 'z'] }];
  await openOcean({
    version: 2,
    camera: { ...CAMERA, follow: 'raft' },
    water: [{ waves: { system: 'none' } }],
    objects,
  });
  await page.evaluate(() => ocean.step(5).then(() => ocean.render()));
  expect(await page.evaluate(() => ocean.getCamera().position[0])).toBeCloseTo(10, 1);
  await page.evaluate(() => ocean.set('/objects/0/id', 'float'));
  expect((await sceneOf(page)).camera.follow).toBe('float');
});

test('a label at a ground point rides the water', async ({ page, host }) => {
  const scene = JSON.stringify({ version: 2, camera: CAMERA, water: SWELL });
  await host(`<spindrift-ocean scene='${scene}' labels="Here @ 0 0" quality="low" paused></spindrift-ocean>`);
  for (const time of [0, 1.3, 2.5]) {
    const expected = await page.evaluate(async (time) => {
      const ocean = await document.querySelector('spindrift-ocean').ready;
      await ocean.seek(time);
      return ((await ocean.sampleWater([[0, 0]]))[0].height - 2) / 10;
    }, time);
    const rise = (label) => {
      const { y, height } = label.getRootNode().querySelector('canvas').getBoundingClientRect();
      return 1 - (label.closest('.pin').getBoundingClientRect().y - y) / (height / 2);
    };
    await expect.poll(() => page.getByText('Here').evaluate(rise)).toBeCloseTo(expected, 1.6);
  }
});

test('in the playground, one switch holds an object, and a dropped panorama is the sky', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 700 });
  await openPage(page, 'index.html', {
    scene: { version: 2, water: SWELL, objects: [{ id: 'crate', hold: ['roll'] }] },
  });
  await press(page, 'Scene', 'crate');
  const held = async () => (await sceneOf(page)).objects[0].hold;
  await page.getByRole('checkbox', { name: 'Ride in place' }).check();
  await expect.poll(held).toEqual(['roll', 'x', 'z', 'yaw']);
  await page.getByRole('checkbox', { name: 'Ride in place' }).uncheck();
  await expect.poll(held).toEqual(['roll']);

  const header = Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n');
  const bytes = Buffer.concat([header, Buffer.alloc(8 * 16 * 4, Buffer.from([90, 120, 200, 128]))]);
  await dropFiles(page, [{ name: 'overcast.hdr', bytes }]);
  await expect.poll(async () => (await sceneOf(page)).sky?.environment).toBe('overcast.hdr');
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(async () => (await sceneOf(page)).assets).toBeUndefined();
});

test('a figure becomes ready though a new frame comes during every reading of its labels', async ({ page, host }) => {
  await host();
  const title = await page.evaluate(async (water) => {
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = async function (...args) {
      await mapAsync.apply(this, args);
      await new Promise((resolve) => setTimeout(resolve, 300));
    };
    const settings = { scene: { title: 'Playing', water }, labels: 'Here @ 0 0', quality: 'low' };
    const element = document.body.appendChild(Object.assign(document.createElement('spindrift-ocean'), settings));
    return (await element.ready).getScene().title;
  }, SWELL);
  expect(title).toBe('Playing');
});
