// A Firefox for its smoke test.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { userCacheDirectory } from './rust.mjs';
import { attempt, findProgram, probe } from './shell.mjs';
import { tryAptInstall } from './system.mjs';

const CONDA_VERSION = '157';
/** The first with WebGPU. Debian's own is older. */
const LEAST_VERSION = 141;

function fromConda() {
  const prefix = join(userCacheDirectory(), 'spindrift', `firefox-${CONDA_VERSION}`);
  const program = join(prefix, 'bin', 'firefox');
  if (!existsSync(program) && findProgram('micromamba')) {
    const from = ['--channel', 'conda-forge', `firefox=${CONDA_VERSION}`];
    attempt('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...from]);
  }
  if (!existsSync(program)) return undefined;
  // It links to these even when headless.
  if (!probe(program, ['--version'])) tryAptInstall(['libgtk-3-0', 'libasound2', 'libx11-xcb1']);
  return program;
}

/** $FIREFOX, or conda-forge's where micromamba can install it, or else the one on PATH. */
export function findFirefox() {
  const program = process.env.FIREFOX || fromConda() || findProgram('firefox');
  const version = program && /\d+/.exec(probe(program, ['--version']) ?? '');
  return Number(version) >= LEAST_VERSION ? program : undefined;
}
