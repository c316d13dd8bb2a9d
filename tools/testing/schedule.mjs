// Runs stages side by side, each as a few programs in a row.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { root } from '../setup/shell.mjs';

/**
 * @typedef {{ name: string, seconds: number, outcome: 'passed' | 'failed' | 'skipped' }} Test
 * @typedef {{ text: string, seconds: number }} Line `seconds` is the wait for it since the line before.
 *
 * @typedef {object} Stage
 * @property {string[]} [needs] These run first, named or not, and must pass.
 * @property {string[]} [after] It waits for these if they run, to keep the cores from being oversubscribed.
 * @property {() => string[][]} commands Each is a program and its arguments.
 * @property {(lines: Line[]) => Test[]} [tests] Finds the tests in what the commands printed.
 *
 * @typedef {{ name: string, hasPassed: boolean, start: number, end: number, tests: Test[] }} Result
 */

const now = () => performance.now() / 1000;

/**
 * @param {string[]} command
 * @param {Line[]} lines
 */
async function runCommand([program = '', ...args], lines) {
  const child = spawn(program, args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => child.kill();
  process.on('exit', stop);
  for (const input of [child.stdout, child.stderr]) {
    let last = now();
    createInterface({ input }).on('line', (text) => {
      lines.push({ text, seconds: now() - last });
      last = now();
    });
  }
  const [status] = await once(child, 'close').finally(() => process.off('exit', stop));
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(' ')}`);
}

/**
 * What it prints is held back until it ends, so that it stays in one piece.
 * @param {string} name
 * @param {Stage} stage
 * @returns {Promise<Result>}
 */
async function runStage(name, { commands, tests }) {
  /** @type {Line[]} */
  const lines = [];
  const start = now();
  console.log(`Started ${name}`);
  let failure = '';
  try {
    for (const command of commands()) await runCommand(command, lines);
  } catch (error) {
    failure = `${/** @type {Error} */ (error).message}\n`;
  }
  const [end, verdict] = [now(), failure ? `${failure}Failed` : 'Passed'];
  console.log(`${lines.map(({ text }) => text).join('\n')}\n${verdict} ${name} in ${Math.round(end - start)} s\n`);
  return { name, hasPassed: !failure, start, end, tests: tests?.(lines) ?? [] };
}

/**
 * @param {Record<string, Stage>} stages Each after those that it waits for.
 * @param {string[]} named
 * @returns {Promise<Result[]>} Of those that ran.
 */
export async function runStages(stages, named) {
  const wanted = new Set(named);
  for (const name of wanted) for (const needed of stages[name]?.needs ?? []) wanted.add(needed);
  /** @type {Map<string, Promise<Result | undefined>>} */
  const runs = new Map();
  const ends = (/** @type {string[]} */ names = []) => Promise.all(names.map((name) => runs.get(name)));
  for (const [name, stage] of Object.entries(stages).filter(([name]) => wanted.has(name))) {
    const run = Promise.all([ends(stage.needs), ends(stage.after)]).then(([needed]) =>
      needed.every((result) => result?.hasPassed) ? runStage(name, stage) : undefined,
    );
    runs.set(name, run);
  }
  return (await Promise.all(runs.values())).flatMap((result) => result ?? []);
}
