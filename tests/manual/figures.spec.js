// What "How waves work" tells its reader to notice, measured in the scenes of its figures.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/test.js';

const G = 9.81;
const TAU = 2 * Math.PI;
/** An ocean that is out of view draws nothing. */
const UNSEEN = { body: '<canvas hidden></canvas>' };
const figure = (name) => readFileSync(new URL(`../../docs/figures/${name}.json`, import.meta.url), 'utf8');
const range = (count, at) => Array.from({ length: count }, (_, index) => at(index));
const edit = (page, edits) =>
  page.evaluate(async (all) => {
    for (const [pointer, value] of Object.entries(all)) await ocean.set(pointer, value);
  }, edits);
const expectNear = (value, expected, share, what) =>
  expect.soft(Math.abs(value / expected - 1), `${what}: ${value} against ${expected}`).toBeLessThan(share);

/** The height of the water at each time, at each point. */
const heights = (page, times, points) =>
  page.evaluate(
    async ([moments, places]) => {
      const rows = [];
      for (const time of moments) {
        await ocean.seek(time);
        rows.push((await ocean.sampleWater(places)).map(({ height }) => height));
      }
      return rows;
    },
    [times, points],
  );

/** Where along x a wave of this length has a crest, as an angle. */
function phase(row, xs, wavelength) {
  const sum = (turn) => row.reduce((total, height, index) => total + height * turn((TAU * xs[index]) / wavelength), 0);
  return Math.atan2(sum(Math.sin), sum(Math.cos));
}

async function significantHeight(page) {
  const points = range(4096, (index) => [(index % 64) * 61.3, Math.floor(index / 64) * 57.1]);
  const [row] = await heights(page, [0], points);
  return 4 * Math.sqrt(row.reduce((sum, height) => sum + height ** 2, 0) / row.length);
}

test('crests and groups travel at the speeds in the text', async ({ page, openOcean }) => {
  await openOcean(figure('dispersion'), UNSEEN);
  for (const [wavelength, depth, speed] of [
    [10, 40, 4.0],
    [40, 40, 7.9],
    [40, 2, 4.4],
    [10, 2, 3.6],
  ]) {
    await edit(page, { '/water/0/waves/waves/0/wavelength': wavelength, '/water/0/depth': depth });
    const xs = range(32, (index) => (index * wavelength) / 32);
    const rows = await heights(
      page,
      [0, 0.5],
      xs.map((x) => [x, 0]),
    );
    const [before, after] = rows.map((row) => phase(row, xs, wavelength));
    expectNear(((after - before) * wavelength) / TAU / 0.5, speed, 0.02, `${wavelength} m in ${depth} m`);
  }

  await page.evaluate((scene) => ocean.setScene(scene), figure('groups'));
  const xs = range(160, (index) => index / 4);
  const rows = await heights(
    page,
    [0, 5],
    xs.map((x) => [x, 0]),
  );
  const energies = rows.map((row) => row.map((height) => height ** 2));
  const [before, after] = energies.map((row) => phase(row, xs, 40));
  expectNear(((after - before) * 40) / TAU / 5, 1.9, 0.03, 'the speed of a group');
});

test('seas have the heights in the text', async ({ page, openOcean }) => {
  await openOcean(figure('sea-state'), UNSEEN);
  for (const [force, height] of [
    [3, 0.6],
    [5, 2],
    [8, 5.5],
  ]) {
    await edit(page, { '/water/0/waves/sea/0/beaufort': force });
    expectNear(await significantHeight(page), height, 0.05, `force ${force}`);
  }

  await page.evaluate((scene) => ocean.setScene(scene), figure('fetch'));
  // The integral of JONSWAP (Hasselmann et al. 1973) at 12 m/s.
  for (const [fetch, height] of [
    [1e3, 0.19],
    [1e4, 0.67],
    [1e5, 2.4],
  ]) {
    await edit(page, { '/water/0/waves/sea/0/fetch': fetch });
    expectNear(await significantHeight(page), height, 0.06, `a fetch of ${fetch} m`);
  }
});

test('waves break at the depths in the text, and turn toward the beach', async ({ page, openOcean }) => {
  await openOcean(figure('shoaling'), UNSEEN);
  const period = Math.sqrt((TAU * 50) / G);
  const times = range(32, (index) => (index * period) / 32);
  const xs = range(80, (index) => index - 85);
  for (const [amplitude, distance] of [
    [0.6, 35],
    [1.2, 60],
  ]) {
    await edit(page, { '/water/0/waves/waves/0/amplitude': amplitude });
    const rows = await heights(
      page,
      times,
      xs.map((x) => [x, 0]),
    );
    const columns = xs.map((_, index) => rows.map((row) => row[index]));
    const tallness = columns.map((column) => Math.max(...column) - Math.min(...column));
    const tallest = Math.max(...tallness);
    const offshore = -xs[tallness.indexOf(tallest)];
    expectNear(offshore, distance, 0.15, 'the distance of the break');
    expectNear(tallest / (0.05 * offshore), 0.78, 0.1, 'height over depth at the break');
  }

  await edit(page, { '/water/0/waves/waves/0/amplitude': 0.6, '/water/0/waves/waves/0/direction': 225 });
  const cross = [
    [-42, 0],
    [-38, 0],
    [-40, -2],
    [-40, 2],
  ];
  const rows = await heights(page, times, cross);
  const [west, east, north, south] = cross.map((_, index) =>
    phase(
      rows.map((row) => row[index]),
      times,
      period,
    ),
  );
  const lag = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
  // Snell's law, with crests at 4.2 m/s in 2 m of water and 8.8 m/s offshore.
  expectNear((Math.atan2(lag(north - south), lag(east - west)) * 360) / TAU, 20, 0.1, 'the angle in 2 m of water');
});

test('a gap in a bar makes the rip in the text, and a lone wave runs as high', async ({ page, openOcean }) => {
  await openOcean(figure('rip'), UNSEEN);
  const outflow = () =>
    page.evaluate(async () => {
      let sum = 0;
      for (let eighth = 0; eighth < 8; eighth++) {
        await ocean.seek(eighth * 0.99);
        sum -= (await ocean.sampleWater([[-100, 0]]))[0].velocity[0] / 8;
      }
      return sum;
    });
  expect.soft(await outflow()).toBeGreaterThan(1);
  await edit(page, { '/terrain/graph/parameters/0/value': 0 });
  expect.soft(Math.abs(await outflow())).toBeLessThan(0.3);

  await page.evaluate((scene) => ocean.setScene(scene), figure('run-up'));
  const beach = range(60, (x) => [x, 0]);
  // Synolakis's (1987) fit to the breaking waves in his flume is R/d = 1.109 (H/d)^0.582.
  for (const [height, runUp] of [
    [1.1, 2],
    [0.3, 1],
  ]) {
    await edit(page, { '/disturbances/0/height': height, '/time': 20 });
    const farthest = await page.evaluate(async (points) => {
      let most = 0;
      while (ocean.time < 36) {
        await ocean.step(1);
        const wet = (await ocean.sampleWater(points)).findLastIndex(({ water }) => water !== null);
        most = Math.max(most, wet);
      }
      return most;
    }, beach);
    expectNear(farthest / 20, runUp, 0.2, `the run-up of a wave of ${height} m`);
  }
});

test('walls shelter and reflect as the text says', async ({ page, openOcean }) => {
  /** The height of the waves at each point, over that of the wave that comes in. */
  async function gains(name, wavelength, points) {
    const { depth, waves } = JSON.parse(figure(name)).water[0];
    const k = TAU / wavelength;
    const period = TAU / Math.sqrt(G * k * Math.tanh(k * depth));
    await edit(page, { '/water/0/waves/waves/0/wavelength': wavelength });
    const times = range(16, (index) => (index * period) / 16);
    const rows = await heights(page, times, points);
    const columns = points.map((_, index) => rows.map((row) => row[index]));
    return columns.map((column) => (Math.max(...column) - Math.min(...column)) / (2 * waves.waves[0].amplitude));
  }
  const within = (margin, ...values) => values.map((value) => expect.closeTo(value, -Math.log10(2 * margin)));

  await openOcean(figure('diffraction'), UNSEEN);
  const behind = [-20, 0].map((z) => [30, z]);
  expect.soft(await gains('diffraction', 16, behind)).toEqual(within(0.1, 1 / 5, 0.55));
  expect.soft(await gains('diffraction', 40, behind)).toEqual(within(0.1, 1 / 3, 0.58));

  await page.evaluate((scene) => ocean.setScene(scene), figure('standing'));
  const before = [-0.3, -8, -16].map((x) => [x, 0]);
  expect.soft(await gains('standing', 16, before)).toEqual(within(0.25, 2, 2, 2));
  expect.soft(await gains('standing', 32, before)).toEqual(within(0.25, 2, 0, 2));
});

test('the barge lists, lolls and capsizes as the text says', async ({ page, openOcean }) => {
  await openOcean(figure('stability'), UNSEEN);
  const heelWith = async (sideways, height, seconds = 15) => {
    await edit(page, { '/objects/0/centerOfMass': [sideways, height, 0] });
    return page.evaluate(async (wait) => {
      await ocean.step(wait);
      let sum = 0;
      for (let sample = 0; sample < 20; sample++) {
        await ocean.step(0.3);
        const [x, y, z, w] = (await ocean.getObjects())[0].rotation;
        sum += (Math.atan2(Math.hypot(x, z), Math.hypot(y, w)) * 360) / Math.PI;
      }
      return sum / 20;
    }, seconds);
  };
  // The wall-sided formula, tan φ (GM + BM tan² φ / 2) = the shift, with BM = 4/3 m and KM = 11/6 m.
  expectNear(await heelWith(0.1, 1, 8), 6.8, 0.1, 'the list at 1 m');
  expectNear(await heelWith(0.1, 1.5), 14.7, 0.1, 'the list at 1.5 m');
  expect.soft(await heelWith(0, 1.5)).toBeLessThan(3);
  expectNear(await heelWith(0, 1.9, 45), 17.5, 0.15, 'the loll at 1.9 m');
  expect(await heelWith(0, 2.2)).toBeGreaterThan(170);
  const [{ position }] = await page.evaluate(() => ocean.getObjects());
  expect(Math.abs(position[0]), 'it stays in the picture').toBeLessThan(4);
});
