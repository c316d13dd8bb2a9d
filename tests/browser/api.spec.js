import { picture } from '../support/picture.js';
import { BEAUFORT, everything, islandHeight, openSea } from '../support/scenes.js';
import { expect, passFrames, sceneOf, test } from '../support/test.js';

test('a scene with everything in it draws at each quality, and answers queries', async ({ page, openOcean }) => {
  await openOcean(everything());
  await page.evaluate(() => ocean.step(4));

  const query = () =>
    Promise.all([
      ocean.sampleWater([
        [-120, 0],
        [-35, 0],
        [0, 0],
      ]),
      ocean.getObjects(),
    ]);
  const [water, objects] = await page.evaluate(query);
  const [sea, pond, land] = water;
  expect(sea).toMatchObject({ water: 'sea', time: expect.closeTo(4, 6), depth: expect.closeTo(12, 0) });
  expect(Math.hypot(...sea.normal)).toBeCloseTo(1, 3);
  expect(pond).toMatchObject({ water: 'pond', height: expect.closeTo(9, 0) });
  expect(land).toMatchObject({ water: null, depth: 0 });

  const [crate, ingot] = objects;
  expect([crate.id, ingot.id]).toEqual(['crate', 'ingot']);
  expect(Math.abs(crate.position[1])).toBeLessThan(1.5);
  expect(ingot.position[1]).toBeLessThan(-5);
  expect(ingot.submergedVolume).toBeCloseTo(1, 2);

  const [ground] = await page.evaluate(() => ocean.sampleTerrain([[-40, 0]]));
  expect(ground.height).toBeCloseTo(islandHeight(-40, 0), 2);
  expect(ground.normal[0]).toBeLessThan(-0.1);

  for (const quality of ['low', 'medium', 'high', 'ultra']) {
    await page.evaluate((level) => Object.assign(ocean, { quality: level }).render(), quality);
    const shot = await picture(page);
    expect(shot, quality).toMatchObject({ type: 'image/png', width: 160, height: 90 });
    expect(shot.colours, quality).toBeGreaterThan(500);
  }
  expect(await page.evaluate(query), 'quality never changes the physics').toEqual([water, objects]);

  const stats = await page.evaluate(() => ocean.stats());
  for (const figure of [stats.frameMs, stats.gpuBytes, stats.tiles.drawn, stats.tiles.culled, stats.triangles]) {
    expect(figure).toBeGreaterThan(0);
  }
});

test('edits and time', async ({ page, openOcean }) => {
  await openOcean(JSON.stringify({ time: 2, water: [{ type: 'OCEAN', level: 0.1 + 0.2 }] }));
  const time = () => page.evaluate(() => ocean.time);
  const authored = { time: 2, water: [{ type: 'ocean', level: 0.1 + 0.2 }] };
  expect(await sceneOf(page)).toEqual(authored);

  await test.step('step runs the nearest whole number of steps', async () => {
    await page.evaluate(() => ocean.step(1.004));
    expect(await time()).toBeCloseTo(3, 9);
  });

  await test.step('set makes missing parents, changes the picture and restarts nothing', async () => {
    const before = await picture(page);
    const changed = await page.evaluate(async (pointer) => {
      const paths = [];
      ocean.addEventListener('change', ({ detail }) => paths.push(detail.path));
      await ocean.set(pointer, 7);
      return paths;
    }, BEAUFORT);
    expect(changed).toEqual([BEAUFORT]);
    expect((await sceneOf(page)).water[0].waves).toEqual({ sea: [{ beaufort: 7 }] });
    expect(await time()).toBeCloseTo(3, 9);
    expect((await picture(page)).hash).not.toBe(before.hash);

    await page.evaluate(() => ocean.set('/water/0/waves', undefined));
    expect(await sceneOf(page)).toEqual(authored);
    expect((await picture(page)).hash).toBe(before.hash);
  });

  await test.step('calls take effect in order without being awaited', async () => {
    const times = await page.evaluate(async () => {
      const sample = async () => (await ocean.sampleWater([[0, 0]]))[0].time;
      ocean.set('/time', 100);
      const first = sample();
      ocean.step(2);
      const second = sample();
      ocean.setScene({ time: 7, water: [{}] });
      return Promise.all([first, second, sample()]);
    });
    expect(times).toEqual([100, 102, 7].map((seconds) => expect.closeTo(seconds, 6)));
  });

  await test.step('time runs while playing, and the scene stays as written', async () => {
    await page.evaluate(() => ocean.play());
    await expect.poll(time).toBeGreaterThan(7.1);
    await page.evaluate(() => ocean.pause());
    const paused = await time();
    await passFrames(page);
    expect(await time()).toBe(paused);
    expect(await sceneOf(page)).toEqual({ time: 7, water: [{}] });
  });
});

test('a refusal names its place and cause, and leaves everything as it was', async ({ page, openOcean }) => {
  await openOcean(openSea());
  const before = await picture(page);
  const refusals = await page.evaluate(async (beaufort) => {
    const loop = {};
    loop.self = loop;
    const calls = {
      range: () => ocean.set(beaufort, 13),
      notANumber: () => ocean.setScene({ water: [{ level: Number.NaN }] }),
      misspelt: () => ocean.setScene({ water: [{ levle: 1 }] }),
      notJson: () => ocean.setScene('{ "water": ['),
      loop: () => ocean.setScene(loop),
      preset: () => ocean.setScene('atlantis'),
      tooMany: () => ocean.set('/water', new Array(65).fill({})),
      link: () => spindrift.decodeScene('1.abc.def'),
      point: () => ocean.sampleWater([[0, 0], [1]]),
      seconds: () => ocean.step(-1),
      file: () => ocean.importFile('buoy.txt'),
    };
    const results = {};
    for (const [name, call] of Object.entries(calls)) {
      const error = await call().catch((thrown) => thrown);
      results[name] = error instanceof spindrift.OceanError ? [error.code, error.path, error.message] : String(error);
    }
    return results;
  }, BEAUFORT);

  const saying = expect.stringContaining;
  expect(refusals).toEqual({
    range: ['invalid-scene', BEAUFORT, saying('12')],
    notANumber: ['invalid-scene', '/water/0/level', saying('NaN')],
    misspelt: ['invalid-scene', '/water/0/levle', saying('"level"')],
    notJson: ['invalid-scene', '/water/0', saying('JSON')],
    loop: ['invalid-scene', '', saying('circular')],
    preset: ['invalid-scene', undefined, saying('open-sea')],
    tooMany: ['limit', '/water', saying('64')],
    link: ['damaged-link', undefined, saying('damaged')],
    point: ['invalid-argument', undefined, saying('Point 1')],
    seconds: ['invalid-argument', undefined, saying('-1')],
    file: ['invalid-argument', undefined, saying('File')],
  });
  expect(await sceneOf(page)).toEqual(openSea());
  expect((await picture(page)).hash).toBe(before.hash);
});

test('destroy ends work in progress and frees the canvas for another ocean', async ({ page, openOcean }) => {
  await openOcean(openSea(), { paused: false });
  const outcome = await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const sampling = ocean.sampleWater([[0, 0]]);
    const stepping = ocean.step(3600);
    await new Promise((resolve) => setTimeout(resolve));
    ocean.destroy();
    ocean.destroy();
    await Promise.allSettled([sampling]);
    const codes = await Promise.all([stepping, ocean.render()].map((call) => call.catch(({ code }) => code)));
    const leftOver = [canvas.style.cssText, canvas.hasAttribute('tabindex')];
    window.ocean = await spindrift.createOcean(canvas, { scene: 'open-sea', paused: true, quality: 'low' });
    return { codes, leftOver };
  });
  expect(outcome).toEqual({ codes: ['destroyed', 'destroyed'], leftOver: ['', false] });
  expect((await picture(page)).colours).toBeGreaterThan(500);
});
