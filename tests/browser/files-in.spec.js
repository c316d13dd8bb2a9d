// What the playground shows of a dropped file, how it is corrected, and how long reading is kept off the page's thread.
import { mkdirSync, writeFileSync } from 'node:fs';
import { expectAccessible } from '../support/axe.js';
import { madeUpBuoy, measureHs } from '../support/buoys.js';
import { base64, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { dropFiles, expect, openPage, sceneOf, test } from '../support/test.js';

const CALM = { water: [{ waves: { system: 'none' } }] };
const seaOf = async (page) => (await sceneOf(page)).water[0].waves.sea[0];

async function enter(page, label, value) {
  await page.locator('#drawer').getByLabel(label).fill(String(value));
  await page.keyboard.press('Enter');
}

/** The canvas is not what is tested here, and a large one is slow. */
async function openPlayground(page, scene) {
  await page.setViewportSize({ width: 400, height: 500 });
  await openPage(page, 'index.html', { scene });
  await page.locator('main > canvas').evaluate(({ style }) => Object.assign(style, { width: '64px', height: '48px' }));
  return page.locator('#drawer');
}

test('a spectrum shows its records or its columns, to pick others', async ({ page }) => {
  const drawer = await openPlayground(page, CALM);

  await test.step('a buoy', async () => {
    await dropFiles(page, [madeUpBuoy]);
    const [timeline, status] = [drawer.getByRole('slider', { name: 'Record' }), drawer.getByRole('status')];
    await expect(timeline).toHaveAttribute('aria-valuetext', /01:40 UTC: Hs 2\.53 m/);
    await expectAccessible(page, '#drawer');
    await timeline.click({ position: { x: 20, y: 20 } });
    await expect(status).toContainText('00:40 UTC');
    expect(Math.max(...(await seaOf(page)).densities)).toBe(1.5);
    await page.keyboard.press('ArrowRight');
    await expect(status).toContainText('01:40 UTC');
    expect((await sceneOf(page)).water).toMatchObject([
      { waves: { sea: [{ densities: expect.arrayContaining([6]) }] } },
    ]);
  });

  await test.step('the timeline follows undo', async () => {
    await page.keyboard.press('Control+z');
    await expect(drawer.getByRole('slider')).toHaveAttribute('aria-valuetext', /00:40 UTC/);
  });

  await test.step('a spreadsheet', async () => {
    await dropFiles(page, [{ name: 'typed.csv', bytes: 'Our sea\r\n<b>period</b>;density\r\n10;2,5\r\n5;4\r\n' }]);
    await expect(drawer.getByLabel('Bands are by')).toHaveValue('s');
    expect(await seaOf(page)).toEqual({ frequencies: [0.1, 0.2], densities: [2.5, 4] });
    await expect(drawer).toContainText('Read "<b>period</b>" as period');
    await expectAccessible(page, '#drawer');
    await drawer.getByLabel('Band column').selectOption('density');
    await expect.poll(() => seaOf(page)).toEqual({ frequencies: [0.25, 0.4], densities: [5, 10] });
    await drawer.getByLabel('Density is in').selectOption('s');
    await expect.poll(() => seaOf(page)).toEqual({ frequencies: [0.25, 0.4], densities: [80, 62.5] });
  });

  await test.step('a fault names its line and changes nothing', async () => {
    await dropFiles(page, [{ name: 'bad.csv', bytes: 'f,S\n0.1,1\n0.2,lots\n' }]);
    await expect(page.locator('#notice')).toContainText('line 3');
    expect((await seaOf(page)).densities).toEqual([80, 62.5]);
  });
});

test('a series plays as keyframes, and its picker comes back', async ({ page }) => {
  const drawer = await openPlayground(page, CALM);
  const [status, press] = [
    drawer.getByRole('status'),
    (name) => page.getByRole('button', { name, exact: true }).click(),
  ];
  const tracks = async () => (await sceneOf(page)).keyframes?.numbers;
  const rows = ['00:00,A,1,6,340', '06:00,A,4,10,20', '12:00,A,2,8,60', '00:00,B,3,9,90', '06:00,B,5,11,90'];
  const series = { name: 'storm.csv', bytes: ['time,station,Hs,Tp,Dp', ...rows].join('\n2024-03-01 ') };

  await test.step('it opens on its newest record', async () => {
    await dropFiles(page, [series]);
    await expect(status).toContainText('2024-03-01 12:00 UTC');
    expect(await seaOf(page)).toEqual({ height: 2, period: 8, direction: 60 });
    await expectAccessible(page, '#drawer');
  });

  await test.step('the water follows the keys, and turns the short way', async () => {
    await drawer.getByLabel('Plays in').fill('60');
    await press('Play as keyframes');
    await expect(status).toContainText('in 60 s');
    const values = (await tracks()).map(({ keys }) => keys.map(({ time, value }) => `${value} at ${time}`).join());
    expect(values).toEqual(['1 at 0,4 at 30,2 at 60', '6 at 0,10 at 30,8 at 60', '340 at 0,380 at 30,420 at 60']);
    for (const [time, height] of Object.entries({ 0: 1, 30: 4 })) {
      await page.evaluate((time) => ocean.pause() ?? ocean.seek(time), Number(time));
      expect(Math.abs((await measureHs(page)) / height - 1)).toBeLessThan(0.05);
    }
  });

  await test.step('a pick removes them, and one undo brings them back', async () => {
    await press('Highest');
    await expect(status).toContainText('06:00 UTC');
    expect([await seaOf(page), await tracks()]).toEqual([{ height: 4, period: 10, direction: 20 }, undefined]);
    await page.keyboard.press('Control+z');
    await expect(status).toContainText('in 60 s');
    await page.keyboard.press('Control+z');
    await expect(status).toContainText('12:00 UTC');
    expect(await tracks()).toBeUndefined();
  });

  await test.step('the File menu opens it again, for another station', async () => {
    await drawer.getByRole('button', { name: 'Close' }).click();
    await press('File');
    await press('Wave records…');
    await drawer.getByLabel('Station').selectOption('B');
    await expect.poll(() => seaOf(page)).toEqual({ height: 5, period: 11, direction: 90 });
  });

  await test.step('a new file removes the old tracks', async () => {
    await press('Play as keyframes');
    await expect.poll(tracks).toHaveLength(3);
    await dropFiles(page, [{ name: 'one.csv', bytes: 'Hs,Tp\n1,7' }]);
    await expect(drawer).toContainText('Removed the keyframes');
    expect([await seaOf(page), await tracks()]).toEqual([{ height: 1, period: 7 }, undefined]);
  });
});

test('a mesh and a heightmap are corrected in place', async ({ page, context }, testInfo) => {
  const drawer = await openPlayground(page, CALM);
  const status = drawer.getByRole('status');
  const middle = () =>
    page.evaluate(() => {
      const [least, greatest] = ocean.describeMesh('hull').bounds;
      return ocean.getScene().objects[0].position.map((at, axis) => at + (least[axis] + greatest[axis]) / 2);
    });

  await test.step('a mesh that lies off its origin', async () => {
    await dropFiles(page, [{ name: 'hull.stl', bytes: boxStl([9000, 7000, 0], [4000, 2000, 1000]) }]);
    await expect(status).toHaveText('hull is 4 m long, 2 m wide and 1 m high.');
    await expectAccessible(page, '#drawer');
    const before = await middle();
    await drawer.getByLabel('Axis that points up').selectOption('y');
    await expect(status).toHaveText('hull is 4 m long, 1 m wide and 2 m high.');
    // Pine floats with 500/1025 of its height under.
    const risen = [before[0], 2 * (0.5 - 500 / 1025), before[2]];
    expect(await middle()).toEqual(risen.map((at) => expect.closeTo(at, 2)));
    await enter(page, 'Longest side', 6);
    await expect(status).toHaveText('hull is 6 m long, 1.5 m wide and 3 m high.');
    await drawer.getByLabel('Units of the file').selectOption('cm');
    await expect(status).toHaveText('hull is 40 m long, 10 m wide and 20 m high.');
    await drawer.getByLabel('Units of the file').selectOption('m');
    await expect(page.locator('#notice')).toContainText('4000 m long');
    await expect(drawer.getByLabel('Units of the file')).toHaveValue('cm');
    const { objects, assets } = await sceneOf(page);
    expect([objects.length, Object.keys(assets)]).toEqual([1, ['hull.stl']]);
  });

  await test.step('a folder', async () => {
    const folder = testInfo.outputPath('red');
    mkdirSync(`${folder}/materials`, { recursive: true });
    writeFileSync(`${folder}/red.obj`, boxObj([4, 1, 2]));
    writeFileSync(`${folder}/materials/paint.mtl`, RED_PAINT);
    writeFileSync(`${folder}/.DS_Store`, 'junk');
    const browser = await context.newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await browser.send('Input.dispatchDragEvent', { type, x: 200, y: 120, data });
    }
    await expect(drawer.getByRole('heading', { name: 'Opened 2 files' })).toBeVisible();
    expect(Object.keys((await sceneOf(page)).assets)).toContain('red.obj/paint.mtl');
    await page.evaluate(() => ocean.set('/objects', []));
    await expect(drawer).toBeHidden();
  });

  await test.step('a heightmap', async () => {
    const hill = [{ name: 'hill.asc', bytes: 'ncols 3\nnrows 2\ncellsize 10\n10 20 30\n10 20 30\n' }];
    const before = await sceneOf(page);
    await dropFiles(page, hill);
    await expect(status).toContainText('The land');
    await page.keyboard.press('Control+z');
    await expect.poll(() => sceneOf(page), 'the land, the level and the camera are one step').toEqual(before);
    await dropFiles(page, hill);
    await expect(status).toHaveText('The land is 20 by 10 m, and lies between 10.0 and 30.0 m.');
    await expectAccessible(page, '#drawer');
    await enter(page, 'West to east', 100);
    await expect(drawer.getByLabel('Cell')).toHaveValue('50');
    await enter(page, 'Water level', 12);
    await enter(page, 'Height scale', 2);
    await expect(status).toHaveText('The land is 100 by 50 m, and lies between 20.0 and 60.0 m.');
    const { terrain, water } = await sceneOf(page);
    expect([terrain, water[0].level]).toEqual([
      { type: 'heightmap', asset: 'hill.asc', cell: 50, heightScale: 2, reading: 2 },
      24,
    ]);
  });
});

const BOX = boxStl([0, 0, 0], [4, 2, 1]);
const OFF_SCREEN = { body: '<canvas hidden></canvas>' };

test('files are read in a worker, with progress, and can be cancelled', async ({ page, openOcean }) => {
  await openOcean(CALM, OFF_SCREEN);
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const attempt = (what, cancelsAt) =>
    page.evaluate(
      async ([what, cancelsAt, text, data]) => {
        const reports = [];
        const hear = ({ detail }) => {
          reports.push(detail);
          if (detail.done === cancelsAt && !detail.cancelled) ocean.cancel();
        };
        ocean.addEventListener('progress', hear);
        const scene = { assets: { box: { data } }, objects: [{ shape: { type: 'mesh', asset: 'box' } }] };
        const call = what === 'file' ? ocean.importFile(new File([text], 'box.stl')) : ocean.setScene(scene);
        const code = await call.then(() => 'done').catch(({ code }) => code);
        ocean.removeEventListener('progress', hear);
        return { code, reports };
      },
      [what, cancelsAt, BOX, base64(BOX)],
    );

  for (const what of ['file', 'scene']) {
    const { code, reports } = await attempt(what, 0.2);
    expect([code, reports.at(-1)]).toMatchObject(['cancelled', { task: 'import', done: 0.2, cancelled: true }]);
    expect(await sceneOf(page)).toEqual(CALM);
  }
  const { code, reports } = await attempt('file');
  const shares = reports.map(({ done }) => done);
  expect([code, shares.at(-1), reports[0]]).toEqual(['done', 1, { task: 'import', id: 'box.stl', done: 0 }]);
  expect(shares).toEqual(shares.toSorted());
  expect(workers).toEqual(Array(3).fill(expect.stringMatching(/sub-path\/spindrift-import\.js$/)));
  await expect.poll(() => page.workers()).toEqual([]);

  const described = await page.evaluate(async () => {
    await ocean.set('/objects/-', { id: 'ball', shape: { type: 'sphere', radius: 2 }, scatter: { count: 2 } });
    return ['box', 'ball.1', 'nothing'].map((id) =>
      ocean
        .describeMesh(id)
        ?.bounds.flat()
        .map((at) => at + 0),
    );
  });
  expect(described).toEqual([[0, 0, -2, 4, 1, 0], [-2, -2, -2, 2, 2, 2], undefined]);
});

test('where no worker may start, the page reads the file itself', async ({ page, host, problems }) => {
  await host(OFF_SCREEN.body, { 'content-security-policy': "worker-src 'none'" });
  const result = await page.evaluate(
    async ([scene, text]) => {
      const ocean = await spindrift.createOcean(document.querySelector('canvas'), { scene, paused: true });
      return ocean.importFile(new File([text], 'box.stl'), { length: 8 });
    },
    [CALM, BOX],
  );
  expect(result.notes.join(' ')).toContain('Its volume is 64 m³');
  expect(problems.splice(0)).toEqual([expect.stringContaining('worker-src')]);
});
