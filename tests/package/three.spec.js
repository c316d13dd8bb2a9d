// The adapter in a project that has its own three.js, in TypeScript, under Vite.
import { join } from 'node:path';
import { serveFolders } from '../../cli/server.mjs';
import { root } from '../../tools/setup/shell.mjs';
import { expect, readJson, test } from './consumer.js';

const MAIN = `
  import { createSea } from 'spindrift-ocean/three';
  import { BoxGeometry, Mesh, WebGPURenderer } from 'three/webgpu';
  const sea = await createSea(new WebGPURenderer(), { scene: { water: [{ waves: { system: 'none' } }] } });
  // @ts-expect-error
  const wrong = () => sea.float(new Mesh(), { density: 'light' });
  await sea.float(new Mesh(new BoxGeometry(2, 1, 3)), { density: 500 });
  const [body] = await sea.ocean.getObjects();
  document.title = \`\${Math.round(body.mass)} kg\`;`;

test('it has types, and floats a mesh in development and in a build', async ({ project, scratch, page }) => {
  const app = project.beside('three');
  const pinned = (name) => `${name}@${readJson(root, 'node_modules', name, 'package.json').version}`;
  await app.install(join(scratch, project.tarball.filename), ...['vite', 'three', '@types/three'].map(pinned));
  const compilerOptions = { strict: true, skipLibCheck: true, noEmit: true, module: 'nodenext', target: 'es2022' };
  const markup = '<link rel="icon" href="data:,"><script type="module" src="/main.ts"></script>';
  app.write({ 'main.ts': MAIN, 'index.html': markup, 'tsconfig.json': { compilerOptions } });
  await app.succeed(join(root, 'node_modules', '.bin', 'tsc'), []);

  async function expectFloating(url) {
    await page.goto(url);
    await expect(page).toHaveTitle('3000 kg');
    await page.goto('about:blank');
  }
  const vite = join(app.folder, 'node_modules', '.bin', 'vite');
  await app.serving(vite, ['--host', '127.0.0.1'], expectFloating);
  await app.succeed(vite, ['build']);
  const site = await serveFolders({ '/': join(app.folder, 'dist') });
  await expectFloating(site.origin).finally(site.close);
});
