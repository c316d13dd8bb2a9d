import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { base64 } from '../support/meshes.js';
import { dropFiles, expect, library, openPage, sceneOf, test } from '../support/test.js';

/** 20 m square and 1,500 m up, highest in the north-east, with a void in the middle. */
const HILL = 'ncols 3\nnrows 3\ncellsize 10\nNODATA_value -1\n1504 1505 1506\n1502 -1 1504\n1500 1501 1502\n';
/** Its north-east corner, middle and south-west corner. */
const ACROSS_HILL = [10, 0, -10].map((x) => [x, -x]);

/** A 16-bit PNG of 256 by 256 that counts up through every level. */
function rampPng() {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const bytes = [...Array(256).keys()];
  const rows = bytes.flatMap((high) => [0, ...bytes.flatMap((low) => [high, low])]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.from([0, 0, 1, 0, 0, 0, 1, 0, 16, 0, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const heightsAt = (page, points) =>
  page.evaluate(async (at) => (await ocean.sampleTerrain(at)).map(({ height }) => height), points);

const about = (heights) => heights.map((height) => expect.closeTo(height, 2));

test('a heightmap is the terrain, from a link, an edit, an import or a drop', async ({ page, site }) => {
  await page.setViewportSize({ width: 320, height: 240 });
  await page.route(`${site}ramp`, (route) => route.fulfill({ body: rampPng() }));
  const terrain = { type: 'heightmap', asset: 'ramp' };
  const water = [{ waves: { system: 'none' }, surf: { enabled: false } }];
  await openPage(page, 'index.html', { scene: { water, terrain, assets: { ramp: { url: 'ramp' } } } });

  await test.step('all 65,536 levels reach the GPU', async () => {
    const worstError = await page.evaluate(async () => {
      await ocean.set('/terrain/cell', 1);
      await ocean.set('/terrain/heightScale', 655.35 / 4);
      await ocean.set('/terrain/heightOffset', -8000);
      const points = Array.from({ length: 65_536 }, (_, level) => [(level % 256) - 127.5, (level >> 8) - 127.5]);
      const samples = await ocean.sampleTerrain(points);
      return samples.reduce((worst, { height }, level) => Math.max(worst, Math.abs(4 * (height + 8000) - level)), 0);
    });
    expect(worstError, 'in levels').toBeLessThan(0.05);
  });

  await test.step('an import is centred, north up and unshifted, and changes nothing else', async () => {
    const result = await page.evaluate((text) => ocean.importFile(new File([text], 'hill.asc')), HILL);
    expect(result.kind).toBe('heightmap');
    expect(result.notes.join(' ')).toMatch(/3 by 3.*1500\.0 to 1506\.0 m.*1 no-data.*Suggested water level: 150\d/);
    expect(await heightsAt(page, ACROSS_HILL)).toEqual(about([1506, 1503, 1500]));
    const assets = { 'hill.asc': { data: base64(HILL) } };
    expect(await sceneOf(page)).toEqual({ water, terrain: { ...terrain, asset: 'hill.asc', reading: 2 }, assets });
  });

  await test.step('a failure changes nothing, and a new file changes the land', async () => {
    const scene = await sceneOf(page);
    const refusals = await page.evaluate((text) => {
      const attempts = [
        ocean.importFile(new File([text.slice(0, -6)], 'cut.asc')),
        ocean.importFile(new File([text.replace('cellsize 10', 'cellsize 1e7').replace('3', '4'), '1 2 3'], 'a.asc')),
        ocean.importFile(new File([text], 'other.asc'), { cell: 'wide' }),
        ocean.set('/assets/hill.asc/data', 'AAAA'),
        ocean.set('/terrain/asset', 'hills.asc'),
      ];
      return Promise.all(attempts.map((attempt) => attempt.catch(({ code, path }) => [code, path ?? ''])));
    }, HILL);
    expect(refusals).toEqual([
      ['unsupported-file', ''],
      ['limit', '/terrain/cell'],
      ['invalid-scene', '/terrain/cell'],
      ['unsupported-file', '/assets/hill.asc'],
      ['invalid-scene', '/terrain/asset'],
    ]);
    expect(await sceneOf(page)).toEqual(scene);
    await page.evaluate((data) => ocean.set('/assets/hill.asc/data', data), base64(HILL.replaceAll('150', '2')));
    expect(await heightsAt(page, ACROSS_HILL)).toEqual(about([26, 23, 20]));
  });

  await test.step('a drop brings the sea and the camera to it, and the link holds it', async () => {
    await dropFiles(page, [{ name: 'peak.asc', bytes: HILL }]);
    await expect(page.locator('#drawer')).toContainText('Suggested water level');
    const { width, height } = await page.locator('main > canvas').boundingBox();
    expect(await page.evaluate(([x, y]) => ocean.pick(x, y), [width / 2, height / 2])).toMatchObject({
      kind: 'terrain',
    });
    const scene = await sceneOf(page);
    expect(scene.water[0].level).toBeGreaterThan(1500);
    const { decodeScene } = await library();
    await expect.poll(() => decodeScene(page.url())).toEqual(scene);
  });
});

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));

test('the decoders for NetCDF 4, LERC and ZSTD load when a file needs them', async ({ page, openOcean }) => {
  await openOcean({ water: [] }, { body: '<canvas hidden></canvas>' });
  for (const name of ['gebco.nc.gz', 'lerc-zstd.tif']) {
    const bytes = [...fixture(`land/${name}`)];
    const { bounds } = await page.evaluate((data) => ocean.importFile(new File([Uint8Array.from(data)], 'bed')), bytes);
    expect(bounds, name).toEqual([about([-115, -30, -95]), about([115, 35, 95])]);
  }
});

test('new land clears what was fitted to the old, and its depths can be flipped', async ({ page }) => {
  await page.setViewportSize({ width: 480, height: 360 });
  const sea = { waves: { system: 'none' }, surf: { enabled: false } };
  const lake = { id: 'tarn', type: 'lake', level: 5, waves: sea.waves, outline: ACROSS_HILL.with(1, [10, 10]) };
  const scene = {
    terrain: { columns: 2, cell: 20, heights: [1, 2, 3, 4] },
    zones: [{ id: 'cove', area: [-10, -10, 10, 10] }],
    water: [lake, { ...sea, zone: 'cove' }],
    objects: [0, 6].map((y) => ({ id: y ? 'rock' : 'pier', fixed: true, position: [0, y, 0] })),
  };
  await openPage(page, 'index.html', { scene });
  const before = await sceneOf(page);
  const drawer = page.locator('#drawer');
  const depths = [{ name: 'depths.asc', bytes: fixture('faults/files/depths.asc') }];
  await dropFiles(page, depths);
  await expect(drawer).toContainText('old land: the lake "tarn", the zone "cove" and the fixed object "rock"');
  const { water, zones, objects } = await sceneOf(page);
  expect([water, zones, objects]).toEqual([[expect.objectContaining(sea)], [], [scene.objects[0]]]);
  await page.keyboard.press('Control+z');
  await expect.poll(() => sceneOf(page)).toEqual(before);

  await dropFiles(page, depths);
  await drawer.getByRole('button', { name: 'Flip heights and depths' }).click();
  await expect(drawer.getByRole('status')).toContainText('between -12.0 and -2.0 m');
  await expect(drawer.getByLabel('Water level')).toHaveValue('0');
  await drawer.getByLabel('Heights are in').selectOption('Feet');
  await expect(drawer.getByLabel('Height scale')).toHaveValue('-0.3048');
  expect(await heightsAt(page, [[0, 0]])).toEqual(about([-12 * 0.3048]));
});
