// The two ways to get the package, each used from a plain page.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveFolders } from '../../cli/server.mjs';
import { root } from '../../tools/setup/shell.mjs';
import { boxStl } from '../support/meshes.js';
import { BEAUFORT, openSea } from '../support/scenes.js';
import { expect, expectSea, installFromGit, readJson, test } from './consumer.js';

const withBox = { ...openSea(), objects: [{ id: 'box', shape: { type: 'mesh', asset: 'box' } }] };

/** Opens a page of the project's own, under a sub-path, whose script is at `module`. */
async function expectHostPage(page, project, module) {
  project.write({
    'host.html': `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${module}"></script>
      <spindrift-ocean preset="open-sea" quality="low" expose="${BEAUFORT}" gauge="0 0" paused></spindrift-ocean>`,
    'box.stl': boxStl([0, 0, 0], [1, 1, 1]),
  });
  const host = await serveFolders({ '/my/docs/': project.folder });
  try {
    await page.goto(`${host.origin}/my/docs/host.html`);
    await page.evaluate(async () => void (await document.querySelector('spindrift-ocean').ready));
    await expect(page.getByRole('slider')).toBeAttached();
    await expectSea(page, await page.locator('spindrift-ocean canvas').first().screenshot());
    const read = async ([url, scene]) => (await import(url)).checkScene(scene);
    await page.evaluate(read, [module, { ...withBox, assets: { box: { url: 'box.stl' } } }]);
  } finally {
    await page.goto('about:blank');
    await host.close();
  }
}

async function expectPlayground(page, project, url) {
  const { stdout } = await project.command('link', 'open-sea', '--base', `${url}?paused&quality=low`);
  await page.goto(stdout.trim());
  await expect
    .poll(() => page.evaluate(() => window.ocean?.getScene()))
    .toEqual(readJson(root, 'scenes/open-sea.json'));
  await expect(page.getByRole('button', { name: 'Scene', exact: true })).toBeVisible();
}

test('the tarball has the module and the command, and brings nothing with it', ({ project }) => {
  const paths = project.tarball.files.map(({ path }) => path);
  expect(paths.filter((path) => !/^(cli|dist)\//.test(path)).sort()).toEqual(['LICENSE', 'README.md', 'package.json']);
  expect(readdirSync(join(project.folder, 'node_modules')).filter((name) => name[0] !== '.')).toEqual([
    'spindrift-ocean',
  ]);
  const { exports, main, types, customElements, bin } = readJson(project.package, 'package.json');
  const named = JSON.stringify([exports, main, types, customElements, bin]).match(/(cli|dist)\/[\w./-]+(?="[,}\]])/g);
  expect(paths).toEqual(expect.arrayContaining(named));
});

test('a server imports it by name, with the schema', async ({ project }) => {
  project.write({
    'server.js': `
      import { createRequire } from 'node:module';
      import { decodeScene, encodeScene } from 'spindrift-ocean';
      import 'spindrift-ocean/react';
      const { title } = createRequire(import.meta.url)('spindrift-ocean/scene.schema.json');
      console.log(JSON.stringify([title, await decodeScene(await encodeScene('storm'))]));`,
  });
  const printed = await project.succeed(process.execPath, ['server.js']);
  expect(JSON.parse(printed)).toEqual(['Scene', readJson(root, 'scenes/storm.json')]);
});

test("the manifest lists the element's attributes and properties", async ({ project, page, host }) => {
  const [{ declarations }] = readJson(project.package, 'dist/custom-elements.json').modules;
  const [{ tagName, attributes, members }] = declarations;
  await host();
  const real = await page.evaluate((tag) => {
    const { observedAttributes, prototype } = customElements.get(tag);
    const element = document.createElement(tag);
    const fields = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
      ([name, { get }]) => get && !(name in HTMLElement.prototype),
    );
    return {
      attributes: [...observedAttributes].sort(),
      isFlag: Object.fromEntries(fields.map(([name]) => [name, typeof element[name] === 'boolean'])),
    };
  }, tagName);
  expect(real).toEqual({
    attributes: attributes.map(({ name }) => name).sort(),
    isFlag: Object.fromEntries(members.map(({ name, type }) => [name, type.text === 'boolean'])),
  });
});

test('the tarball serves the playground, and draws in a page of another origin', async ({ project, page }) => {
  await project.serving(project.bin, ['serve', '--port', '0'], async (url) => {
    await expectPlayground(page, project, url);
    await expectHostPage(page, project, `${url}spindrift-ocean.js`);
  });
});

test('a git install builds, serves the playground, and draws in a page', async ({ scratch, page }) => {
  test.slow();
  const project = await installFromGit(scratch);
  const engine = (folder) => readFileSync(join(folder, 'dist', 'spindrift.wasm'));
  expect(engine(project.package).equals(engine(root)), 'it has the same engine').toBe(true);
  await project.serving(project.bin, ['serve', '--port', '0'], (url) => expectPlayground(page, project, url));
  await expectHostPage(page, project, './node_modules/spindrift-ocean/dist/spindrift-ocean.js');
});

test('`prepare` builds nothing for an install in the checkout', async ({ project }) => {
  // Without Rust, a build would fail.
  const env = { ...project.env, XDG_CACHE_HOME: project.folder };
  await project.succeed('npm', ['run', 'prepare'], { cwd: root, env });
});
