// From source to dist/: the two wasm modules, the schema and its types, then the pages and what the package adds.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildManual } from '../manual/build.mjs';
import { writePackageFiles } from '../package/files.mjs';
import { ensurePackages, runPackage } from '../setup/packages.mjs';
import { ensureRust, WASM_TARGET } from '../setup/rust.mjs';
import { capture, root, run } from '../setup/shell.mjs';
import { unlessUnchanged } from '../setup/stamp.mjs';

export const WASM_PACKAGES = ['spindrift', 'spindrift-import'];

const generated = join(root, 'web', 'generated');

/** @param {string} path From the repository's root. */
const read = (path) => readFileSync(join(root, path));

/** @param {'release' | 'fast'} profile */
function buildWasm(profile) {
  // The crate type stays out of the manifests. There it would switch off link-time optimisation, and would give every
  // build of a crate one file name, so that builds with other features overwrite each other.
  const asModule = ['--lib', '--crate-type', 'cdylib', '--target', WASM_TARGET, '--profile', profile];
  for (const name of WASM_PACKAGES) run('cargo', ['rustc', '--package', name, ...asModule]);
  const { target_directory } = JSON.parse(capture('cargo', ['metadata', '--no-deps', '--format-version', '1']));

  for (const name of WASM_PACKAGES.map((packageName) => packageName.replaceAll('-', '_'))) {
    const compiled = join(target_directory, WASM_TARGET, profile, `${name}.wasm`);
    const bound = join(generated, `${name}_bg.wasm`);
    const inputs = [readFileSync(compiled), read('tools/bindgen/src/main.rs'), read('tools/site/build.mjs')];
    const outputs = [bound, join(generated, `${name}.js`)];
    unlessUnchanged({ stamp: join(generated, `${name}.stamp`), inputs, outputs }, () => {
      run('cargo', ['run', '--quiet', '--package', 'spindrift-bindgen', '--', compiled, generated]);
      if (profile === 'release') runPackage('binaryen', 'wasm-opt', ['-Os', '--strip-debug', bound, '-o', bound]);
    });
  }
}

function buildSchema() {
  const schema = capture('cargo', ['run', '--quiet', '--package', 'spindrift-schema']);
  const schemaFile = join(generated, 'scene.schema.json');
  const inputs = [schema, read('tools/scene-types.mjs')];
  const outputs = [schemaFile, join(generated, 'scene.d.ts')];
  unlessUnchanged({ stamp: join(generated, 'scene.stamp'), inputs, outputs }, () => {
    writeFileSync(schemaFile, schema);
    run(process.execPath, [join('tools', 'scene-types.mjs')]);
  });
}

function buildNodeCatalogue() {
  const catalogue = capture('cargo', ['run', '--quiet', '--package', 'spindrift-schema', '--', 'nodes']);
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
  buildWasm(fast ? 'fast' : 'release');
  buildSchema();
  buildNodeCatalogue();
  const vite = await import('vite');
  const { NODE_ENV } = process.env;
  await vite.build({ configFile: join(root, 'vite.config.ts'), logLevel: 'warn' });
  // Vite sets it, and the programs that the tests start would inherit it.
  if (NODE_ENV === undefined) delete process.env.NODE_ENV;
  writePackageFiles();
  if (!fast) buildManual();
}
