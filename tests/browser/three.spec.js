// The sea in a three.js scene, and the pages of examples/.
import { launchOptions } from '../../tools/site/browser.mjs';
import { serveExamples } from '../../tools/site/serve.mjs';
import { pixelsOf } from '../support/pixels.js';
import { test as base, expect } from '../support/test.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  examples: async ({}, use) => {
    const { url, close } = await serveExamples();
    await use(url);
    await close();
  },
});

test.use({ draws: true, launchOptions: launchOptions() });

const redness = ([red, green, blue]) => red - Math.max(green, blue);
const greenness = ([red, green, blue]) => green - Math.max(red, blue);

/** Runs in the example's page, in place of its script. The boxes glow, so that their colours tell them from the sea. */
async function setUp() {
  const [THREE, { createSea }] = await Promise.all([import('three/webgpu'), import('spindrift-ocean/three')]);
  const [renderer, scene] = [new THREE.WebGPURenderer(), new THREE.Scene()];
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, 0.1, 500);
  camera.position.set(0, 1.5, 12);
  camera.lookAt(0, 0, 0);
  const water = [{ waves: { system: 'legacy', waves: [] } }];
  const sea = await createSea(renderer, {
    scene: { version: 2, water, sky: { clouds: 0 } },
    quality: 'high',
    paused: true,
  });
  const box = (color, x, z) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(3, 1.6, 3), new THREE.MeshBasicMaterial({ color }));
    mesh.position.set(x, 0.3, z);
    scene.add(mesh);
    return mesh;
  };
  const [red, green] = [box(0xff0000, -2.5, 0), box(0x00ff00, 3, -12)];
  const pixelOf = (point) => {
    const { x, y } = new THREE.Vector3(...point).project(camera);
    return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
  };
  async function draw() {
    await sea.sync();
    for (let drawn = 0; drawn < 3; drawn += sea.render(scene, camera, 0)) {
      await renderer.backend.device.queue.onSubmittedWorkDone();
      await new Promise(requestAnimationFrame);
    }
    return renderer.domElement.toDataURL().split(',')[1];
  }
  Object.assign(window, { sea, red, green, draw, pixelOf });
}

test('a box floats, half hidden and mirrored, while a second sinks behind a wave', async ({ page, examples }) => {
  await page.route('**/main.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.goto(`${examples}three/`);
  await page.evaluate(setUp);
  async function look(name) {
    await page.evaluate(() => draw());
    const pixels = await pixelsOf(page, await page.screenshot({ path: test.info().outputPath(`${name}.png`) }));
    const at = async (point) => pixels.at(...(await page.evaluate((where) => pixelOf(where), point)));
    return { at, green: pixels.all.filter((pixel) => greenness(pixel) > 8).length };
  }

  await page.evaluate(async () => {
    await sea.float(red, { density: 1025 / 2 });
    await sea.ocean.step(25);
  });
  const calm = await look('calm');
  const [x, y, z] = await page.evaluate(() => red.position.toArray());
  expect(y, "half as dense as the sea, it floats at its middle, by Archimedes' law").toBeCloseTo(0, 1.3);
  const [above, mirrored, beside] = await Promise.all(
    [0.4, -0.4].map((up) => calm.at([x, up, z + 1.5])).concat(calm.at([x + 4, -0.4, z + 1.5])),
  );
  expect(redness(above)).toBeGreaterThan(150);
  expect(redness(mirrored), 'the water hides its lower half').toBeLessThan(redness(above) - 20);
  expect(redness(mirrored), 'and mirrors the upper').toBeGreaterThan(redness(beside) + 60);
  expect(calm.green).toBeGreaterThan(150);

  await test.step('a crest between them hides a box from the camera, with the trough where the box is', async () => {
    const level = await page.evaluate(async () => {
      await sea.unfloat(red);
      await sea.ocean.set('/water/0/waves/waves', [{ wavelength: 24, amplitude: 1.4, steepness: 0, direction: 0 }]);
      const times = Array.from({ length: 40 }, (_, index) => index / 10);
      const heights = [];
      for (const time of times) {
        await sea.ocean.seek(time);
        heights.push((await sea.ocean.sampleWater([[3, -12]]))[0].height);
      }
      await sea.ocean.seek(times[heights.indexOf(Math.min(...heights))]);
      return Math.min(...heights);
    });
    expect(level, 'the top of the box, at 1.1 m, is in the air').toBeLessThan(-1);
    expect((await look('crest')).green).toBe(0);
  });

  await page.evaluate(async () => {
    await sea.float(green, { material: 'steel' });
    await sea.ocean.step(3);
  });
  expect((await look('sunk')).green).toBe(0);
  expect(await page.evaluate(() => green.position.y)).toBeLessThan(-8);
  expect(await page.evaluate(() => sea.float(green).catch(({ message }) => message))).toContain('floats already');
});

test('the three.js example floats its box in the light of the sea', async ({ page, examples }) => {
  await page.goto(`${examples}three/`);
  const bodies = await page.evaluate(async () => {
    const { sea, box } = await import('./main.js');
    Object.assign(window, { sea, box });
    await sea.ocean.step(3);
    return (await sea.ocean.getObjects()).map(({ submergedVolume }) => submergedVolume > 0);
  });
  expect(bodies).toEqual([true, true, true]);
  const orange = async () => {
    const { all } = await pixelsOf(page, await page.screenshot({ path: test.info().outputPath('example.png') }));
    return all.filter((pixel) => redness(pixel) > 60).length;
  };
  await expect.poll(orange).toBeGreaterThan(300);
});

test('the landing page shows its buoy upright, with its lamp alight', async ({ page, examples }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${examples}landing/`);
  const lamp = await page.evaluate(async () => {
    const ocean = await document.querySelector('spindrift-ocean').ready;
    const [{ position }] = await ocean.getObjects();
    return ocean.project([position[0], position[1] + 3.1, position[2]]);
  });
  const pixels = await pixelsOf(page, await page.screenshot({ path: test.info().outputPath('landing.png') }));
  expect(pixels.at(...lamp)[0]).toBeGreaterThan(235);
  const tilt = await page.evaluate(async () => {
    const ocean = await document.querySelector('spindrift-ocean').ready;
    await ocean.step(10);
    return Math.abs((await ocean.getPose('buoy')).rotation[3]);
  });
  expect(tilt, 'the cosine of half its heel').toBeGreaterThan(0.98);
});
