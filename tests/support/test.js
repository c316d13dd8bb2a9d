// Playwright's `test`, with the built site served under a sub-path, and failing on any error that a page reports.
import { test as base, expect } from '@playwright/test';
import { watchProblems } from '../../tools/site/browser.mjs';
import { serveSite } from '../../tools/site/serve.mjs';
import { skipFrames } from './undrawn.js';

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite({ base: '/some/sub-path/' });
      await use(site.url);
      await site.close();
    },
    { scope: 'worker' },
  ],

  baseURL: ({ site }, use) => use(site),

  /** Whether every frame is really drawn. Screenshots and picks always are. */
  draws: [false, { option: true }],

  context: async ({ context, draws }, use) => {
    if (!draws) await context.addInitScript(skipFrames);
    await use(context);
  },

  /** What pages have reported so far. A test that provokes an error takes it out, and checks it. */
  problems: [
    async ({ context }, use) => {
      const problems = [];
      context.on('page', (page) => watchProblems(page, (problem) => problems.push(problem)));
      await use(problems);
      expect(problems, 'errors on the page or from the GPU').toEqual([]);
    },
    { auto: true },
  ],

  /** Opens someone else's page with this body. It loads the module, which is also `window.spindrift`. */
  host: ({ page, site }, use) =>
    use(async (body = '', headers = {}) => {
      const head = `<link rel="icon" href="host.svg"><script type="module" src="spindrift-ocean.js"></script>`;
      await page.route(`${site}host.svg`, (route) => route.fulfill({ contentType: 'image/svg+xml', body: BLANK_SVG }));
      await page.route(`${site}host.html`, (route) =>
        route.fulfill({ contentType: 'text/html', headers, body: `<!doctype html>${head}${body}` }),
      );
      await page.goto('host.html');
      await page.evaluate(async (url) => {
        window.spindrift = await import(url);
      }, `${site}spindrift-ocean.js`);
    }),

  /** Makes `window.ocean` through the API, paused and at low quality, on the first canvas of a host page. */
  openOcean: ({ page, host }, use) =>
    use(async (scene, { body = '<canvas width="160" height="90"></canvas>', ...options } = {}) => {
      await host(body);
      await page.evaluate(
        async (all) => {
          window.ocean = await spindrift.createOcean(document.querySelector('canvas'), all);
        },
        { scene, paused: true, quality: 'low', ...options },
      );
    }),
});

const BLANK_SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';

/** The built module, running in Node.js. */
export const library = () => import('../../dist/spindrift-ocean.js');

/** Opens `index.html` or `embed.html`, paused and at low quality, and waits for its ocean. */
export async function openPage(page, file, { scene, query = '', hash = '' } = {}) {
  const link = scene ? `#s=${await (await library()).encodeScene(scene)}` : hash;
  await page.goto(`${file}?paused&quality=low${query}${link}`);
  await expect.poll(() => page.evaluate(() => Boolean(window.ocean))).toBe(true);
}

export const sceneOf = (page) => page.evaluate(() => ocean.getScene());

/** Lets the page go through a few animation frames. */
export const passFrames = (page, count = 3) =>
  page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** Drops files, each `{ name, bytes }`, on the page. */
export async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (list) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of list) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      }
      return transfer;
    },
    files.map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString('base64') })),
  );
  await page.dispatchEvent('body', 'dragover', { dataTransfer });
  await expect(page.locator('#drop')).toBeVisible();
  await page.dispatchEvent('#drop', 'drop', { dataTransfer });
}
