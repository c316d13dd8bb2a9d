// The two wasm modules and their bindings.
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runPackage } from '../setup/packages.mjs';
import { runTool, WASM_TARGET } from '../setup/rust.mjs';
import { capture, root, run } from '../setup/shell.mjs';
import { unlessUnchanged } from '../setup/stamp.mjs';

/** What each tool is told in a release. The engine is in every download; the importer has long sums to do. */
const RELEASE_FLAGS = {
  spindrift: {
    rustc: ['-C', 'opt-level=z', '-C', 'target-feature=+simd128'],
    bindgen: ['--small'],
    // Functions of one module lie side by side, where gzip finds what they share.
    wasmOpt: ['-Oz', '--low-memory-unused', '--zero-filled-memory', '--reorder-functions-by-name'],
  },
  'spindrift-import': { rustc: [], bindgen: [], wasmOpt: ['-Os'] },
};

export const WASM_PACKAGES = Object.keys(RELEASE_FLAGS);

const binaryenVersion = () =>
  JSON.parse(readFileSync(join(root, 'node_modules/binaryen/package.json'), 'utf8')).version;

function bindgenSources() {
  const folder = join(root, 'tools', 'bindgen', 'src');
  return readdirSync(folder).map((file) => readFileSync(join(folder, file)));
}

/**
 * @param {'release' | 'fast'} profile
 * @param {string} folder
 */
export function buildWasm(profile, folder) {
  const { target_directory } = JSON.parse(capture('cargo', ['metadata', '--no-deps', '--format-version', '1']));
  // The crate type stays out of the manifests. There it would switch off link-time optimisation, and would give every
  // build of a crate one file name, so that builds with other features overwrite each other.
  const asModule = ['--lib', '--crate-type', 'cdylib', '--target', WASM_TARGET, '--profile', profile];

  for (const [packageName, releaseFlags] of Object.entries(RELEASE_FLAGS)) {
    const flags = profile === 'release' ? releaseFlags : { rustc: [], bindgen: [], wasmOpt: undefined };
    run('cargo', ['rustc', '--package', packageName, ...asModule, '--', ...flags.rustc]);
    const name = packageName.replaceAll('-', '_');
    const compiled = join(target_directory, WASM_TARGET, profile, `${name}.wasm`);
    // Beside Cargo's output, so that whoever shares that shares this.
    const cache = join(target_directory, 'bound', profile, name);
    const bound = join(cache, `${name}_bg.wasm`);
    mkdirSync(cache, { recursive: true });
    const inputs = [readFileSync(compiled), ...bindgenSources(), JSON.stringify([flags, binaryenVersion()])];
    const outputs = [bound, join(cache, `${name}.js`)];
    unlessUnchanged({ stamp: `${cache}.stamp`, inputs, outputs }, () => {
      run('cargo', runTool('spindrift-bindgen', compiled, cache, ...flags.bindgen));
      if (!flags.wasmOpt) return;
      // Sorting by name needs `-g`, which also writes the names, so a second run strips them.
      for (const passes of [
        ['-g', ...flags.wasmOpt],
        ['--strip-debug', '--strip-producers'],
      ])
        runPackage('binaryen', 'wasm-opt', [...passes, bound, '-o', bound]);
    });
    cpSync(cache, folder, { recursive: true });
  }
}
