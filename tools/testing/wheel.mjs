// Builds the wheel from dist/ as it is, and installs it where the tests run it, outside the checkout.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePython, PIP, PYTHON } from '../setup/python.mjs';
import { root, run } from '../setup/shell.mjs';

const folder = join(root, 'target', 'wheel');
ensurePython();
rmSync(folder, { recursive: true, force: true });
run(PYTHON, [...PIP, 'wheel', '--no-deps', '--no-build-isolation', '--wheel-dir', folder, join(root, 'python')]);
const wheels = readdirSync(folder).map((name) => join(folder, name));
run(PYTHON, [...PIP, 'install', '--no-deps', '--force-reinstall', ...wheels]);
run(PYTHON, [...PIP, 'check']);
