// What version 1 wrote, every later release must open whole. Add fixtures freely, and never change one.
import { readdirSync, readFileSync } from 'node:fs';
import { hidePicture } from '../support/graph-editor.js';
import { expect, library, openPage, sceneOf, test } from '../support/test.js';

const FOLDER = new URL('../fixtures/version-1/', import.meta.url);
const read = (path) => readFileSync(new URL(path, FOLDER), 'utf8');
const LINKS = JSON.parse(read('links.json'));
const fileOf = (name) => read(`scenes/${name}.json`);

test('each link and each file gives its scene, with the same fields, order and numbers', async () => {
  const { encodeScene, decodeScene } = await library();
  const names = readdirSync(new URL('scenes/', FOLDER)).map((file) => file.replace('.json', ''));
  expect(Object.keys(LINKS).sort()).toEqual(names.sort());
  for (const name of names) {
    const written = JSON.stringify(JSON.parse(fileOf(name)));
    expect(JSON.stringify(await decodeScene(LINKS[name])), name).toBe(written);
    expect(JSON.stringify(await decodeScene(await encodeScene(fileOf(name)))), name).toBe(written);
  }
});

test('stored work, a mesh, a heightmap, graphs and keyframes still mean what they did', async ({ page, host }) => {
  const { work, assets } = JSON.parse(read('autosave.json'));
  await host();
  await page.evaluate(
    async ([record, files]) => {
      const request = indexedDB.open('spindrift', 1);
      request.onupgradeneeded = () => {
        request.result.createObjectStore('work', { keyPath: 'id' }).put(record);
        const store = request.result.createObjectStore('assets');
        for (const [name, data] of Object.entries(files)) store.put(new Blob([data]), [record.id, name]);
      };
      await new Promise((resolve) => request.addEventListener('success', resolve));
      request.result.close();
    },
    [work, assets],
  );
  await page.addInitScript((id) => history.replaceState({ work: id }, ''), work.id);
  await hidePicture(page);
  await openPage(page, 'index.html');
  expect(await sceneOf(page)).toEqual(JSON.parse(fileOf('mesh')));
  const [least, greatest] = await page.evaluate(() => ocean.describeMesh('barge').bounds);
  // The file's box is 4,000 by 2,000 by 1,000 mm, with Z up.
  expect(greatest.map((side, axis) => side - least[axis])).toEqual([4, 1, 2].map((side) => expect.closeTo(side, 4)));

  async function open(name) {
    await page.evaluate((text) => ocean.importFile(new File([text], 'scene.json')), fileOf(name));
    expect(await sceneOf(page)).toEqual(JSON.parse(fileOf(name)));
  }
  const groundAt = (point) => page.evaluate(async (at) => (await ocean.sampleTerrain([at]))[0].height, point);

  await open('heightmap');
  expect(await groundAt([10, -10]), 'the last of its first row').toBeCloseTo(6, 2);

  await open('graphs');
  expect(await groundAt([100, 0]), '0.02 x - 30').toBeCloseTo(-28, 2);

  await open('keyframes');
  await page.evaluate(() => ocean.seek(5));
  expect(await page.evaluate(() => ocean.getKeyed('/water/0/level')), 'halfway from 0 to 2').toBeCloseTo(1, 6);
});
