// The built files in less than ideal places. Every test of the suite already runs under a sub-path.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { openSea } from '../support/scenes.js';
import { expect, openPage, test } from '../support/test.js';

const inDist = (file) => new URL(`../../dist/${file}`, import.meta.url);
const ELEMENT = '<spindrift-ocean preset="open-sea" quality="low" poster="host.svg" paused></spindrift-ocean>';
const outcome = (page) =>
  page.evaluate(() =>
    document.querySelector('spindrift-ocean').ready.then(
      () => 'ready',
      ({ code }) => code,
    ),
  );

test('bare Node.js imports the module, and makes and reads links', () => {
  const script = `
    const { createOcean, encodeScene, decodeScene } = await import(${JSON.stringify(inDist('spindrift-ocean.js'))});
    const scene = await decodeScene(await encodeScene(${JSON.stringify(openSea())}));
    console.log(JSON.stringify([scene, await createOcean({}).catch(({ code }) => code)]));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' });
  expect(JSON.parse(printed)).toEqual([openSea(), 'no-webgpu']);
});

test('the schema is published', async ({ request }) => {
  expect(await (await request.get('scene.schema.json')).json()).toMatchObject({ title: 'Scene', type: 'object' });
});

test('a page on another port can load the module from `npm start`', async ({ request }) => {
  for (const file of ['spindrift-ocean.js', 'spindrift.wasm', 'scenes/island.json']) {
    expect((await request.head(file)).headers()['access-control-allow-origin'], file).toBe('*');
  }
});

test('the element and the playground run under a strict Content Security Policy', async ({ page, host }) => {
  const headers = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  await host(ELEMENT, headers);
  expect(await outcome(page)).toBe('ready');
  await expect(page.locator('spindrift-ocean')).toHaveCSS('display', 'block');

  const body = readFileSync(inDist('index.html'));
  await page.route('**/index.html*', (route) => route.fulfill({ headers, contentType: 'text/html', body }));
  await openPage(page, 'index.html', { scene: openSea() });
  await page.getByRole('button', { name: 'Scene', exact: true }).click();
  await expect(page.locator('#panel .head').first()).toHaveCSS('display', 'flex');
});

test('wasm of the wrong content type still loads, and a second import is harmless', async ({ page, host, site }) => {
  // Both, or the whole engine would cover for a failure of the smaller.
  for (const file of ['spindrift.wasm', 'spindrift-sea.wasm']) {
    const body = readFileSync(inDist(file));
    await page.route(`**/${file}`, (route) => route.fulfill({ contentType: 'text/plain', body }));
  }
  await host(ELEMENT);
  await page.evaluate(async (url) => void (await import(url)), `${site}spindrift-ocean.js?again`);
  expect(await outcome(page)).toBe('ready');
});

test('wasm that is missing, or is really a web page, is named', async ({ page, host, site, problems }) => {
  for (const status of [200, 404]) {
    await page.route('**/spindrift*.wasm', (route) => route.fulfill({ status, body: '<!doctype html>' }));
    await host(ELEMENT);
    expect(await outcome(page)).toBe('load-failed');
    await expect(page.getByRole('alert')).toContainText(`${site}spindrift.wasm`);
  }
  expect(problems.splice(0)).toEqual(Array(2).fill(expect.stringContaining('404')));
});

test('the shaders of land and of objects come with the first of each, and an edit that cannot get them is refused', async ({
  page,
  openOcean,
  problems,
}) => {
  const fetched = [];
  page.on('request', (request) =>
    fetched.push(...(request.url().match(/(?<=assets\/)(land|bodies|scattering)(?=-)/g) ?? [])),
  );
  const set = (...edit) => page.evaluate((given) => ocean.set(...given).catch(({ code }) => code), edit);
  await openOcean(openSea());
  await page.evaluate(() => ocean.render());
  expect(fetched).toEqual([]);

  await set('/objects', [{}]);
  await set('/objects/-', { position: [5, 0, 0] });
  expect(fetched.splice(0).sort()).toEqual(['bodies', 'scattering']);

  await page.route('**/assets/land-*', (route) => route.fulfill({ status: 404 }));
  expect(await set('/terrain', { origin: [0, 0], cell: 5, columns: 2, heights: [1, 2, 3, 4] })).toBe('load-failed');
  expect(await page.evaluate(() => ocean.getScene().terrain)).toBeUndefined();
  expect(await page.evaluate(async () => (await ocean.getObjects()).length)).toBe(2);
  expect(problems.splice(0)).toEqual([expect.stringContaining('404')]);
});

test('a host that never sends the shaders holds up neither a cancelled edit nor the next scene', async ({
  page,
  openOcean,
}) => {
  await openOcean(openSea());
  await page.route('**/assets/bodies-*', () => {});
  const codes = await page.evaluate(async (scene) => {
    const addCrate = () => ocean.set('/objects', [{}]).catch(({ code }) => code);
    const cancelled = addCrate();
    ocean.cancel();
    const overtaken = addCrate();
    await ocean.setScene({ ...scene, title: 'Next' });
    return [await cancelled, await overtaken, ocean.getScene().title];
  }, openSea());
  expect(codes).toEqual(['cancelled', 'cancelled', 'Next']);
});

const WITHOUT_WEBGPU = {
  'a browser without WebGPU': () => delete Navigator.prototype.gpu,
  'a GPU that the browser will not use': () => {
    GPU.prototype.requestAdapter = async () => null;
  },
};
for (const [situation, script] of Object.entries(WITHOUT_WEBGPU)) {
  test(`${situation} gets a message`, async ({ page, host }) => {
    await page.addInitScript(script);
    for (const file of ['index.html', 'embed.html']) {
      await page.goto(file);
      await expect(page.getByRole('alert')).toContainText('WebGPU');
      await expect(page.getByRole('alert')).toBeInViewport({ ratio: 1 });
    }
    await host(ELEMENT);
    expect(await outcome(page)).toBe('no-webgpu');
    await expect(page.getByRole('alert')).toContainText('WebGPU');
    await expect(page.locator('spindrift-ocean img')).toBeVisible();
  });
}
