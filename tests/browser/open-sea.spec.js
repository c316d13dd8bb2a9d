// The smaller engine for open sea, and the move from it to the whole one.
import { readdirSync, readFileSync } from 'node:fs';
import { openSea } from '../support/scenes.js';
import { expect, openPage, test } from '../support/test.js';

const [SMALL, WHOLE] = ['spindrift-sea.wasm', 'spindrift.wasm'];
const CRATE = { id: 'crate', position: [0, 1, 0] };
const figure = (attributes) => `<spindrift-ocean quality="low" paused ${attributes}></spindrift-ocean>`;

function watchEngines(page) {
  const fetched = [];
  page.on('request', (request) => {
    const name = request.url().split('/').at(-1);
    if ([SMALL, WHOLE].includes(name)) fetched.push(name);
  });
  return fetched;
}

const awaitFigure = (page) =>
  page.evaluate(async () => {
    window.ocean = await document.querySelector('spindrift-ocean').ready;
  });

test('both engines give open sea the same water and the same picture', async ({ page, openOcean }) => {
  const pond = {
    type: 'lake',
    level: 1,
    depth: 2,
    outline: [
      [-9, -9],
      [9, -9],
      [9, 9],
      [-9, 9],
    ],
  };
  const scene = {
    version: 2,
    time: 3,
    camera: { position: [0, 7, 24], target: [0, 0, 0] },
    wind: { speed: 14 },
    sky: { rain: 0.5 },
    water: [{ waves: { system: 'fft', sea: [{ beaufort: 7 }] } }, pond],
    disturbances: [{ type: 'drop', position: [2, 0], time: 2 }],
    keyframes: {
      numbers: [
        {
          target: '/water/0/level',
          keys: [
            { time: 0, value: -2 },
            { time: 9, value: -1 },
          ],
        },
      ],
    },
  };
  const observe = () =>
    page.evaluate(async () => {
      await ocean.disturb({ type: 'drop', position: [-2, 1] });
      await ocean.step(0.5);
      await ocean.select({ kind: 'water', id: 'lake' });
      const png = await ocean.screenshot({ width: 64, height: 36 });
      const points = [
        [0, 0],
        [40, 3],
      ];
      const answers = [ocean.sampleWater(points), ocean.sampleTerrain(points), ocean.getObjects(), ocean.getPose('x')];
      const [picture, state] = [[...new Uint8Array(await png.arrayBuffer())], await ocean.snapshot()];
      return { picture, state, answers: await Promise.all(answers), mesh: ocean.describeMesh('x') };
    });
  const fetched = watchEngines(page);
  await openPage(page, 'embed.html', { scene });
  const bySmall = await observe();
  expect(fetched).toEqual([SMALL]);
  await openOcean(scene);
  expect(bySmall).toEqual(await observe());
  expect(fetched).toEqual([SMALL, WHOLE]);
});

test('an embed of each preset, by name or by link, asks for the one engine that it needs', async ({ page }) => {
  const folder = new URL('../../scenes/', import.meta.url);
  const { encodeScene } = await import('../../dist/spindrift-ocean.js');
  await page.route('**/*.wasm', () => {});
  for (const file of readdirSync(folder)) {
    const text = readFileSync(new URL(file, folder), 'utf8');
    const { terrain, objects } = JSON.parse(text);
    for (const address of [`?preset=${file.replace('.json', '')}`, `?${file}#s=${await encodeScene(text)}`]) {
      const asked = page.waitForRequest(/\.wasm$/);
      await page.goto(`embed.html${address}`, { waitUntil: 'commit' });
      expect((await asked).url().split('/').at(-1), address).toBe(terrain || objects ? WHOLE : SMALL);
    }
  }
});

test('the first object brings the whole engine, and the sea goes on as it was', async ({ page, host }) => {
  const fetched = watchEngines(page);
  await host(figure('preset="open-sea"'));
  await awaitFigure(page);
  const found = await page.evaluate(async (crate) => {
    const state = async () => [ocean.time, ocean.getCamera(), ocean.selected, await ocean.sampleWater([[201, 0]])];
    await ocean.disturb({ type: 'drop', position: [200, 0], height: 1 });
    await ocean.step(0.5);
    await ocean.select({ kind: 'water', id: ocean.resolved.idOf('water', 0) });
    ocean.moveCamera({ position: [5, 9, 30], target: [0, 0, 0], fov: 40 });
    const [kept, before] = [ocean.checkpoint(), await state()];
    const [early] = await Promise.all([
      state(),
      ocean.set('/objects', [{ ...crate, fixed: true, position: [0, 50, 0] }]),
    ]);
    const [after, { length }] = [await state(), await ocean.getObjects()];
    await ocean.restore(kept);
    return { before, early, after, length, restored: ocean.getScene().objects };
  }, CRATE);
  expect(found).toEqual({ before: found.before, early: found.before, after: found.before, length: 1 });
  expect(fetched).toEqual([SMALL, WHOLE]);
  const colours = await page.evaluate(async () => {
    const bitmap = await createImageBitmap(await ocean.screenshot({ width: 16, height: 16 }));
    const context = new OffscreenCanvas(16, 16).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, 16, 16).data.buffer)).size;
  });
  expect(colours).toBeGreaterThan(20);
});

test('the button to the playground needs no more engine than the figure has', async ({ page, host }) => {
  const fetched = watchEngines(page);
  await host(figure('preset="open-sea" controls'));
  await awaitFigure(page);
  const opened = page.evaluate(() => new Promise((resolve) => Object.assign(window, { open: resolve })).then(String));
  await page.getByRole('button', { name: 'Open in the playground' }).click();
  expect([await opened, fetched]).toEqual([expect.stringContaining('#s=1.'), [SMALL]]);
});

const BEYOND = {
  'a new scene': async () => {
    await ocean.setScene({ terrain: { columns: 2, cell: 9, heights: [3, 3, 3, 3] } });
    return (await ocean.sampleTerrain([[4, 4]]))[0].height === 3;
  },
  'a solitary wave': async () => {
    await ocean.disturb({ type: 'solitary', height: 9 });
    return (await ocean.sampleWater([[0, 0]]))[0].height > 7;
  },
  'a graph': async () => {
    const nodes = [
      { id: 'thread', type: 'threadId' },
      { id: 'out', type: 'output', inputs: { ids: { from: 'thread' } } },
    ];
    return (await ocean.runGraph({ nodes }, { threads: 3 })).ids.join() === '0,1,2';
  },
  'a file': async () => {
    await ocean.importFile(new File(['{ "objects": [{}] }'], 'crate.json'));
    return (await ocean.getObjects()).length === 1;
  },
  "another ocean's checkpoint": async () => {
    const { createOcean } = await import('./spindrift-ocean.js');
    const other = await createOcean(document.createElement('canvas'), { scene: { objects: [{}] }, paused: true });
    await ocean.restore(other.checkpoint());
    return (await ocean.getObjects()).length === 1;
  },
};
for (const [name, call] of Object.entries(BEYOND)) {
  test(`${name} that is more than open sea works in an embed of that`, async ({ page }) => {
    await openPage(page, 'embed.html', { scene: openSea(2) });
    expect(await page.evaluate(call)).toBe(true);
  });
}

test('if the whole engine cannot be had the call is refused, and a later one gets it', async ({ page, problems }) => {
  await openPage(page, 'embed.html', { scene: openSea() });
  const add = () => page.evaluate((crate) => ocean.set('/objects', [crate]).catch(({ code }) => code), CRATE);
  await page.route(`**/${WHOLE}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
  expect(await add()).toBe('load-failed');
  expect(await page.evaluate(async () => (await ocean.sampleWater([[0, 0]]))[0].water)).toBe('sea');
  expect(await add()).toBeUndefined();
  expect(problems.splice(0)).toEqual([expect.stringContaining('404')]);
});

test('each engine outlives the loss of its device', async ({ page }) => {
  await page.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      window.device = await requestDevice.call(this, descriptor);
      return window.device;
    };
  });
  await openPage(page, 'embed.html', { scene: openSea() });
  const counts = await page.evaluate(async (crate) => {
    const afterLoss = async () => {
      const recovered = new Promise((resolve) => ocean.addEventListener('recover', resolve));
      window.device.destroy();
      await recovered;
      return (await ocean.getObjects()).length + (await ocean.sampleWater([[0, 0]])).length;
    };
    const before = await afterLoss();
    await ocean.set('/objects', [crate]);
    return [before, await afterLoss()];
  }, CRATE);
  expect(counts).toEqual([1, 2]);
});

test('a figure takes the whole engine if it only looks like open sea, or if its site lacks the smaller', async ({
  page,
  host,
  problems,
}) => {
  await host(figure(`scene='{ "\\u006fbjects": [{}] }'`));
  await awaitFigure(page);
  expect(await page.evaluate(async () => (await ocean.getObjects()).length)).toBe(1);

  await page.route(`**/${SMALL}`, (route) => route.fulfill({ status: 404 }));
  await host(figure('preset="open-sea"'));
  await awaitFigure(page);
  expect(problems.splice(0)).toEqual([expect.stringContaining('404')]);
});
