// Calls that are mistaken, tiny or very long, and links that are small and expensive.
import { faultFile } from '../support/faults.js';
import { boxStl } from '../support/meshes.js';
import { openSea } from '../support/scenes.js';
import { expect, library, sceneOf, test } from '../support/test.js';

test('what JSON would turn into an empty scene is refused, and the slip is named', async ({ page, openOcean }) => {
  await openOcean(openSea());
  const messages = await page.evaluate(async () => {
    const { createOcean, encodeScene, checkScene, OceanError } = spindrift;
    const canvas = document.createElement('canvas');
    const refusal = (call) =>
      call().then(
        () => 'accepted',
        (error) =>
          error instanceof OceanError && error.code === 'invalid-argument' ? error.message : `other: ${error}`,
      );
    const takers = [
      (value) => ocean.setScene(value),
      (value) => ocean.set('/sky', value),
      (value) => ocean.set('/water', [{ waves: value }]),
      (value) => createOcean(canvas, { scene: value }),
      (value) => createOcean(canvas, value),
      encodeScene,
      checkScene,
    ];
    const values = [Promise.resolve({}), new Response('{}'), new File(['{}'], 'sea.json'), new Map()];
    const options = [
      () => createOcean(canvas, { water: [{}] }),
      () => createOcean(canvas, 'storm'),
      () => createOcean(canvas, { qualty: 'low' }),
      () => ocean.setScene({}, { baseURL: '/' }),
      () => ocean.screenshot({ size: 9 }),
      () => ocean.drive('boat', { throtle: 1 }),
      () => ocean.restore(ocean.checkpoint(), { reset: true }),
    ];
    return {
      values: await Promise.all(values.map((value) => Promise.all(takers.map((take) => refusal(() => take(value)))))),
      options: await Promise.all(options.map(refusal)),
    };
  });
  const slips = [
    /^Expected.*a Promise.*await/,
    /^Expected.*response\.text/,
    /^Expected.*importFile/,
    /^Expected.*a Map/,
  ];
  expect(messages.values).toEqual(slips.map((slip) => Array(7).fill(expect.stringMatching(slip))));
  const hints = [
    '{ scene }',
    '{ scene }',
    'mean "quality"',
    'mean "baseUrl"',
    'width, height',
    'mean "throttle"',
    'restart',
  ];
  expect(messages.options).toEqual(hints.map((hint) => expect.stringContaining(hint)));
  expect(await sceneOf(page)).toEqual(openSea());
});

test('step carries its remainder, and a long one can be cancelled', async ({ page, openOcean }) => {
  await openOcean({});
  const [times, code, reached, later] = await page.evaluate(async () => {
    const times = [];
    for (const rate of [144, 50, 24]) {
      await ocean.restart();
      for (let call = 0; call < rate; call++) await ocean.step(1 / rate);
      times.push(ocean.time);
    }
    const long = ocean.step(1e7).catch(({ code }) => code);
    await new Promise((resolve) => ocean.addEventListener('advance', resolve));
    ocean.cancel();
    const [code, reached] = [await long, ocean.time];
    await ocean.step(1);
    return [times, code, reached, ocean.time];
  });
  expect(times).toEqual([1, 1, 1]);
  expect([code, reached < 3, later]).toEqual(['cancelled', true, reached + 1]);
});

test('a new scene replaces one whose file hangs, and waits for one whose file comes', async ({ page, openOcean }) => {
  await page.route(/hung\.stl|storm\.json/, () => {});
  await page.route('**/box.stl', (route) => route.fulfill({ body: boxStl([0, 0, 0], [1, 1, 1]) }));
  await openOcean({});
  const outcomes = await page.evaluate(() => {
    const withMesh = (url) => ({ objects: [{ shape: { type: 'mesh', asset: 'a' } }], assets: { a: { url } } });
    const calls = ['storm', withMesh('hung.stl'), withMesh('box.stl'), { title: 'Last' }].map((scene) =>
      ocean.setScene(scene),
    );
    return Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  });
  expect(outcomes).toEqual(['cancelled', 'cancelled', undefined, undefined]);
  expect(await sceneOf(page)).toEqual({ title: 'Last' });
});

test("a new scene replaces a file for which the importer's own code hangs", async ({ page, openOcean }) => {
  await page.route('**/assets/importer-*.js', () => {});
  await openOcean({});
  const outcomes = await page.evaluate(() => {
    const withMesh = { objects: [{ shape: { type: 'mesh', asset: 'a' } }], assets: { a: { url: 'box.stl' } } };
    const calls = [
      ocean.importFile(new File([''], 'box.stl')),
      ocean.setScene(withMesh),
      ocean.setScene({ title: 'Last' }),
    ];
    return Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  });
  expect(outcomes).toEqual(['cancelled', 'cancelled', undefined]);
});

test('a short link of a thousand compounds opens, and one of 15 million heights is refused', async ({
  page,
  openOcean,
}) => {
  await openOcean({});
  await page.evaluate(async (link) => ocean.setScene(await spindrift.decodeScene(link)), faultFile('freeze-link.txt'));
  expect((await sceneOf(page)).objects).toHaveLength(1000);
  const refused = (await library()).decodeScene(faultFile('big-grid-link.txt'));
  await expect(refused).rejects.toMatchObject({ code: 'limit', message: expect.stringContaining('8 MB') });
});

test('many open shapes are built with progress, and can be cancelled', async ({ page, openOcean }) => {
  await openOcean({});
  const [code, heard] = await page.evaluate(async () => {
    const wall = (size, position) => ({ shape: { size }, position });
    const sides = [-1, 1].flatMap((side) => [wall([0.02, 1, 2], [side, 0, 0]), wall([2, 1, 0.02], [0, 0, side])]);
    const tub = (_, at) => ({
      shape: { type: 'compound', parts: [...sides, wall([2, 0.02 + at / 1e4, 2], [0, -0.5, 0])] },
    });
    const heard = [];
    ocean.addEventListener('progress', ({ detail }) => heard.push(detail) === 1 && ocean.cancel());
    return [await ocean.setScene({ objects: Array.from({ length: 500 }, tub) }).catch(({ code }) => code), heard];
  });
  expect(code).toBe('cancelled');
  expect(heard).toMatchObject([{ task: 'import', id: 'shapes' }, { cancelled: true }]);
  expect(await sceneOf(page)).toEqual({});
});

test('too many different hollow shapes are refused before any is built', async () => {
  const tub = (_, x) => ({ shape: { type: 'compound', parts: [{}, {}, { position: [x, 0, 0] }] } });
  const refused = (await library()).checkScene({ objects: Array.from({ length: 513 }, tub) });
  await expect(refused).rejects.toMatchObject({ code: 'limit', path: '/objects/512/shape' });
});
