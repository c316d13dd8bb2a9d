// Applies the listings of docs/extending.md to a copy of the engine's source.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TESTED_CRATES } from './setup/rust.mjs';
import { root } from './setup/shell.mjs';

const SOURCES = ['Cargo.toml', 'Cargo.lock', 'crate', 'shaders', 'tools/bindgen', 'tools/schema'];

/**
 * A hunk with no lines to find is added to the end of its file.
 * @param {string} folder
 * @param {string} hunk A path, and then lines that start with a space, `-` or `+`.
 */
function apply(folder, hunk) {
  const [path = '', ...lines] = hunk.trimEnd().split('\n');
  const without = (/** @type {string} */ mark) =>
    lines.flatMap((line) => (line.startsWith(mark) ? [] : `${line.slice(1)}\n`)).join('');
  const file = join(folder, path);
  const [text, before, after] = [existsSync(file) ? readFileSync(file, 'utf8') : '', without('+'), without('-')];
  const parts = before ? text.split(`\n${before}`) : [text, ''];
  if (parts.length !== 2)
    throw new Error(`docs/extending.md: ${path} does not have these lines exactly once:\n${before}`);
  writeFileSync(file, parts.join(`\n${after}`));
}

/** Returns the arguments with which Cargo runs the examples' tests. */
export function extendCopy() {
  const [target, folder] = [join(root, 'target'), join(root, 'target', 'extending')];
  rmSync(folder, { recursive: true, force: true });
  for (const source of SOURCES) cpSync(join(root, source), join(folder, source), { recursive: true });
  // Under another version the copy shares the built dependencies, and overwrites nothing of the original's.
  const manifest = join(folder, 'Cargo.toml');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(/^(version = "[^"]+)/m, '$1-extended'));
  const manual = readFileSync(join(root, 'docs', 'extending.md'), 'utf8');
  for (const [, listing = ''] of manual.matchAll(/^```diff\n(.*?)^```/gms)) {
    for (const hunk of listing.split(/^--- /m).slice(1)) apply(folder, hunk);
  }
  // These few tests would not repay the time.
  const unoptimised = ['spindrift', 'spindrift-import'].flatMap((name) => [
    '--config',
    `profile.dev.package.${name}.opt-level=0`,
  ]);
  return [
    'test',
    '--manifest-path',
    manifest,
    '--target-dir',
    target,
    ...unoptimised,
    ...TESTED_CRATES,
    '--test',
    'extending',
  ];
}
