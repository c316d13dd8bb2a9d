// All that File > Export makes, read back from the files that it saves.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import validator from 'gltf-validator';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { launchOptions } from '../../tools/site/browser.mjs';
import { expectAccessible } from '../support/axe.js';
import { readExr } from '../support/exr.js';
import { expect, library, openPage, test } from '../support/test.js';
import { drawFrames } from '../support/undrawn.js';

// Pictures are copied from the canvas, which takes the compositor.
test.use({ launchOptions: launchOptions() });

const HS = 2;
const SEA = {
  title: 'A "test" sea',
  time: 3,
  loop: 20,
  water: [{ waves: { system: 'spectral', sea: [{ height: HS, period: 7, direction: 270, spread: 20, wind: 16 }] } }],
};

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const rms = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));
const stateOf = (page) => page.evaluate(() => [ocean.getScene(), ocean.time, ocean.getCamera(), ocean.paused]);

async function openExport(page, scene = SEA) {
  await page.setViewportSize({ width: 400, height: 700 });
  await openPage(page, 'index.html', { scene });
  // A large canvas is slow.
  await page.locator('main > canvas').evaluate(({ style }) => Object.assign(style, { width: '64px', height: '48px' }));
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await page.getByRole('button', { name: 'Export…' }).click();
  const drawer = page.locator('#drawer');
  const start = async (fields) => {
    for (const [label, value] of Object.entries(fields)) {
      const field = drawer.getByLabel(label);
      await (typeof value === 'string' ? field.selectOption(value) : field.fill(String(value)));
    }
    await drawer.getByRole('button', { name: /^Save/ }).press('Enter');
  };
  return {
    drawer,
    start,
    async choose(kind) {
      await drawer.getByLabel('What to make').selectOption(kind);
      await expectAccessible(page, '#drawer');
    },
    async save(fields) {
      const [download] = await Promise.all([page.waitForEvent('download'), start(fields)]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
  };
}

/** The red of each pixel, in a PNG or at a time of a video, as the browser decodes it. */
const decode = (page, bytes, seconds) =>
  page.evaluate(
    async ([content, seconds]) => {
      let source = new Blob([new Uint8Array(content)]);
      if (seconds !== undefined) {
        const src = URL.createObjectURL(source);
        source = Object.assign(document.createElement('video'), { src, currentTime: seconds });
        await new Promise((resolve) => source.addEventListener('seeked', resolve));
      }
      const image = await createImageBitmap(source);
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      return [...context.getImageData(0, 0, image.width, image.height).data].filter((_, index) => index % 4 === 0);
    },
    [[...bytes], seconds],
  );

const apart = (a, b) => rms(a.map((value, index) => value - b[index]));

test('a picture, a video and a mesh show the sea, and leave it as it was', async ({ page }) => {
  const { drawer, choose, save, start } = await openExport(page);
  const before = await stateOf(page);
  const size = { Width: 96, Height: 64 };
  let still;

  await test.step('a picture', async () => {
    await choose('Picture (PNG)');
    const { name, bytes } = await save(size);
    expect([name, bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual(['A-test-sea.png', 96, 64]);
    still = await decode(page, bytes);
    expect(mean(still.slice(0, 96)), 'the sky is brighter than the sea').toBeGreaterThan(mean(still.slice(-96)) + 10);
    const outcomes = await page.evaluate(async () => {
      const sizeOf = async (blob) => createImageBitmap(blob).then(({ width, height }) => [width, height]);
      const sizes = [{ width: 32 }, {}, { width: 8193 }, { height: 1.5 }];
      return Promise.all(sizes.map((size) => ocean.screenshot(size).then(sizeOf, String)));
    });
    expect(outcomes).toEqual([[32, 24], [64, 48], expect.stringContaining('8192'), expect.stringContaining('whole')]);
  });

  await test.step('a video', async () => {
    await drawFrames(page);
    await choose('Video');
    await expect(drawer.getByLabel('Length')).toHaveValue('20');
    const { name, bytes } = await save({ ...size, 'Frames a second': '24', Length: 0.25, Format: 'WebM' });
    const track = await new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
    const { packetCount, averagePacketRate } = await track.computePacketStats();
    expect([name, track.displayWidth, track.displayHeight, packetCount]).toEqual(['A-test-sea.webm', 96, 64, 6]);
    expect(averagePacketRate).toBeCloseTo(24, 0);
    const [first, last] = [await decode(page, bytes, 0.01), await decode(page, bytes, 0.22)];
    expect(apart(first, still), 'it starts with the view').toBeLessThan(8);
    expect(apart(last, still), 'and moves on').toBeGreaterThan(1.5 * apart(first, still));
    expect((await save({ Length: 0.04, Format: 'MP4' })).bytes.toString('latin1', 4, 8)).toBe('ftyp');
  });

  await test.step('a long one is cancelled', async () => {
    await start({ Length: 600 });
    await expect.poll(() => page.locator('#tasks progress').evaluate(({ value }) => value)).toBeGreaterThan(0);
    await page.locator('#tasks').getByRole('button', { name: 'Cancel' }).click();
    await expect(page.locator('#tasks progress')).toHaveCount(0);
  });

  await test.step('a mesh', async () => {
    await choose('Water mesh (glTF)');
    const { bytes } = await save({ 'Side (m)': 16, 'Cells a side': '32', 'Middle, x': 100 });
    expect((await validator.validateBytes(new Uint8Array(bytes))).issues).toMatchObject({
      numErrors: 0,
      numWarnings: 0,
    });
    const gltf = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
    const read = (attribute, width) => {
      const { byteOffset, byteLength } = gltf.bufferViews[gltf.meshes[0].primitives[0].attributes[attribute]];
      const at = (index) => bytes.readFloatLE(28 + bytes.readUInt32LE(12) + byteOffset + 4 * index);
      const vertex = (_, index) => Array.from({ length: width }, (_, axis) => at(width * index + axis));
      return Array.from({ length: byteLength / 4 / width }, vertex);
    };
    const [positions, normals, foam] = [read('POSITION', 3), read('NORMAL', 3), read('_FOAM', 1)];
    expect([positions.length, gltf.nodes[0].translation]).toEqual([33 * 33, [100, 0, 0]]);
    const points = positions.map(([x, , z]) => [x + 100, z]);
    const samples = await page.evaluate((all) => ocean.sampleWater(all), points);
    expect(rms(samples.map(({ height }, index) => height - positions[index][1]))).toBeLessThan(1e-5);
    expect(rms(samples.map((sample, index) => sample.foam - foam[index][0]))).toBeLessThan(1e-5);
    const east = samples.map(({ normal }) => normal[0]);
    expect(rms(east.map((lean, index) => lean - normals[index][0]))).toBeLessThan(0.6 * rms(east));
  });

  expect(await stateOf(page)).toEqual(before);
});

test('maps tile, loop and carry the sea state', async ({ page }) => {
  const { choose, save, start } = await openExport(page);
  await choose('Tiling maps (EXR)');
  const [side, size, count, period] = [64, 200, 42, 21];
  const tile = { 'Tile side': size, 'Texels a side': `${side}`, 'Loop length': period, Frames: count };
  const mapsIn = ({ bytes }) => {
    const files = unzipSync(bytes);
    const frames = (map) =>
      Array.from({ length: count }, (_, n) => readExr(files[`${map}/${`${n}`.padStart(4, '0')}.exr`]));
    return { about: JSON.parse(Buffer.from(files['maps.json'])), frames };
  };
  /** Of a plane, from each texel to the one that is so many columns and rows on. */
  const rises = (plane, across, down) =>
    plane.map((value, at) => plane[((at + across) % side) + ((Math.floor(at / side) + down) % side) * side] - value);

  const { about, frames } = mapsIn(await save(tile));
  expect(about).toMatchObject({ tileSize: size, resolution: side, period, frames: count });
  const moves = frames('displacement');
  const heights = moves.map(({ G }) => G);
  expect(Math.abs((4 * rms(heights.flat())) / HS - 1)).toBeLessThan(0.05);

  await test.step('no seam is rougher than the rest', () => {
    for (const [across, down, isSeam] of [
      [1, 0, (at) => at % side === side - 1],
      [0, 1, (at) => at >= side * (side - 1)],
    ]) {
      const steps = heights.map((plane) => rises(plane, across, down));
      expect(rms(steps.flatMap((plane) => plane.filter((_, at) => isSeam(at))))).toBeLessThan(1.3 * rms(steps.flat()));
    }
    for (const planes of [heights, frames('foam').map(({ R }) => R)]) {
      const changes = planes.map((plane, n) => apart(plane, planes[(n + 1) % count]));
      expect(changes.at(-1)).toBeLessThan(1.1 * Math.max(...changes.slice(0, -1)));
    }
  });

  await test.step('waves from the west travel toward +X, and crests are sharp and foam', () => {
    const slopes = rises(heights[0], 1, 0);
    const along = (values) => mean(values.map((value, at) => value * slopes[at])) / (rms(values) * rms(slopes));
    expect(along(heights[1].map((height, at) => height - heights[0][at]))).toBeLessThan(-0.6);
    expect(along(frames('normal')[0].R)).toBeLessThan(-0.5);
    expect(along(moves[0].R)).toBeGreaterThan(0.5);
    const foam = frames('foam').flatMap(({ G }) => G);
    expect(mean(heights.flat().filter((_, at) => foam[at] > 0.5))).toBeGreaterThan(HS / 4);
  });

  await test.step('a hand-set wave is the cosine that it should be', async () => {
    const waves = [{ wavelength: 50, amplitude: 0.5, direction: 0, phase: 90 }];
    await page.evaluate((waves) => ocean.set('/water/0/waves', { system: 'legacy', waves }), waves);
    // Its period is 5.66 s, and the nearest that fits is a quarter of the loop.
    const { G } = mapsIn(await save(tile)).frames('displacement')[3];
    const phaseAt = (at) => (Math.floor(at / side) * size) / side / 50 - (4 * 3) / count + 0.25;
    expect(rms(G.map((height, at) => height - 0.5 * Math.cos(2 * Math.PI * phaseAt(at))))).toBeLessThan(1e-3);
  });

  await start({ 'Tile side': 10 });
  await expect(page.locator('#notice')).toContainText("of the sea's energy");
});

test('the markup embeds the view, or says that it is too large', async ({ page, context, host }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { drawer, choose } = await openExport(page);
  await choose('Embed in a page');
  const copied = async (opening) => {
    await drawer.getByRole('button', { name: 'Copy' }).press('Enter');
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(clipboard).toContain(opening);
    return clipboard();
  };
  const element = await copied('<spindrift-ocean');
  await drawer.getByLabel('Embed as').selectOption('iframe');
  const [, source] = /src="(.*embed\.html#s=.*?)"/.exec(await copied('<iframe'));
  expect(await (await library()).decodeScene(source)).toMatchObject(SEA);
  expect(element).toMatch(/ poster="data:image\/jpeg;base64,[^"]{1000,40000}"/);
  expect(source, 'after the link, where no server has to take it').toMatch(/#s=.*poster=data%3Aimage%2Fjpeg/);

  await page.evaluate((data) => ocean.set('/assets/noise', { data }), randomBytes(900_000).toString('base64'));
  await expect(drawer.getByRole('alert')).toContainText('too large for a link');
  await expect(drawer.getByRole('button', { name: 'Copy' })).toBeDisabled();

  await host(element.replace(' controls ', ' controls paused hidden '));
  const shown = await page
    .locator('spindrift-ocean')
    .evaluate(({ alt, scene }) => spindrift.decodeScene(scene).then((held) => [alt, held]));
  expect(shown).toMatchObject([SEA.title, SEA]);
});

test('a web page opens from disk as the scene, with the sliders that were chosen', async ({ page, context }) => {
  const { drawer, choose, save } = await openExport(page);
  await choose('Web page (HTML)');
  await drawer.getByLabel('Slider: wave height').check();
  const { name, bytes } = await save({});
  const file = test.info().outputPath(name);
  writeFileSync(file, bytes);
  const reader = await context.newPage();
  await reader.emulateMedia({ reducedMotion: 'reduce' });
  await context.setOffline(true);
  await reader.goto(pathToFileURL(file).href);
  await expect(reader.getByRole('slider', { name: 'Wave height' })).toHaveValue(String(HS));
  expect(
    await reader.evaluate(async () => (await document.querySelector('spindrift-ocean').ready).getScene()),
  ).toMatchObject(SEA);
});
