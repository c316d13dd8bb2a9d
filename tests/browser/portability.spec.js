// Other browsers' known ways, acted out in Chromium. What their compilers mishandle is in gpu/shader/portability.rs.
import { readdirSync, readFileSync } from 'node:fs';
import { faultFile } from '../support/faults.js';
import { openSea } from '../support/scenes.js';
import { expect, openPage, test } from '../support/test.js';

const tag = (attributes = '', inner = '') =>
  `<spindrift-ocean scene="{}" quality="low" paused style="width: 160px" ${attributes}>${inner}</spindrift-ocean>`;
const outcome = (page, index = 0) =>
  page
    .locator('spindrift-ocean')
    .nth(index)
    .evaluate(({ ready }) =>
      ready.then(
        () => 'ready',
        ({ code }) => code,
      ),
    );

/** Refuses what Safari 26 and older Chromiums do, and lacks what they lack. */
function actOld() {
  window.asked = { adapters: [], shaders: 0 };
  const before = ({ prototype }, name, check) => {
    const original = prototype[name];
    prototype[name] = function (descriptor) {
      check(descriptor ?? {});
      return original.call(this, descriptor);
    };
  };
  const refuse = (what) => {
    throw new TypeError(`This browser mishandles ${what}.`);
  };
  before(GPU, 'requestAdapter', ({ powerPreference }) => asked.adapters.push(powerPreference ?? 'default'));
  before(GPUAdapter, 'requestDevice', ({ requiredLimits = {} }) => Object.keys(requiredLimits).forEach(refuse));
  before(GPUDevice, 'createShaderModule', ({ code }) => {
    asked.shaders++;
    if (/@diagnostic|\boverride\b/.test(code)) refuse('this WGSL');
  });
  for (const name of Object.keys(GPUDevice.prototype).filter((key) => /^create(Compute|Render)Pipeline/.test(key))) {
    before(GPUDevice, name, ({ compute, vertex, fragment }) => {
      for (const stage of [compute, vertex, fragment]) Object.keys(stage?.constants ?? {}).forEach(refuse);
    });
  }
  delete URL.parse;
  delete URL.canParse;
}

test.describe('with every frame drawn', () => {
  test.use({ draws: true });

  test('an older browser gets a device and draws, and only the playground asks for power', async ({ page, host }) => {
    await page.addInitScript(actOld);
    await host(tag().replace('"{}"', `'${JSON.stringify(openSea())}'`));
    expect(await outcome(page)).toBe('ready');
    expect(await page.evaluate(() => [asked.adapters, asked.shaders > 5, Object.keys(navigator.gpu)])).toEqual([
      ['default'],
      true,
      [],
    ]);
  });

  test('a shader that the driver refuses fails the load, keeps the poster and is named', async ({
    page,
    host,
    problems,
  }) => {
    await page.addInitScript(() => {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function ({ label, code }) {
        return createShaderModule.call(this, { label, code: label === 'render/post' ? 'refused_here;' : code });
      };
    });
    await host(tag('poster="host.svg"') + tag('poster="host.svg" hidden'));
    // The second finds the spoilt pipeline already made.
    for (const index of [0, 1]) expect(await outcome(page, index)).toBe('gpu-error');
    await expect(page.locator('spindrift-ocean img').first()).toBeVisible();
    for (const message of await page.locator('[part=message]').all())
      await expect(message).toContainText('refused_here');

    await openPage(page, 'embed.html', { scene: {}, query: '&poster=host.svg' });
    await expect(page.getByRole('alert')).toContainText('refused_here');
    await expect(page.locator('[part=poster] img')).toBeVisible();
    expect(problems.splice(0)[0]).toContain('refused_here');
  });
});

test('embed.html asks for the usual GPU, and the playground for the faster one', async ({ page }) => {
  await page.addInitScript(actOld);
  for (const [file, power] of Object.entries({ 'embed.html': 'default', 'index.html': 'high-performance' })) {
    await openPage(page, file, { scene: {} });
    expect(await page.evaluate(() => asked.adapters)).toEqual([power]);
  }
});

test('the source has no call that is newer than the least browsers', () => {
  const NEWER = /\bURL\.(parse|canParse)\(|Promise\.(withResolvers|try)\(|\b(Object|Map)\.groupBy\(|Array\.fromAsync\(/;
  const folder = new URL('../../web/', import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((file) => /^(?!generated).*\.tsx?$/.test(file));
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => NEWER.test(readFileSync(new URL(file, folder), 'utf8')))).toEqual([]);
});

test('a canvas under a CSS scale has the pixels that it shows, also when that changes', async ({ page, site }) => {
  await page.setViewportSize({ width: 640, height: 400 });
  await page.route(`${site}slide.html`, (route) =>
    route.fulfill({ contentType: 'text/html', body: faultFile('scaled-slide.html') }),
  );
  await page.goto('slide.html');
  const size = () => page.locator('canvas').evaluate(({ width, height }) => [width, height]);
  await expect.poll(size).toEqual([600, 336]);
  await page.evaluate(() => {
    addEventListener('resize', () => document.querySelector('canvas').style.setProperty('transform', 'scale(1.5)'));
  });
  await page.setViewportSize({ width: 320, height: 200 });
  await expect.poll(size).toEqual([300, 168]);
});

test('without WebGPU it says what would work, over the poster, a child image or the alt text', async ({
  page,
  host,
}) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  const [image, alt] = ['<img src="host.svg" alt="Drawn">', 'alt="A swell <b>on</b> a reef"'];
  await host(tag(`poster="host.svg" ${alt}`, image) + tag(alt, image) + tag(alt));
  const shown = [];
  for (const [index, element] of (await page.locator('spindrift-ocean').all()).entries()) {
    expect(await outcome(page, index)).toBe('no-webgpu');
    await expect(element.getByRole('alert')).toContainText(/WebGPU.*Chrome.*Safari 26.*Firefox/);
    const parts = [element.locator('[part=poster] img'), element.getByAltText('Drawn'), element.getByText('<b>on</b>')];
    shown.push(await Promise.all(parts.map((part) => part.isVisible())));
  }
  expect(shown).toEqual([
    [true, false, false],
    [false, true, false],
    [false, false, true],
  ]);
});
