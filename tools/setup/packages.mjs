// The npm packages, and the programs that come with them.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root, run } from './shell.mjs';
import { unlessUnchanged } from './stamp.mjs';

const modules = join(root, 'node_modules');

export function ensurePackages() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Spindrift needs Node.js 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org`);
  }
  const inputs = [readFileSync(join(root, 'package-lock.json'))];
  unlessUnchanged({ stamp: join(modules, '.spindrift-stamp'), inputs }, () => {
    // The flags overrule what an npm that runs this hands down. Through a shell, since on Windows npm is a batch file.
    const command = 'npm ci --include=dev --ignore-scripts --no-global --no-dry-run';
    const { status } = spawnSync(command, { cwd: root, stdio: 'inherit', shell: true });
    if (status !== 0) fail('Could not install the npm packages. Run: npm ci');
  });
}

/**
 * A package's program under this Node.js, which works the same on every platform.
 * @param {string} packageName
 * @param {string} program
 * @param {string[]} args
 */
export function packageCommand(packageName, program, args) {
  const { bin } = JSON.parse(readFileSync(join(modules, packageName, 'package.json'), 'utf8'));
  return [process.execPath, join(modules, packageName, bin[program]), ...args];
}

/** @param {Parameters<typeof packageCommand>} command */
export function runPackage(...command) {
  run(process.execPath, packageCommand(...command).slice(1));
}
