// What the Python package's checks need, in a virtual environment in the user's cache.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userCacheDirectory } from './rust.mjs';
import { fail, probe, root, run } from './shell.mjs';
import { unlessUnchanged } from './stamp.mjs';
import { tryAptInstall } from './system.mjs';

const REQUIREMENTS = join(root, 'python', 'requirements-test.txt');
const ENVIRONMENT = join(userCacheDirectory(), 'spindrift', 'python');

export const PYTHON_PROGRAMS = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts' : 'bin');
export const PYTHON = join(PYTHON_PROGRAMS, 'python');
export const PIP = ['-m', 'pip', '--quiet', '--disable-pip-version-check'];

const DESCRIBE = 'import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable, sys.version)';
const findPython = () => ['python3', 'python'].find((name) => probe(name, ['-c', DESCRIBE]));

export function ensurePython() {
  if (!findPython()) tryAptInstall(['python3-venv']);
  const python =
    findPython() ?? fail('The checks need Python 3.11 or later, with venv. It is at https://www.python.org.');
  const version = probe(python, ['-c', DESCRIBE]) ?? '';
  unlessUnchanged({ stamp: join(ENVIRONMENT, 'stamp'), inputs: [readFileSync(REQUIREMENTS), version] }, () => {
    run(python, ['-m', 'venv', '--clear', ENVIRONMENT]);
    run(PYTHON, [...PIP, 'install', '--no-compile', '--requirement', REQUIREMENTS]);
  });
}
