// Files on other hosts: whose leave it takes to fetch them, and what becomes of a host that is slow, silent or moved.
import { createServer } from 'node:http';
import { expectAccessible } from '../support/axe.js';
import { hidePicture } from '../support/graph-editor.js';
import { base64, boxObj, boxStl, RED_PAINT } from '../support/meshes.js';
import { test as base, expect, library, sceneOf } from '../support/test.js';
import {
  expectScene,
  isOpen,
  named,
  pasteLink,
  reload,
  savedBy,
  set,
  shrinkPresets,
  still,
  withMesh,
} from '../support/work.js';

const HULL = boxStl([0, 0, 0], [1, 1, 2]);
const FILES = { '/hull.stl': HULL, '/new/hull.obj': boxObj([1, 1, 2]), '/new/paint.mtl': RED_PAINT };

const test = base.extend({
  /** Starts another origin on loopback. A path in its `held` is left for the test to answer. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  otherHost: async ({}, use) => {
    const servers = [];
    await use(async () => {
      const [asked, held] = [[], {}];
      const server = createServer(({ url }, response) => {
        asked.push(url);
        response.setHeader('access-control-allow-origin', '*').setHeader('cache-control', 'no-store');
        if (url === '/old.obj') response.writeHead(302, { location: '/new/hull.obj' }).end();
        else if (url in FILES) response.end(FILES[url]);
        else held[url] = response;
      });
      servers.push(server);
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      const name = `127.0.0.1:${server.address().port}`;
      return { name, origin: `http://${name}`, asked, held };
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

test.use({ viewport: { width: 900, height: 600 } });
test.beforeEach(({ context }) => shrinkPresets(context));

const hashOf = async (scene) => `#s=${await (await library()).encodeScene(scene)}`;

test('the playground asks once, by name, before it fetches from another origin', async ({
  page,
  otherHost,
  problems,
}) => {
  const [first, second, unused, later] = [await otherHost(), await otherHost(), await otherHost(), await otherHost()];
  const mesh = (asset, length) => ({ shape: { type: 'mesh', asset, length } });
  const scene = still('Boats', {
    objects: [mesh('moved', 2), mesh('moved', 3), mesh('hull', 2)],
    assets: {
      moved: { url: `${first.origin}/old.obj` },
      hull: { url: `${second.origin}/hull.stl` },
      spare: { url: `${unused.origin}/hull.stl` },
    },
  });
  const question = page.getByRole('dialog');
  const everyRequest = () => [first, second, unused, later].flatMap(({ asked }) => asked);
  await hidePicture(page);

  await test.step('no means no, and a reload asks again', async () => {
    await page.goto(`index.html?paused&quality=low${await hashOf(scene)}`);
    await expect(question).toContainText(`from ${first.name} and ${second.name}.`);
    await expectAccessible(page, '#permission');
    await page.keyboard.press('Escape');
    await isOpen(page);
    await expect(page.getByRole('alert')).toContainText(/were not fetched.*default scene/s);
    await page.reload();
    await expect(question).toBeVisible();
    expect(everyRequest()).toEqual([]);
  });

  await test.step('each file is fetched once, from where it has moved to, whatever edits and Save follow', async () => {
    await named(page, 'Fetch files').click();
    await isOpen(page);
    expect(await sceneOf(page)).toEqual(scene);
    await set(page, '/objects/0/shape/length', 4);
    const { assets } = await savedBy(page, () => page.keyboard.press('ControlOrMeta+s'));
    expect(assets).toMatchObject({ 'moved/paint.mtl': { data: base64(RED_PAINT) }, spare: scene.assets.spare });
    expect(everyRequest()).toEqual(['/old.obj', '/new/hull.obj', '/new/paint.mtl', '/hull.stl']);
  });

  await test.step('yes lasts through a reload, but does not cover another host', async () => {
    await reload(page);
    const kept = await sceneOf(page);
    expect(kept.objects[0].shape.length).toBe(4);
    await page.route('**/away.stl', (route) =>
      route.fulfill({ status: 302, headers: { location: `${later.origin}/hull.stl` } }),
    );
    const ways = [
      [unused.name, () => page.evaluate(() => void ocean.set('/objects/2/shape/asset', 'spare').catch(() => {}))],
      [later.name, () => pasteLink(page, withMesh(`${later.origin}/hull.stl`))],
      ['redirects', () => pasteLink(page, withMesh('away.stl'))],
    ];
    for (const [name, attempt] of ways) {
      await attempt();
      await expect(question).toContainText(name);
      await named(page, 'Don’t fetch').click();
      await expect(question).toHaveCount(0);
    }
    expect([...unused.asked, ...later.asked]).toEqual([]);
    await expectScene(page, kept);
    for (const problem of problems.splice(0)) expect(problem).toMatch(/same-origin|Unsafe attempt|ERR_FAILED/);
  });
});

test('embed.html asks when it is alone, also for its poster, and not in an author’s frame', async ({
  page,
  host,
  otherHost,
}) => {
  const other = await otherHost();
  const hash = await hashOf(still('Boat', withMesh(`${other.origin}/hull.stl`)));
  await hidePicture(page);
  await page.goto(`embed.html?paused&poster=${other.origin}/poster.png${hash}`);
  await expect(page.getByRole('dialog')).toContainText(other.name);
  expect(other.asked).toEqual([]);

  await host(`<iframe src="embed.html?paused${hash}"></iframe>`);
  await isOpen(page.frames()[1]);
  expect(other.asked).toEqual(['/hull.stl']);
});

test('a silent host is given up, a slow one is not, and every failure is an OceanError', async ({
  page,
  otherHost,
  problems,
}) => {
  const { origin, held } = await otherHost();
  await page.clock.install();
  // A document that is really served, since Chromium keeps a mocked one from reaching loopback.
  await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
  await page.goto('scene.schema.json');
  await page.evaluate(async () => {
    window.spindrift = await import('./spindrift-ocean.js');
    // Counts what the page has received, so that the clock moves only after that.
    const { read } = ReadableStreamDefaultReader.prototype;
    window.reads = 0;
    ReadableStreamDefaultReader.prototype.read = function () {
      reads++;
      return read.call(this);
    };
  });
  async function start(path) {
    const outcome = page.evaluate(
      (scene) => spindrift.checkScene(scene).catch(({ name, code, path, message }) => ({ name, code, path, message })),
      withMesh(origin + path),
    );
    await expect.poll(() => path in held, { intervals: [20] }).toBe(true);
    return { outcome, response: held[path] };
  }
  async function send(response, text) {
    const before = await page.evaluate(() => reads);
    response.write(text);
    await expect.poll(() => page.evaluate(() => reads), { intervals: [20] }).toBeGreaterThan(before);
  }
  const failure = (cause) => ({
    name: 'OceanError',
    code: 'load-failed',
    path: '/assets/hull',
    message: expect.stringMatching(cause),
  });

  const mute = await start('/mute.stl');
  await page.clock.fastForward(31_000);
  expect(await mute.outcome).toEqual(failure(/mute\.stl: the host sent nothing for 30 s/));

  const slow = await start('/slow.stl');
  for (const part of [HULL.slice(0, 100), HULL.slice(100, 200), HULL.slice(200)]) {
    await send(slow.response, part);
    await page.clock.fastForward(20_000);
  }
  slow.response.end();
  expect(await slow.outcome).toBeUndefined();

  const stalled = await start('/stalled.stl');
  await send(stalled.response, 'solid');
  await page.clock.fastForward(31_000);
  expect(await stalled.outcome).toEqual(failure(/sent nothing/));

  const cut = await start('/cut.stl');
  await send(cut.response, 'solid');
  cut.response.destroy();
  expect(await cut.outcome).toEqual(failure(/cut\.stl/));
  for (const problem of problems.splice(0)) expect(problem).toContain('ERR_INCOMPLETE_CHUNKED_ENCODING');
});
