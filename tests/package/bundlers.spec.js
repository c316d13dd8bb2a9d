// A React app in TypeScript, under Vite with no configuration.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { serveFolders } from '../../cli/server.mjs';
import { root } from '../../tools/setup/shell.mjs';
import { boxStl } from '../support/meshes.js';
import { expect, expectSea, readJson, test } from './consumer.js';

const STRICT = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false, noEmit: true, target: 'es2022' };
const TSC = join(root, 'node_modules', 'typescript', readJson(root, 'node_modules/typescript/package.json').bin.tsc);

/** A Vite before 8 pre-bundles dependencies in another way, and VitePress is built on this one. */
const OLD_VITE = 'vite-5';

let app;

test.beforeAll(async ({ project, scratch }) => {
  app = project.beside('app');
  const pinned = (name) => `${name}@${readJson(root, 'node_modules', name, 'package.json').version}`;
  const packages = ['vite', 'react', 'react-dom', '@types/react', '@types/react-dom'].map(pinned);
  await app.install(join(scratch, project.tarball.filename), ...packages, `${OLD_VITE}@npm:vite@5.4.21`);
  cpSync(join(import.meta.dirname, 'app'), app.folder, { recursive: true });
  const compilerOptions = { ...STRICT, moduleResolution: 'bundler', jsx: 'react-jsx', types: ['vite/client'] };
  // Bytes enough that Vite leaves it a file.
  const box = boxStl([0, 0, 0], [1, 1, 1]).padEnd(5000);
  app.write({ 'tsconfig.json': { compilerOptions }, 'box.stl': box });
});

const vite = (name) => join(app.folder, 'node_modules', name, 'bin', 'vite.js');

async function expectApp(page, url) {
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.goto(url);
  const { title } = readJson(root, 'scenes/open-sea.json');
  await expect(page.locator('#status')).toHaveText(`${title} at low, paused`, { timeout: 120_000 });
  await expect(page.getByRole('slider')).toBeAttached();
  await expectSea(page, await page.locator('spindrift-ocean canvas').first().screenshot());
  expect(workers).toEqual([expect.stringContaining('spindrift-import')]);
  await page.goto('about:blank');
}

test('the types compile in a strict project, with and without React', async ({ project }) => {
  await app.succeed(process.execPath, [TSC]);
  cpSync(join(app.folder, 'plain.ts'), join(project.folder, 'plain.ts'));
  const compilerOptions = { ...STRICT, module: 'nodenext', lib: ['es2022', 'dom'], types: [] };
  project.write({ 'tsconfig.json': { compilerOptions, files: ['plain.ts'] } });
  await project.succeed(process.execPath, [TSC]);
});

for (const name of ['vite', OLD_VITE]) {
  test(`it draws under the development server of ${name}`, async ({ page }) => {
    await app.serving(process.execPath, [vite(name), '--host', '127.0.0.1'], (url) => expectApp(page, url));
  });

  test(`it draws in the build of ${name}, under a sub-path`, async ({ page }) => {
    await app.succeed(process.execPath, [vite(name), 'build', '--base', '/app/']);
    const site = await serveFolders({ '/app/': join(app.folder, 'dist') });
    await expectApp(page, `${site.origin}/app/`).finally(site.close);
  });
}

test('React renders it on a server', async () => {
  const script = `
    import 'spindrift-ocean/react';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(renderToString(createElement('spindrift-ocean', { preset: 'storm', paused: true })));`;
  const printed = await app.succeed(process.execPath, ['--input-type=module', '--eval', script]);
  expect(printed.trim()).toBe('<spindrift-ocean preset="storm" paused=""></spindrift-ocean>');
});
