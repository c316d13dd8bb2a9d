// The wasm modules and their bindings.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { runPackage } from '../setup/packages.mjs';
import { runTool, WASM_TARGET } from '../setup/rust.mjs';
import { capture, root, run } from '../setup/shell.mjs';
import { unlessUnchanged } from '../setup/stamp.mjs';

const STRIP = ['--strip-debug', '--strip-producers'];
const SMALLEST = ['-Oz', '--low-memory-unused', '--zero-filled-memory'];

/** What each tool is told in a release. The engine is in every download; the importer has long sums to do. */
const RELEASE_FLAGS = {
  spindrift: {
    rustc: ['-C', 'opt-level=z', '-C', 'target-feature=+simd128'],
    bindgen: ['--small'],
    // Functions of one module lie side by side, where gzip finds what they share. Sorting by name needs `-g`, which
    // also writes the names, so a second run strips them, and finds 2.5 kB more.
    wasmOpt: [
      ['-g', ...SMALLEST, '--reorder-functions-by-name'],
      [...STRIP, ...SMALLEST],
    ],
  },
  'spindrift-import': { rustc: [], bindgen: [], wasmOpt: [[...STRIP, '-Os']] },
  'spindrift-codecs': { rustc: [], bindgen: [], wasmOpt: [[...STRIP, '-Os']] },
};
/** Each of these features of `spindrift-codecs` is a module of its own. */
const CODECS = ['mesh', 'raster', 'netcdf'];

export const WASM_PACKAGES = Object.keys(RELEASE_FLAGS);

const binaryenVersion = () =>
  JSON.parse(readFileSync(join(root, 'node_modules/binaryen/package.json'), 'utf8')).version;

/** A panic names its source file, and a published module must not name folders of the machine that built it. */
function withoutHomePaths() {
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  return [
    '--config',
    `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${registry}=registry`])}`,
  ];
}

function bindgenSources() {
  const folder = join(root, 'tools', 'bindgen', 'src');
  return readdirSync(folder).map((file) => readFileSync(join(folder, file)));
}

/**
 * The shaders that the engine's wasm does not hold, for the bundler to make chunks of.
 * @param {string} messages Cargo's, a line of JSON each.
 * @param {string} folder
 */
function copyShaderVolumes(messages, folder) {
  const { out_dir } = messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .find(({ reason, package_id }) => reason === 'build-script-executed' && package_id.includes('#spindrift@'));
  const filter = (/** @type {string} */ path) => !path.endsWith('sea.wgsl');
  cpSync(join(out_dir, 'volumes'), join(folder, 'volumes'), { recursive: true, filter });
}

/**
 * @param {'release' | 'fast'} profile
 * @param {string} folder
 */
export function buildWasm(profile, folder, packages = WASM_PACKAGES) {
  const { target_directory } = JSON.parse(capture('cargo', ['metadata', '--no-deps', '--format-version', '1']));
  // The crate type stays out of the manifests. There it would switch off link-time optimisation, and would give every
  // build of a crate one file name, so that builds with other features overwrite each other.
  const asModule = ['--lib', '--crate-type', 'cdylib', '--target', WASM_TARGET, '--profile', profile];
  if (profile === 'release') asModule.push(...withoutHomePaths());

  const modules = Object.entries(RELEASE_FLAGS)
    .filter(([packageName]) => packages.includes(packageName))
    .flatMap(([packageName, releaseFlags]) =>
      (packageName === 'spindrift-codecs' ? CODECS : ['']).map((codec) => ({ packageName, releaseFlags, codec })),
    );
  for (const { packageName, releaseFlags, codec } of modules) {
    const flags = profile === 'release' ? releaseFlags : { rustc: [], bindgen: [], wasmOpt: [] };
    const features = codec ? ['--no-default-features', '--features', codec] : [];
    const options = ['--package', packageName, '--message-format', 'json-render-diagnostics', ...features, ...asModule];
    const messages = capture('cargo', ['rustc', ...options, '--', ...flags.rustc]);
    if (packageName === 'spindrift') copyShaderVolumes(messages, folder);
    const crate = packageName.replaceAll('-', '_');
    const name = codec ? `spindrift_${codec}` : crate;
    const built = readFileSync(join(target_directory, WASM_TARGET, profile, `${crate}.wasm`));
    // Beside Cargo's output, so that whoever shares that shares this.
    const cache = join(target_directory, 'bound', profile, name);
    const bound = join(cache, `${name}_bg.wasm`);
    mkdirSync(cache, { recursive: true });
    const inputs = [built, ...bindgenSources(), JSON.stringify([flags, binaryenVersion()])];
    const outputs = [bound, join(cache, `${name}.js`)];
    unlessUnchanged({ stamp: `${cache}.stamp`, inputs, outputs }, () => {
      // The bindings take the file's name.
      writeFileSync(`${cache}.wasm`, built);
      run('cargo', runTool('spindrift-bindgen', `${cache}.wasm`, cache, ...flags.bindgen));
      for (const passes of flags.wasmOpt) runPackage('binaryen', 'wasm-opt', [...passes, bound, '-o', bound]);
    });
    cpSync(cache, folder, { recursive: true });
  }
}
