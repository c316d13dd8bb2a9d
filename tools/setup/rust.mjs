// Puts one Rust toolchain that can build wasm first on PATH. Every cargo call then uses it, so nothing is built twice.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { attempt, fail, findProgram, probe } from './shell.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
/** Programs that the build runs. */
export const TOOLS = ['spindrift-bindgen', 'spindrift-schema'];
/** Whoever builds tests picks the crates this way. Another choice would compile the dependencies with other features. */
export const TESTED_CRATES = [
  '--workspace',
  ...TOOLS.flatMap((name) => ['--exclude', name]),
  '--features',
  'spindrift/schema',
];
export const CARGO_TEST = ['test', '--locked', ...TESTED_CRATES];
const CONDA_VERSION = '1.96.0';

export function userCacheDirectory() {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

/** @param {string} rustc */
function buildsWasm(rustc) {
  const libraries = probe(rustc, ['--print', 'target-libdir', '--target', WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

/** Uses a conda-forge toolchain in the user's cache, made first if micromamba is there. Tells whether it could. */
function adoptCondaToolchain() {
  const prefix = join(userCacheDirectory(), 'spindrift', `rust-${CONDA_VERSION}`);
  const bin = process.platform === 'win32' ? join(prefix, 'Library', 'bin') : join(prefix, 'bin');
  const rustc = join(bin, 'rustc');
  if (!buildsWasm(rustc) && findProgram('micromamba')) {
    const packages = [`rust=${CONDA_VERSION}`, `rust-std-${WASM_TARGET}=${CONDA_VERSION}`];
    attempt('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', ...packages]);
  }
  if (!buildsWasm(rustc)) return false;
  process.env.PATH = [bin, process.env.PATH].join(delimiter);
  // Cargo looks for `cargo-clippy` and `cargo-fmt` in its home before PATH, unless that folder is on PATH too.
  process.env.PATH += delimiter + join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'bin');
  return true;
}

export function ensureRust() {
  if (buildsWasm('rustc') || adoptCondaToolchain()) return;
  if (findProgram('rustup') && attempt('rustup', ['target', 'add', WASM_TARGET]) && buildsWasm('rustc')) return;
  fail(
    `Spindrift needs Rust with the ${WASM_TARGET} target. Install rustup from https://rustup.rs, then run:\n` +
      `  rustup target add ${WASM_TARGET}`,
  );
}

export function ensureRustLinters() {
  const present = () => ['fmt', 'clippy'].every((tool) => probe('cargo', [tool, '--version']));
  if (!present() && findProgram('rustup')) attempt('rustup', ['component', 'add', 'rustfmt', 'clippy']);
  if (!present()) fail('The checks need rustfmt and clippy. Run:\n  rustup component add rustfmt clippy');
}

/**
 * The arguments with which Cargo runs one of the `TOOLS`.
 * @param {string} name
 * @param {string[]} args
 */
export const runTool = (name, ...args) => ['run', '--quiet', '--profile', 'tool', '--package', name, '--', ...args];
