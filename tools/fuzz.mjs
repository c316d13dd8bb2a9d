// npm run fuzz [-- TARGET... --seconds N]: libFuzzer on each parser, or on those named.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { deflateRawSync } from 'node:zlib';
import { ensureRust } from './setup/rust.mjs';
import { attempt, capture, fail, root, run } from './setup/shell.mjs';

/** Each target, with the source whose quoted words and fields' names it is told. */
const TARGETS = {
  link: 'crate/src/scene/link.rs',
  scene: 'crate/src/scene',
  fields: 'crate/src/parameter/limits.rs',
  graph: 'crate/src/graph',
  buoy: 'crate/import/src/waves/ndbc',
  sheet: 'crate/import/src/waves/table',
  waves: 'crate/import/src/waves',
  grid: 'crate/import/src/heightmap',
  soundings: 'crate/import/src/heightmap',
  geotiff: 'crate/import/src/heightmap/crs',
  netcdf: 'crate/import/src/heightmap/read/netcdf',
  mesh: 'crate/import/src/mesh/read',
  gdf: 'crate/import/src/mesh/read/gdf',
  ply: 'crate/import/src/mesh/read/ply',
  '3mf': 'crate/codecs/src/mesh/threemf',
  panorama: 'crate/import/src/panorama',
};
const ODD_NUMBERS = ['0', '-0', '-1', '1e-300', '1e-7', '1e18', '3e38', '1e308', 'nan', 'inf', '4294967296'];
/** What cargo-fuzz passes, less the sanitizer: that needs nightly Rust, and the project has no unsafe code. */
const COVERAGE = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'];
const CASES = join(root, 'crate/tests/strength/cases');
const WORK = join(root, 'target/fuzz');

function build() {
  // Starting from the project's lock file fuzzes the versions that ship.
  copyFileSync(join(root, 'Cargo.lock'), join(root, 'fuzz/Cargo.lock'));
  const flags = ['-Cpasses=sancov-module', ...COVERAGE.map((flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`)];
  process.env.RUSTFLAGS = flags.join(' ');
  // Naming the target keeps the flags from build scripts.
  const host = capture('rustc', ['--print', 'host-tuple']).trim();
  run('cargo', ['build', '--manifest-path', 'fuzz/Cargo.toml', '--target', host, '--target-dir', WORK]);
  return join(WORK, host, 'debug/fuzz');
}

/** @param {string} source A Rust file, or a folder of them. */
function dictionary(source) {
  const path = join(root, source);
  const names = source.endsWith('.rs') ? [''] : readdirSync(path, { recursive: true, encoding: 'utf8' });
  const files = names.map((name) => join(path, name)).filter((file) => file.endsWith('.rs'));
  const text = files.map((file) => readFileSync(file, 'utf8')).join('\n');
  const quoted = [...text.matchAll(/"([\w/[\]<>=-]{1,24})"/g)].map(([, word]) => word);
  const fields = [...text.matchAll(/^ {8}(?:r#)?(\w+): .* = /gm)].map(
    ([, name = '']) => `\\"${name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())}\\":`,
  );
  return [...new Set([...quoted, ...fields, ...ODD_NUMBERS])].map((word) => `"${word}"\n`).join('');
}

/**
 * @param {string} target
 * @param {string} corpus
 */
function addPresets(target, corpus) {
  for (const name of readdirSync(join(root, 'scenes'))) {
    const scene = JSON.parse(readFileSync(join(root, 'scenes', name), 'utf8'));
    const text = JSON.stringify(scene);
    const seed = { scene: text, link: deflateRawSync(text), graph: JSON.stringify(scene.terrain?.graph) }[target];
    if (seed) writeFileSync(join(corpus, name), seed);
  }
}

const options = /** @type {const} */ ({ seconds: { type: 'string', default: '120' } });
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) fail(`There is no target "${unknown}". The targets are: ${Object.keys(TARGETS).join(', ')}`);

ensureRust();
const fuzzer = build();
const failed = [];
for (const [target, source] of Object.entries(TARGETS)) {
  if (positionals.length > 0 && !positionals.includes(target)) continue;
  const [corpus, words, cases] = [join(WORK, 'corpus', target), join(WORK, `${target}.dict`), join(CASES, target)];
  mkdirSync(corpus, { recursive: true });
  addPresets(target, corpus);
  writeFileSync(words, dictionary(source));
  process.env.FUZZ_TARGET = target;
  const limits = [`-max_total_time=${values.seconds}`, '-timeout=30', '-max_len=4096', '-len_control=0'];
  const files = [`-dict=${words}`, `-artifact_prefix=${join(WORK, `${target}-`)}`, corpus];
  if (!attempt(fuzzer, [...limits, ...files, ...(existsSync(cases) ? [cases] : [])])) failed.push(target);
}
if (failed.length > 0) fail(`Faults in: ${failed.join(', ')}. The inputs are in ${WORK}; keep each in ${CASES}.`);
