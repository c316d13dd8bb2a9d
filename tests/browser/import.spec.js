import { hasReference, madeUpBuoy, measureHs, NO_REFERENCE, realBuoys } from '../support/buoys.js';
import { openSea } from '../support/scenes.js';
import { expect, sceneOf, test } from '../support/test.js';

const importFile = (page, { name, bytes }) =>
  page.evaluate(
    ([fileName, content]) =>
      ocean.importFile(new File([new Uint8Array(content)], fileName)).catch(({ code, message }) => ({ code, message })),
    [name, [...Buffer.from(bytes)]],
  );

async function expectMeasuredHs(page, buoy) {
  expect(await importFile(page, buoy), buoy.name).toMatchObject({ kind: 'spectrum', id: 'sea' });
  const hs = await measureHs(page);
  expect(Math.abs(hs / buoy.hs - 1), `${buoy.name}: ${hs} m for ${buoy.hs} m`).toBeLessThan(0.05);
}

test('a buoy file gives the sea of its newest record', async ({ page, openOcean }) => {
  await openOcean(openSea(1));
  await expectMeasuredHs(page, madeUpBuoy);
});

test('so does each real buoy file', async ({ page, openOcean }) => {
  test.skip(!hasReference, NO_REFERENCE);
  await openOcean(openSea(1));
  expect(realBuoys()).toHaveLength(4);
  for (const buoy of realBuoys()) await expectMeasuredHs(page, buoy);
});

test('files go where they belong, and the importer is fetched only for them', async ({ page, openOcean }) => {
  const fetched = [];
  page.on('request', (request) => request.url().endsWith('spindrift-import.wasm') && fetched.push(request));
  await openOcean({ water: [{ waves: { system: 'legacy', waves: [{}] } }] });
  expect(fetched).toHaveLength(0);

  await test.step('a spectrum makes a hand-set ocean spectral', async () => {
    await importFile(page, madeUpBuoy);
    expect((await sceneOf(page)).water).toEqual([{ waves: { system: 'spectral', sea: [expect.any(Object)] } }]);
  });

  await test.step('a scene file replaces the scene', async () => {
    const dry = { version: 1, title: 'Dry', time: 5 };
    expect(await importFile(page, { name: 'dry.json', bytes: JSON.stringify(dry) })).toMatchObject({ kind: 'scene' });
    expect(await page.evaluate(() => [ocean.getScene(), ocean.time])).toEqual([dry, 5]);
  });

  await test.step('a spectrum brings an ocean to a scene without one', async () => {
    await importFile(page, madeUpBuoy);
    expect((await sceneOf(page)).water).toMatchObject([{ type: 'ocean', waves: { system: 'spectral' } }]);
  });

  await test.step('a file that is not understood changes nothing', async () => {
    const before = await sceneOf(page);
    const refusal = await importFile(page, { name: 'notes.txt', bytes: 'Buy milk' });
    expect(refusal).toEqual({ code: 'unsupported-file', message: expect.stringContaining('notes.txt') });
    expect(await sceneOf(page)).toEqual(before);
  });
  expect(fetched).toHaveLength(1);
});
