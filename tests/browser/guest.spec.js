// The element as a guest on someone else's page.
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expectAccessible } from '../support/axe.js';
import { expectRest, watchGpu } from '../support/gpu.js';
import { BEAUFORT, openSea } from '../support/scenes.js';
import { expect, library, test } from '../support/test.js';

const tag = (attributes = '') => `<spindrift-ocean preset="open-sea" quality="low" ${attributes}></spindrift-ocean>`;
const withoutWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

/** Counts devices, and keeps the elements that have loaded and those that have drawn, unseen by them. */
function watchWork() {
  window.draws = true;
  window.work = { devices: 0, loaded: [], drew: new Set() };
  const before = (prototype, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      note(this);
      return original.apply(this, args);
    };
  };
  before(GPUAdapter.prototype, 'requestDevice', () => work.devices++);
  before(GPUCanvasContext.prototype, 'configure', ({ canvas }) => work.drew.add(canvas.getRootNode().host.id));
  document.addEventListener('load', ({ target }) => target.id && work.loaded.push(target.id), true);
}

const loaded = (page) => page.evaluate(() => work.loaded);

test('20 embeds with 2 in view make one fetch and one device, and the rest do no work', async ({ page, host }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url().split('/').at(-1)));
  await page.addInitScript(watchWork);
  await page.addInitScript(watchGpu);
  const style = 'width: 64px; margin-bottom: 90px';
  // Those that start later have a sky alone, which is much cheaper to draw.
  const own = (at) => `${at < 2 ? '' : 'scene="{}"'} ${at === 9 ? 'expose="/sky/clouds"' : ''}`;
  const embed = (_, at) => tag(`id="e${at}" paused style="${style}" ${own(at)}`);
  await host(Array.from({ length: 20 }, embed).join(''));
  await expect.poll(async () => (await loaded(page)).sort()).toEqual(['e0', 'e1']);
  await expectRest(page);
  expect(await page.evaluate(() => [work.devices, [...work.drew].sort()])).toEqual([1, ['e0', 'e1']]);
  const scenes = ['open-sea.json', 'open-sea.json'];
  expect(fetched.filter((name) => !name.startsWith('host.')).sort()).toEqual([
    ...scenes,
    'spindrift-ocean.js',
    'spindrift.wasm',
  ]);

  const visit = async (id) => {
    await page.locator(`#${id}`).evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await expect(page.locator(`#${id}`).getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  };

  await test.step('one that a program waits for starts, wherever it is', async () => {
    await page.evaluate(async () => {
      e19.hidden = true;
      window.held = await e19.ready;
      await new Promise((resolve) => e18.addEventListener('load', resolve));
      await new Promise((resolve) => Object.assign(e17, { onload: resolve }));
      e16.loading = 'eager';
    });
    await expect.poll(() => loaded(page)).toContain('e16');
  });

  await test.step('one that is left far behind gives up its ocean, and comes back as it was', async () => {
    await visit('e9');
    await page.getByRole('slider').fill('0.7');
    await expect(page.locator('[part=value]')).toHaveText('0.70');
    await page.getByRole('slider').blur();
    await visit('e4');
    await expect(page.getByRole('slider')).toHaveCount(0);
    await visit('e9');
    await expect(page.getByRole('slider')).toHaveValue('0.7');
    expect(await page.evaluate(() => held.getScene()), 'but not one that a program holds').toEqual({});
  });

  await test.step('a playing one rests while it is hidden or out of view', async () => {
    await page.evaluate(async () => {
      window.ocean = await e9.ready;
      e9.paused = e19.paused = false;
    });
    await expect.poll(() => page.evaluate(() => ocean.time)).toBeGreaterThan(0);
    await page.evaluate(() => Object.assign(e9, { hidden: true }));
    await expectRest(page);
    await page.evaluate(() => {
      e9.hidden = false;
      scrollTo(0, 0);
    });
    await expectRest(page);
  });
  expect([fetched.filter((name) => name.endsWith('.wasm')).length, await page.evaluate(() => work.devices)]).toEqual([
    1, 1,
  ]);
});

test('a reader who wants less motion starts it, passes it, and takes it to the playground', async ({
  page,
  host,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const scene = { ...openSea(), assets: { chart: { url: 'chart.png' } } };
  await page.route('**/seas/reef.json', (route) => route.fulfill({ json: scene }));
  await page.route('**/seas/chart.png', (route) => route.fulfill({ body: 'unused' }));
  await host(
    `${tag('src="seas/reef.json" controls style="width: 160px"')}<a href="#end">Next</a><p style="height: 500vh">`,
  );
  await page.evaluate(async () => {
    window.element = document.querySelector('spindrift-ocean');
    window.ocean = await element.ready;
    window.open = (address) => Object.assign(window, { opened: String(address) });
  });
  const state = () => page.evaluate(() => [ocean.paused, element.paused]);
  expect([await state(), await page.evaluate(() => ocean.time)]).toEqual([[true, true], 0]);
  await expectAccessible(page, 'spindrift-ocean');

  await test.step('the keyboard goes through it, and plays and pauses on the way', async () => {
    const [play, pause] = ['Play', 'Pause'].map((name) => page.getByRole('button', { name, exact: true }));
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowRight');
    for (const _ of ['open', 'play']) await page.keyboard.press('Tab');
    await expect(play).toBeFocused();
    await page.keyboard.press('Enter');
    expect(await state()).toEqual([false, false]);
    await expect.poll(() => page.evaluate(() => ocean.time)).toBeGreaterThan(0);
    await pause.press('Space');
    expect(await state()).toEqual([true, true]);
    await page.keyboard.press('Tab');
    await expect(page.getByRole('link', { name: 'Next' })).toBeFocused();
  });

  await test.step('the wheel over it, and Page Down inside it, scroll the page', async () => {
    await page.mouse.move(60, 50);
    await page.mouse.wheel(0, 20);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(20);
    await page.locator('canvas').press('PageDown');
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  });

  const button = page.getByRole('button', { name: 'Open in the playground' });
  await page.evaluate((pointer) => ocean.set(pointer, 6), BEAUFORT);
  await button.press('Enter');
  await expect.poll(() => page.evaluate(() => window.opened)).toContain(`${site}index.html#s=`);
  const [address, { position }, time] = await page.evaluate(() => [opened, ocean.getCamera(), ocean.time]);
  expect(position[0]).toBeGreaterThan(1);
  expect(await (await library()).decodeScene(address)).toMatchObject({
    ...openSea(6),
    assets: { chart: { url: `${site}seas/chart.png` } },
    camera: { position: position.map((value) => expect.closeTo(value, 2)) },
    time: expect.closeTo(time, 2),
  });

  await page.evaluate(() => Object.assign(element, { playground: '/elsewhere/' }));
  await button.press('Enter');
  await expect.poll(() => page.evaluate(() => opened)).toContain(`${new URL('/elsewhere/', site)}#s=`);
  await page.evaluate(() => Object.assign(element, { playground: 'javascript:void 0' }));
  await button.press('Enter');
  await expect(page.getByRole('alert')).toContainText('http(s)');
  await page.evaluate(() => Object.assign(element, { noOpen: true }));
  await expect(button).toBeHidden();
});

test('it has a size in any layout, and fetches no engine that it cannot run', async ({ page, host }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await withoutWebGpu(page);
  const box = (style, inner = tag()) => `<div style="width: 288px; ${style}">${inner}</div>`;
  const link = await (await library()).encodeScene(openSea());
  await host(
    box('', tag(`scene="${link}"`)) +
      box('display: flex; align-items: start') +
      box('display: grid; grid-template-columns: 1fr 1fr') +
      box('display: grid; place-items: center') +
      box('', tag('style="width: 100px; height: 100px"')) +
      box('', tag('reset style="--spindrift-aspect-ratio: 2"')) +
      box('width: 900px; display: flex; align-items: start'),
  );
  await expect(page.getByRole('alert').first()).toContainText('WebGPU');
  const sizes = await page
    .locator('[part=picture]')
    .evaluateAll((all) => all.map((one) => `${one.clientWidth}x${one.clientHeight}`));
  expect(sizes).toEqual(['288x162', '288x162', '144x81', '288x162', '100x100', '288x144', '640x360']);
  expect(fetched.filter((url) => /\.(wasm|json)$/.test(url))).toEqual([]);
});

test('a video poster loops in silence, while it is in view and not paused', async ({ page, host }) => {
  await withoutWebGpu(page);
  await host(`${tag()}<p style="height: 500vh">`);
  const bytes = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 18 });
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm;codecs=vp8' });
    const parts = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.start(50);
    while (parts.filter(({ size }) => size > 0).length < 5) {
      canvas.getContext('2d').fillRect(parts.length, 0, 1, 18);
      await new Promise(requestAnimationFrame);
    }
    await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop());
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
  });
  await page.route('**/sea.webm', (route) => route.fulfill({ contentType: 'video/webm', body: Buffer.from(bytes) }));
  await page.locator('spindrift-ocean').evaluate((element) => element.setAttribute('poster', 'sea.webm'));
  const video = page.locator('video');
  await expect(video).toHaveJSProperty('videoWidth', 32);
  expect(await video.evaluate(({ loop, muted, paused }) => [loop, muted, paused])).toEqual([true, true, false]);

  for (const top of [600, 0]) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await expect(video).toHaveJSProperty('paused', top > 0);
  }
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(video).toHaveJSProperty('paused', true);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(video).toHaveJSProperty('paused', false);
});

const attributesOf = (page) =>
  page
    .locator('spindrift-ocean')
    .evaluate(({ attributes }) => Object.fromEntries([...attributes].map(({ name, value }) => [name, value])));

test('properties that are set before the tag is defined take effect', async ({ page, host }) => {
  await withoutWebGpu(page);
  const early = { paused: true, alt: 'Early', noOpen: true, scene: openSea() };
  await host(`${tag()}<script>Object.assign(document.body.firstChild, ${JSON.stringify(early)})</script>`);
  await page.locator('spindrift-ocean').evaluate((element) => Object.assign(element, { paused: false }));
  const scene = JSON.stringify(openSea());
  expect(await attributesOf(page)).toEqual({ preset: 'open-sea', quality: 'low', alt: 'Early', 'no-open': '', scene });
});

test('React sets and removes its properties, and hears its events', async ({ page, host }) => {
  const input = fileURLToPath(new URL('../support/react-host.js', import.meta.url));
  const options = { write: false, minify: false, modulePreload: false, rolldownOptions: { input } };
  const { output } = await build({ configFile: false, logLevel: 'silent', build: options });
  await page.route('**/app.js', (route) => route.fulfill({ contentType: 'text/javascript', body: output[0].code }));
  await withoutWebGpu(page);
  await host('<div id="root"></div><script type="module" src="app.js"></script>');

  await page.evaluate((scene) => show({ scene, paused: true, controls: '', reset: false, 'no-open': true }), openSea());
  expect(await attributesOf(page)).toEqual({
    scene: JSON.stringify(openSea()),
    paused: '',
    controls: '',
    'no-open': '',
  });
  await expect.poll(() => page.evaluate(() => heard)).toEqual(['no-webgpu']);
  await page.evaluate(() => show({ preset: 'storm', paused: false }));
  expect(await attributesOf(page)).toEqual({ preset: 'storm' });
});

test('a long bake shows its progress over the poster, and stops with the element', async ({ page, host }) => {
  await page.addInitScript(watchGpu);
  const path = [-40, 40].map((x) => ({ position: [x, 1.5 - x / 1000, 0], width: 10, depth: 1.5 }));
  // It would take minutes.
  const water = [{ id: 'brook', type: 'river', path, flow: { cell: 0.08, area: [-40, -6, 40, 6] } }];
  await host(tag(`poster="host.svg" scene='${JSON.stringify({ water })}'`));
  await expect(page.getByText('Working out the flow of brook')).toBeVisible();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(page.locator('spindrift-ocean img')).toBeVisible();
  await page.locator('spindrift-ocean').evaluate((element) => element.remove());
  await expectRest(page);
});
