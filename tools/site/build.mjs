// From source to dist/: the wasm modules, the schema and its types, then the pages and what the package adds.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildManual } from '../manual/build.mjs';
import { writePackageFiles } from '../package/files.mjs';
import { ensurePackages } from '../setup/packages.mjs';
import { ensureRust, runTool } from '../setup/rust.mjs';
import { capture, root, run } from '../setup/shell.mjs';
import { unlessUnchanged } from '../setup/stamp.mjs';
import { buildStandalone } from './standalone.mjs';
import { buildWasm } from './wasm.mjs';

const generated = join(root, 'web', 'generated');

/** @param {string} path From the repository's root. */
const read = (path) => readFileSync(join(root, path));

function buildSchema() {
  const schema = capture('cargo', runTool('spindrift-schema'));
  const schemaFile = join(generated, 'scene.schema.json');
  const inputs = [schema, read('tools/scene-types.mjs')];
  const outputs = [schemaFile, join(generated, 'scene.d.ts'), join(generated, 'defaults.ts')];
  unlessUnchanged({ stamp: join(generated, 'scene.stamp'), inputs, outputs }, () => {
    writeFileSync(schemaFile, schema);
    run(process.execPath, [join('tools', 'scene-types.mjs')]);
  });
}

function buildNodeCatalogue() {
  const catalogue = capture('cargo', runTool('spindrift-schema', 'nodes'));
  const catalogueFile = join(generated, 'nodes.json');
  const inputs = [catalogue, read('tools/node-reference.mjs')];
  unlessUnchanged({ stamp: join(generated, 'nodes.stamp'), inputs, outputs: [catalogueFile] }, () => {
    writeFileSync(catalogueFile, catalogue);
    run(process.execPath, [join('tools', 'node-reference.mjs')]);
  });
}

/** @param {{ fast?: boolean }} [options] `fast` gives a larger, slower wasm in seconds, and no manual. */
export async function buildSite({ fast = false } = {}) {
  ensurePackages();
  ensureRust();
  mkdirSync(generated, { recursive: true });
  buildWasm(fast ? 'fast' : 'release', generated);
  buildSchema();
  buildNodeCatalogue();
  const vite = await import('vite');
  const { NODE_ENV } = process.env;
  const configFile = join(root, 'vite.config.ts');
  await vite.build({ configFile, logLevel: 'warn' });
  const site = await vite.loadConfigFromFile({ command: 'build', mode: 'production' }, configFile);
  await buildStandalone(vite, site?.config ?? {});
  // Vite sets it, and the programs that the tests start would inherit it.
  if (NODE_ENV === undefined) delete process.env.NODE_ENV;
  writePackageFiles();
  if (!fast) buildManual();
}
