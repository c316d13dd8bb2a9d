import { parseArgs } from 'node:util';
import { Failure, UsageError } from '../errors.mjs';
import { SOURCE_HELP, withScene } from '../scene.mjs';

export const HELP = `Usage: spindrift-ocean check FILE...

Reads each scene and its assets as the playground would, with no browser or GPU.
A fault is given as FILE: POINTER: CAUSE, and makes the exit code 1.
${SOURCE_HELP}`;

/** @param {string[]} args */
export async function run(args) {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length === 0) throw new UsageError('Name a scene file.');
  for (const source of positionals) {
    await withScene(source, {}, async ({ name }) => console.log(`${name}: OK`)).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      process.exitCode = 1;
    });
  }
}
