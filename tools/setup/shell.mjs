// Running other programs from the repository's root. Set-up runs before any npm package exists, so it uses none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * The full path of a program on PATH.
 * @param {string} name
 */
export function findProgram(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => join(directory, file))
    .find((path) => existsSync(path));
}

/**
 * Runs a program in plain view and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, args) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0;
}

/**
 * Runs a program in plain view and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  if (!attempt(program, args)) fail(`Failed: ${[program, ...args].join(' ')}`);
}

/**
 * What a program prints; ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function capture(program, args) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return status === 0 ? stdout : fail(`Failed: ${[program, ...args].join(' ')}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function probe(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}
