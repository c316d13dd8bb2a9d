// The playground's instruments, used as a teacher and a boat builder would.
import { readFileSync } from 'node:fs';
import { expectAccessible } from '../support/axe.js';
import { expect, openPage, sceneOf, test } from '../support/test.js';
import { drawFrames } from '../support/undrawn.js';

/** Long work has as long as its test. */
const UNTIL_DONE = { timeout: 0 };

test.use({ viewport: { width: 480, height: 480 } });

const G = 9.81;
const CAMERA = { position: [0, 12, 14], target: [0, 0, 0] };
const sceneWith = (waves, rest = {}) => ({
  version: 1,
  camera: CAMERA,
  water: [{ id: 'sea', type: 'ocean', waves }],
  ...rest,
});
const regular = (wavelength, amplitude) => ({
  system: 'legacy',
  waves: [{ wavelength, amplitude, direction: 270, steepness: (2 * Math.PI * amplitude) / wavelength }],
});

const sheet = (page) => page.locator('#drawer');
const press = (page, name) => sheet(page).getByRole('button', { name, exact: true }).click();

async function openTool(page, name) {
  await page.getByRole('button', { name: 'Tools' }).click();
  await page.locator('#tools-menu').getByRole('button', { name }).click();
  await expect(sheet(page).getByRole('heading', { level: 2 })).toContainText(name);
}

/** The numbers in the table row that starts with this heading. */
async function figures(page, heading) {
  const row = sheet(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: heading }) });
  await expect(row).toHaveCount(1);
  return (await row.getByRole('cell').allTextContents()).map((text) => Number.parseFloat(text.replaceAll(',', '')));
}

async function exported(page, name = 'Export CSV') {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  const [header, ...lines] = readFileSync(await download.path(), 'utf8')
    .slice(1)
    .trimEnd()
    .split('\r\n');
  const rows = lines.map((line) => line.split(',').map(Number));
  return { header, lines, rows, column: (index) => rows.map((row) => row[index]) };
}

function deviation(values) {
  const mean = (list) => list.reduce((total, value) => total + value) / list.length;
  return Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);
}

function expectNear(got, wanted, within, what = '') {
  expect(Math.abs(got - wanted), `${what}: ${got} for ${wanted}`).toBeLessThanOrEqual(within);
}

const expectEven = (times, interval) => {
  for (const [index, time] of times.entries())
    if (Math.abs(time - times[0] - index * interval) > 1e-5) expect(time).toBe(times[0] + index * interval);
};

test('by mouse and keys: place a gauge, run, and export a CSV whose Hs matches the input', async ({ page }) => {
  const { cases } = JSON.parse(readFileSync(new URL('../reference/spectra.json', import.meta.url)));
  const { input, expected } = cases.find(({ id }) => id === 'spectra-06');
  const sea = [{ height: input.hs, period: input.tp, gamma: input.gamma, direction: 240 }];
  await openPage(page, 'index.html', { scene: sceneWith({ system: 'spectral', sea }) });

  await openTool(page, 'Wave gauges');
  await press(page, 'Place a gauge');
  await page.mouse.click(240, 150);
  const name = sheet(page).getByRole('textbox', { name: 'Name of gauge 1' });
  await name.fill('=Bøya, "north"');
  await name.press('Enter');
  await expect(page.locator('#overlay text')).toHaveText(['=Bøya, "north"']);
  await press(page, 'Place a gauge');
  await page.keyboard.press('Enter');
  await expect(sheet(page).getByRole('radio', { name: 'Show Gauge 2' })).toBeChecked();
  expect((await sceneOf(page)).gauges).toHaveLength(2);

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(sheet(page)).toContainText('s recorded');
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await press(page, 'Record 20 minutes');
  await expect(sheet(page)).toContainText('20 min 0 s recorded', UNTIL_DONE);

  const { header, column } = await exported(page);
  expect(header).toBe(`time (s),"'=Bøya, ""north"" height (m)",Gauge 2 height (m)`);
  expect(column(0)).toHaveLength(4800);
  expectEven(column(0), 0.25);
  for (const gauge of [1, 2]) expectNear(4 * deviation(column(gauge)), input.hs, 0.05 * input.hs, 'Hs of the file');

  expect(await figures(page, 'Significant height')).toEqual([input.hs, expect.closeTo(4 * deviation(column(2)), 1.9)]);
  const [[askedTp, tp], [askedBearing, bearing], [askedSpread, spread]] = [
    await figures(page, 'Peak period'),
    await figures(page, 'Coming from'),
    await figures(page, 'Spread'),
  ];
  expect([askedTp, askedBearing]).toEqual([input.tp, 240]);
  expectNear(tp, input.tp, 0.05 * input.tp, 'Tp');
  expectNear(bearing, 240, 8, 'bearing');
  expectNear(askedSpread, 30, 2, 'spread asked for');
  expectNear(spread, 30, 8, 'spread');

  const spectrum = await exported(page, 'Export spectrum');
  const peak = input.frequencies.indexOf(1 / input.tp);
  const [, measured, asked] = spectrum.rows.find(([frequency]) => frequency === 1 / input.tp);
  expectNear(asked, expected.density[peak], 0.01 * expected.density[peak], 'density asked for');
  expectNear(measured, asked, 0.35 * asked, 'density measured');
  await expectAccessible(page, '#drawer');
});

test('gauges and sections follow a regular wave through steps, edits and a cancelled record', async ({ page }) => {
  const [wavelength, amplitude] = [40, 0.3];
  const [k, omega] = [(2 * Math.PI) / wavelength, Math.sqrt((2 * Math.PI * G) / wavelength)];
  const waves = { system: 'legacy', waves: [{ wavelength, amplitude, direction: 270 }] };
  await openPage(page, 'index.html', { scene: sceneWith(waves, { gauges: [{ id: 'pier', position: [5, -3] }] }) });
  await expect(page.locator('#overlay text')).toHaveText(['pier']);

  await openTool(page, 'Wave gauges');
  const sampled = () => page.evaluate(() => ocean.sampleWater([[1, 2]]));
  await page.evaluate(() => ocean.step(20.1));
  const before = await sampled();
  const { rows, column } = await exported(page);
  expect(rows).toHaveLength(81);
  expectEven(column(0), 0.25);
  for (const [time, height] of rows)
    expectNear(height, amplitude * Math.cos(5 * k - omega * time), 1e-3, `at ${time} s`);

  await page.evaluate(() => {
    // Cancel as soon as there is a button for it, however fast the GPU is.
    const tasks = document.querySelector('#tasks');
    new MutationObserver(() => tasks.querySelector('button')?.click()).observe(tasks, { childList: true });
  });
  await press(page, 'Record 20 minutes');
  await expect(sheet(page).locator('[aria-busy]')).toHaveCount(0);
  expect((await exported(page)).rows.length).toBeLessThan(100);
  expect(await sampled()).toEqual(before);

  await page.evaluate(async () => {
    await ocean.set('/water/0/waves/waves/0/amplitude', 0.1);
    await ocean.step(6);
  });
  expectNear(Math.max(...(await exported(page)).column(1)), 0.1, 0.002, 'after an edit');
  await press(page, 'Remove pier');
  await expect(page.locator('#overlay text')).toHaveCount(0);

  await openTool(page, 'Wave section');
  expect((await figures(page, 'Wavelength'))[0]).toBe(wavelength);
  const markers = async () => {
    const label = await sheet(page).getByRole('img').getAttribute('aria-label');
    return [...label.matchAll(/marker at ([\d.]+)/g)].map(([, distance]) => Number(distance));
  };
  await expect.poll(markers).toHaveLength(2);
  const [start] = await markers();
  await page.evaluate(() => ocean.step(4));
  const near = (distance) => expect.closeTo(start + distance, 0.6);
  await expect.poll(markers).toEqual([near((4 * omega) / k), near((2 * omega) / k)]);
  const [crest] = await markers();
  const section = (await exported(page)).rows;
  expectNear(section.find(([distance]) => distance >= crest)[3], 0.1, 0.002, 'the marker is on a crest');
  await expectAccessible(page, '#drawer');

  await openTool(page, 'Wave rays');
  await expect(sheet(page)).toContainText('this scene has neither');
  await openTool(page, 'Object motion');
  await expect(sheet(page)).toContainText('There is no object');
  await drawFrames(page);
  await openTool(page, 'GPU time');
  const canTime = await page.evaluate(async () =>
    (await navigator.gpu.requestAdapter()).features.has('timestamp-query'),
  );
  await expect(sheet(page)).toContainText(canTime ? 'All passes' : 'gives no timestamps');
  await expectAccessible(page, '#drawer');
});

test('a barge shows its hydrostatics, its motion, its touches and its response to waves', async ({ page }) => {
  const [beam, depth, length, density] = [1, 0.4, 2.4, 410];
  const draft = (depth * density) / 1025;
  const [wavelength, amplitude] = [40, 0.2];
  const frequency = Math.sqrt((2 * Math.PI * G) / wavelength);
  const objects = [
    // Too far off for its rings to rock the barge.
    { id: 'ball', shape: { type: 'sphere', radius: 0.3 }, material: 'steel', position: [0, 2, -20] },
    {
      id: 'barge',
      shape: { type: 'box', size: [beam, depth, length] },
      density,
      position: [0, amplitude + depth / 2 - draft, 0],
      // As the crest under it moves and turns.
      velocity: [amplitude * frequency, 0, 0],
      angularVelocity: [0, 0, (360 * amplitude * frequency) / wavelength],
    },
  ];
  await openPage(page, 'index.html', { scene: sceneWith(regular(wavelength, amplitude), { objects }) });

  await openTool(page, 'Event log');
  await page.evaluate(() => ocean.step(5));
  const splash = (await exported(page)).lines.find((line) => line.includes('enters,ball,ball,sea'));
  expectNear(Number.parseFloat(splash), Math.sqrt((2 * (2 - 0.3 - 0.15)) / G), 0.04, 'the fall');
  await expectAccessible(page, '#drawer');

  await openTool(page, 'Hydrostatics');
  await expect(sheet(page)).toContainText('It sinks');
  await sheet(page).getByRole('combobox', { name: 'Object' }).selectOption('barge');
  const bm = beam ** 2 / 12 / draft;
  const gm = draft / 2 + bm - depth / 2;
  expectNear((await figures(page, 'Metacentric height'))[0], gm, 0.001, 'GM');
  expectNear((await figures(page, 'Draft'))[0], draft, 0.001, 'draft');
  const curve = await exported(page, 'Export curve');
  const heel = Math.PI / 12;
  expectNear(curve.rows[15][1], Math.sin(heel) * (gm + (bm * Math.tan(heel) ** 2) / 2), 1e-5, 'the wall-sided formula');

  const state = () => page.evaluate(async () => [ocean.time, ocean.getScene(), await ocean.getObjects()]);
  const before = await state();
  await press(page, 'Measure response');
  await expect(sheet(page)).toContainText('Heave is greatest', UNTIL_DONE);
  const { rows } = await exported(page, 'Export response');
  expectNear(rows.at(-1)[1], 1, 0.05, 'it rides a long wave');
  // At periods well past its own, T0, a driven oscillator answers with 1 / (1 - (T0 / T)²), so two periods give the limit.
  const [[longer, , less], [shorter, , more]] = [rows.at(-1), rows.at(-4)];
  const limit = (longer ** 2 - shorter ** 2) / (longer ** 2 / less - shorter ** 2 / more);
  expectNear(limit, 1, 0.05, 'and takes the slope of an endless one');
  expect(Math.max(rows[0][1], rows[0][2]), 'a wave shorter than its beam hardly moves it').toBeLessThan(0.3);
  expect(await state()).toEqual(before);
  await expectAccessible(page, '#drawer');

  await openTool(page, 'Object motion');
  await expect(sheet(page).getByRole('combobox', { name: 'Object' })).toHaveValue('1');
  await expect(sheet(page)).toContainText('Play to record');
  const period = Math.sqrt((2 * Math.PI * wavelength) / G);
  await page.evaluate(() => ocean.step(5.05));
  await expect(sheet(page)).toContainText('5 s recorded');
  const motion = await exported(page);
  expect(motion.header).toBe('time (s),barge heave (m),barge draft (m),barge roll (°),barge pitch (°)');
  expectEven(motion.column(0), 0.05);
  for (const [time, heave, keel, roll] of motion.rows) {
    const phase = (2 * Math.PI * time) / period;
    expectNear(heave, amplitude * Math.cos(phase), 0.02, 'heave');
    expectNear(keel, draft, 0.01, 'draft');
    // Just after a crest has passed toward +X, the water is higher to starboard.
    expectNear(roll, (-360 * amplitude * Math.sin(phase)) / wavelength, 0.3, 'roll');
  }
  const [x, y, z, w] = (await page.evaluate(() => ocean.getObjects()))[1].rotation;
  expectNear(
    motion.rows.at(-1)[4],
    (Math.asin(2 * (w * x - y * z)) * 180) / Math.PI,
    1e-3,
    'pitch is the rise of the bow',
  );
  await expectAccessible(page, '#drawer');
});

const SLOOP = sceneWith(
  { system: 'none' },
  { objects: [{ id: 'sloop', shape: { type: 'sailboat' } }], wind: { speed: 6, direction: 270 } },
);

test("the keys work a sloop's sheet", async ({ page }) => {
  await openPage(page, 'index.html', { scene: SLOOP });
  await page.getByRole('button', { name: 'Drive', exact: true }).click();
  const [slider, automatic] = [page.getByRole('slider', { name: 'Sheet' }), page.getByLabel('Auto', { exact: true })];
  await expect(automatic).toBeChecked();
  await page.keyboard.down('e');
  await expect(slider).toHaveValue('1');
  await page.keyboard.up('e');
  await expect(automatic).not.toBeChecked();
  await slider.fill('0.25');
  const held = () => page.evaluate(async () => ocean.step(1 / 60).then(() => ocean.snapshot()));
  await expect.poll(async () => JSON.stringify(await held())).toContain('"sheet":0.25');
  await page.keyboard.press('Escape');
  await expect(slider).toBeHidden();
});

test('the tank tows a sloop', async ({ page }) => {
  await openPage(page, 'index.html', { scene: SLOOP });
  await openTool(page, 'Hydrostatics');
  await press(page, 'Measure resistance');
  await expect(sheet(page)).toContainText('by the stern', UNTIL_DONE);
  const towed = await exported(page, 'Export resistance');
  expect(towed.header).toBe('speed (m/s),Froude number,resistance (N),trim (°),rise (m)');
  const coefficient = (froude) => {
    const [speed, , resistance] = towed.rows.find((row) => row[1] > froude);
    return resistance / speed ** 2;
  };
  expect(coefficient(0.45) / coefficient(0.2), 'its own waves hold it back at its hull speed').toBeGreaterThan(2);
});

test('the tank sails a sloop', async ({ page }) => {
  await openPage(page, 'index.html', { scene: SLOOP });
  await openTool(page, 'Hydrostatics');
  await press(page, 'Measure polar');
  await expect(sheet(page)).toContainText('It is fastest', UNTIL_DONE);
  const { rows } = await exported(page, 'Export polar');
  const [bestFor, hullSpeed] = [(column) => rows.toSorted((a, b) => b[column] - a[column])[0], 0.4 * Math.sqrt(G * 8)];
  expectNear(bestFor(1)[0], 90, 30, 'a reach is fastest');
  expectNear(bestFor(1)[1], hullSpeed, 0.2 * hullSpeed, 'near its hull speed');
  expectNear(bestFor(2)[0], 45, 10, 'the best angle to windward');
  await expectAccessible(page, '#drawer');
});

test("rays over the scene's own beach obey Snell's law", async ({ page }) => {
  const heights = Array.from({ length: 41 * 41 }, (_, index) => (index % 41) - 36);
  const terrain = { type: 'grid', origin: [-200, -200], cell: 10, columns: 41, heights };
  const waves = { system: 'legacy', waves: [{ wavelength: (G * 25) / (2 * Math.PI), amplitude: 0.1, direction: 300 }] };
  await openPage(page, 'index.html', {
    scene: sceneWith(waves, { terrain, zones: [{ area: [-200, -200, 200, 200] }] }),
  });
  await openTool(page, 'Wave rays');
  await expect(sheet(page).getByRole('status')).toContainText('rays cross the water');
  await expect(page.locator('#overlay .rays')).toHaveAttribute('d', /^M/);

  const { rows } = await exported(page);
  const ray = rows.filter(([number]) => number === 30);
  const at = ray.findIndex(([, x]) => x > 140);
  const [[, x0, z0], [, x1, z1]] = [ray[at - 1], ray[at]];
  const depth = 16 - (x0 + x1) / 20;
  let k = 1;
  for (let round = 0; round < 200; round++) k = (k + ((2 * Math.PI) / 5) ** 2 / G / Math.tanh(k * depth)) / 2;
  const snell = Math.asin((0.5 * ((2 * Math.PI) / 5) ** 2) / G / k);
  expectNear(Math.atan2(z1 - z0, x1 - x0), snell, 0.005, `at a depth of ${depth} m`);
  await expectAccessible(page, '#drawer');

  await page.keyboard.press('Escape');
  await expect(page.locator('#overlay .rays')).toHaveCount(0);
});
