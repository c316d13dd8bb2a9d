// The wasm modules and their bindings.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { runPackage } from '../setup/packages.mjs';
import { runTool, WASM_TARGET } from '../setup/rust.mjs';
import { capture, root, run } from '../setup/shell.mjs';
import { digestOf, unlessUnchanged } from '../setup/stamp.mjs';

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

/** @typedef {{ name: string, cargo?: string[], rustc?: string[] }} Variant */
/** @type {(feature: string) => Variant} */
const codec = (feature) => ({ name: `spindrift_${feature}`, cargo: ['--no-default-features', '--features', feature] });
/** @type {Record<string, Variant[]>} The packages that are built several times, each as a module of its own. */
const VARIANTS = {
  spindrift: [{ name: 'spindrift' }, { name: 'spindrift_sea', rustc: ['--cfg', 'open_sea'] }],
  'spindrift-codecs': ['mesh', 'raster', 'netcdf'].map(codec),
};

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

/**
 * The name and the content of each file in these folders, but for tests and examples.
 * @param {string[]} folders From the repository's root.
 */
function sourcesIn(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  return paths
    .filter((path) => !/[/\\](tests|examples)[/\\]/.test(path) && statSync(join(root, path)).isFile())
    .sort()
    .flatMap((path) => [path, readFileSync(join(root, path))]);
}

/** Of all that any module is compiled from and with. */
function digestOfSources() {
  const manifests = ['Cargo.toml', 'Cargo.lock'].map((file) => readFileSync(join(root, file)));
  const inputs = [
    ...sourcesIn('crate', 'shaders'),
    ...manifests,
    capture('rustc', ['--version']),
    process.env.RUSTFLAGS ?? '',
  ];
  return digestOf(inputs);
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
    .flatMap(([packageName, releaseFlags]) => {
      const crate = packageName.replaceAll('-', '_');
      return (VARIANTS[packageName] ?? [{ name: crate }]).map((variant) => ({
        packageName,
        releaseFlags,
        crate,
        ...variant,
      }));
    });
  for (const { packageName, releaseFlags, crate, name, cargo = [], rustc = [] } of modules) {
    const flags = profile === 'release' ? releaseFlags : { rustc: [], bindgen: [], wasmOpt: [] };
    const options = ['--package', packageName, '--message-format', 'json-render-diagnostics', ...cargo, ...asModule];
    const command = ['rustc', ...options, '--', ...flags.rustc, ...rustc];
    // Beside Cargo's output, so that whoever shares that shares this.
    const cache = join(target_directory, 'bound', profile, name);
    const bound = join(cache, `${name}_bg.wasm`);
    mkdirSync(cache, { recursive: true });

    // Cargo keeps one build of a package, and so would make each variant again every time. The bindings take this name.
    const [built, stamp, digest] = [`${cache}.built/${name}.wasm`, `${cache}.built/stamp`, digestOfSources()];
    unlessUnchanged({ stamp, inputs: [digest, ...command], outputs: [built] }, () => {
      const messages = capture('cargo', command);
      if (name === 'spindrift') copyShaderVolumes(messages, cache);
      cpSync(join(target_directory, WASM_TARGET, profile, `${crate}.wasm`), built);
    });
    // A file that was saved meanwhile may or may not be in it.
    if (digestOfSources() !== digest) rmSync(stamp);
    const tools = [...sourcesIn('tools/bindgen'), JSON.stringify([flags, binaryenVersion()])];
    const [inputs, outputs] = [
      [readFileSync(built), ...tools],
      [bound, join(cache, `${name}.js`)],
    ];
    unlessUnchanged({ stamp: `${cache}.stamp`, inputs, outputs }, () => {
      run('cargo', runTool('spindrift-bindgen', built, cache, ...flags.bindgen));
      for (const passes of flags.wasmOpt) runPackage('binaryen', 'wasm-opt', [...passes, bound, '-o', bound]);
    });
    cpSync(cache, folder, { recursive: true });
  }
}
