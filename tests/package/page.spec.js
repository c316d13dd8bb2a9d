// One HTML file, as the tarball's command writes it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serveFolders } from '../../cli/server.mjs';
import { boxObj, RED_PAINT } from '../support/meshes.js';
import { BEAUFORT, openSea } from '../support/scenes.js';
import { expect, expectSea, test } from './consumer.js';

const TITLE = "</title><b>Tom's & $body";
const SCENE = {
  ...openSea(),
  title: TITLE,
  objects: [{ id: 'boat', shape: { type: 'mesh', asset: 'boat' }, position: [0, 1, 15] }],
  assets: { boat: { url: 'models/boat.obj' } },
};
const FILES = { 'sea.json': SCENE, 'models/boat.obj': boxObj([2, 1, 4]), 'models/paint.mtl': RED_PAINT };

test.use({ viewport: { width: 320, height: 260 } });

const sceneIn = (frame) =>
  frame.evaluate(async () => (await document.querySelector('spindrift-ocean').ready).getScene());

test('it draws from disk with the network off, and in a sandboxed frame', async ({ project, page, context }) => {
  project.write(FILES);
  const options = ['--expose', `${BEAUFORT};label=Wind`, '--quality', 'low', '--paused', '--software'];
  await project.succeed(project.bin, ['page', 'sea.json', '-o', 'sea.html', ...options]);
  const [file, asked, workers] = [pathToFileURL(join(project.folder, 'sea.html')).href, [], []];
  context.on('request', (request) => /^(blob|data):/.test(request.url()) || asked.push(request.url()));
  page.on('worker', (worker) => workers.push(worker));
  await context.setOffline(true);
  await page.goto(file);
  expect(Object.keys((await sceneIn(page)).assets)).toEqual(['boat', 'boat/paint.mtl']);
  await expect(page).toHaveTitle(TITLE);
  await expect(page.locator('spindrift-ocean')).toHaveAttribute('poster', /^data:image\/jpeg;base64,.{9000}/);
  await expectSea(page, await page.locator('canvas').first().screenshot());
  await page.getByRole('slider', { name: 'Wind' }).fill('6');
  await expect.poll(async () => (await sceneIn(page)).water[0].waves.sea[0].beaufort).toBe(6);
  expect([asked, workers.length]).toEqual([[file], 1]);

  await context.setOffline(false);
  project.write({
    'course.html': '<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="sea.html"></iframe>',
  });
  const site = await serveFolders({ '/': project.folder });
  await page.goto(`${site.origin}/course.html`).finally(site.close);
  expect((await sceneIn(page.frames()[1])).title).toBe(TITLE);
});

test('it carries only what its scene needs, and refuses a wrong slider', async ({ project }) => {
  await project.succeed(project.bin, ['page', 'storm', '-o', 'storm.html', '--no-poster']);
  const carried = readFileSync(join(project.folder, 'storm.html'), 'utf8').match(/(?<=data-spindrift-file=")[^"]+/g);
  expect(carried).toEqual(['spindrift.wasm']);
  const refused = await project.command('page', 'storm', '-o', 'wrong.html', '--no-poster', '--expose', '/sky/hazy');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('/sky/hazy') });
  expect(existsSync(join(project.folder, 'wrong.html'))).toBe(false);
});

test('the package works as a CDN serves it, with its worker, and fetches only what is used', async ({
  project,
  page,
}) => {
  const cdn = await serveFolders(
    { '/npm/spindrift-ocean@1/': project.package },
    { headers: { 'access-control-allow-origin': '*', 'x-content-type-options': 'nosniff' } },
  );
  const [dist, site] = [`${cdn.origin}/npm/spindrift-ocean@1/dist/`, await serveFolders({ '/': project.folder })];
  const [asked, workers] = [[], []];
  page.on('request', (request) => request.url().startsWith(dist) && asked.push(request.url().slice(dist.length)));
  page.on('worker', (worker) => workers.push(worker));
  const markup = `<link rel="icon" href="data:,"><script type="module" src="${dist}spindrift-ocean.js"></script>
    <spindrift-ocean preset="open-sea" quality="low" paused></spindrift-ocean>`;
  project.write({ ...FILES, 'cdn.html': markup });
  try {
    await page.goto(`${site.origin}/cdn.html`);
    await sceneIn(page);
    const bindings = expect.stringMatching(/^assets\/spindrift_sea-[\w-]+\.js$/);
    expect(asked.sort()).toEqual([bindings, 'scenes/open-sea.json', 'spindrift-ocean.js', 'spindrift-sea.wasm']);
    await page.locator('spindrift-ocean').evaluate((element) => element.setAttribute('src', 'sea.json'));
    expect((await sceneIn(page)).title).toBe(TITLE);
    expect(workers).toHaveLength(1);
  } finally {
    await Promise.all([cdn.close(), site.close()]);
  }
});
