// Firefox draws a sea and floats a crate. Playwright drives only its own build, so the page reports by itself.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from '@playwright/test';
import { findFirefox } from '../../tools/setup/firefox.mjs';
import { serveSite } from '../../tools/site/serve.mjs';
import { openSea } from '../support/scenes.js';

const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // Nothing but the page's own work: whatever is not on loopback goes to the test's server, which has none of it.
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
};

/** Runs in the page. */
async function tryOcean(scene) {
  const errors = [];
  console.error = (message) => errors.push(message);
  // lavapipe's anisotropic filter visits every texel under a pixel, which at the horizon takes minutes.
  const { createSampler } = GPUDevice.prototype;
  GPUDevice.prototype.createSampler = function (descriptor) {
    return createSampler.call(this, { ...descriptor, maxAnisotropy: 1 });
  };
  await customElements.whenDefined('spindrift-ocean');
  const ocean = await Object.assign(document.querySelector('spindrift-ocean'), { scene }).ready;
  await ocean.step(2);
  const [crate] = (await ocean.snapshot()).snapshot.bodies;
  const context = new OffscreenCanvas(96, 54).getContext('2d');
  context.drawImage(await createImageBitmap(await ocean.screenshot()), 0, 0);
  const [sky, sea] = [1, 52].map((y) => [...context.getImageData(8, y, 1, 1).data]);
  const colours = new Set(new Uint32Array(context.getImageData(0, 0, 96, 54).data.buffer)).size;
  return { errors, height: crate.position[1], sky, sea, colours };
}

test('an element draws the sea, and floats a crate', async () => {
  const firefox = findFirefox();
  test.skip(!firefox, 'There is no Firefox 141 or later. Set $FIREFOX, or install micromamba.');
  const [site, profile] = [await serveSite(), mkdtempSync(join(tmpdir(), 'spindrift-firefox-'))];
  const scene = { ...openSea(3), objects: [{ position: [0, 2, 0] }] };
  const page = `<!doctype html><script type="module" src="${site.url}spindrift-ocean.js"></script>
    <spindrift-ocean scene="{}" quality="low" paused style="width: 96px"></spindrift-ocean>
    <script>(${tryOcean})(${JSON.stringify(scene)}).catch((error) => ({ errors: [String(error)] }))
      .then((found) => fetch('/', { method: 'POST', body: JSON.stringify(found) }))</script>`;
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('report', JSON.parse(await text(request)));
    response.writeHead(request.url === '/' ? 200 : 404, { 'content-type': 'text/html' }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const preferences = { ...PREFERENCES, 'network.proxy.http_port': port, 'network.proxy.ssl_port': port };
  const lines = Object.entries(preferences).map((entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));

  const args = ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`];
  const browser = spawn(firefox, args, { stdio: 'ignore', timeout: 280_000 });
  const ended = once(browser, 'exit');
  try {
    const [found] = await Promise.race([once(server, 'report'), ended.then(() => [{ errors: ['Firefox ended.'] }])]);
    expect(found.errors).toEqual([]);
    expect(Math.abs(found.height), 'afloat').toBeLessThan(1);
    expect(found.colours).toBeGreaterThan(200);
    expect(found.sea[2]).toBeGreaterThan(found.sea[0]);
    expect(found.sky[2]).toBeGreaterThan(found.sea[2]);
  } finally {
    browser.kill();
    await ended;
    server.close().closeAllConnections();
    await site.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
});
