// What `npm test` is made of.
import { join } from 'node:path';
import { extendCopy } from '../extending.mjs';
import { packageCommand } from '../setup/packages.mjs';
import { PYTHON_PROGRAMS } from '../setup/python.mjs';
import { CARGO_TEST, ensureRustLinters, TESTED_CRATES, TOOLS, WASM_TARGET } from '../setup/rust.mjs';
import { WASM_PACKAGES } from '../site/wasm.mjs';
import { playwrightTests, pythonTests, rustTests } from './report.mjs';

/** @import { Stage } from './schedule.mjs' */

const node = process.execPath;
/** The engine's tests take turns at one engine anyway, and this way each is timed alone. */
const ONE_AT_A_TIME = ['--', '--test-threads=1'];

/** @type {(project: string, after?: string[]) => Stage} */
const playwright = (project, after) => ({
  needs: ['system', 'build'],
  after,
  commands: () => [packageCommand('@playwright/test', 'playwright', ['test', `--project=${project}`])],
  tests: playwrightTests,
});

/** @type {(...args: string[]) => string[]} */
const clippy = (...args) => ['cargo', 'clippy', '--locked', ...args, '--', '-D', 'warnings'];

/** @type {(program: string, ...args: string[]) => string[]} */
const python = (program, ...args) => [join(PYTHON_PROGRAMS, program), ...args];

/** @type {Record<string, Stage>} */
export const STAGES = {
  system: { commands: () => [[node, 'tools/testing/system.mjs']] },
  build: { commands: () => [[node, 'tools/build.mjs']] },
  // The source imports generated types.
  types: {
    needs: ['build'],
    commands: () => ['web', 'tools'].map((project) => packageCommand('typescript', 'tsc', ['--project', project])),
  },
  compile: { commands: () => [['cargo', ...CARGO_TEST, '--tests', '--no-run']] },
  rust: {
    needs: ['system', 'compile'],
    commands: () => [['cargo', ...CARGO_TEST, '--tests', '--no-fail-fast', ...ONE_AT_A_TIME]],
    tests: rustTests,
  },
  extending: {
    needs: ['system'],
    after: ['rust'],
    commands: () => [['cargo', ...extendCopy(), ...ONE_AT_A_TIME]],
    tests: rustTests,
  },
  lint: {
    after: ['build', 'rust', 'extending'],
    commands() {
      ensureRustLinters();
      return [
        [node, 'tools/rooms.mjs'],
        ['cargo', 'fmt', '--all', '--check'],
        packageCommand('@biomejs/biome', 'biome', ['ci', '--error-on-warnings']),
        // Each is asked as it is built, so that the build scripts and macros are not compiled again.
        clippy(...TESTED_CRATES, '--all-targets'),
        ...TOOLS.map((name) => clippy('--profile', 'tool', '--package', name)),
        ...WASM_PACKAGES.map((name) => clippy('--release', '--target', WASM_TARGET, '--package', name)),
      ];
    },
  },
  wheel: { needs: ['build'], commands: () => [[node, 'tools/testing/wheel.mjs']] },
  python: {
    needs: ['wheel'],
    commands: () => [
      python('ruff', 'check', 'python', 'examples'),
      python('ruff', 'format', '--check', 'python'),
      python('mypy', '--config-file', 'python/pyproject.toml'),
      python('pytest', '--verbose', 'python/tests'),
    ],
    tests: pythonTests,
  },
  browser: playwright('browser'),
  manual: playwright('manual', ['browser']),
  // It packs dist/, which the manual's tests write to.
  package: playwright('package', ['browser', 'manual']),
  firefox: playwright('firefox', ['lint']),
  notebook: { ...playwright('notebook', ['package']), needs: ['system', 'wheel'] },
};
