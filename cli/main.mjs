#!/usr/bin/env node
// The `spindrift-ocean` command.
import { readFileSync } from 'node:fs';
import { Failure, UsageError } from './errors.mjs';

/** @type {Record<string, () => Promise<{ HELP: string, run: (args: string[]) => Promise<void> }>>} */
const COMMANDS = {
  serve: () => import('./commands/serve.mjs'),
  check: () => import('./commands/check.mjs'),
  link: () => import('./commands/link.mjs'),
  page: () => import('./commands/page.mjs'),
  render: () => import('./commands/render.mjs'),
};

const HELP = `Usage: spindrift-ocean COMMAND [options]

  serve                    Serves the playground on this machine
  check FILE...            Says what is wrong with a scene or its assets
  link FILE                Prints a link that holds the scene
  page FILE -o OUT.html    Writes one HTML file that shows the scene
  render FILE -o OUT.png   Makes a picture with your Chrome, Edge or Chromium

  -h, --help               After a command, lists its options
  -v, --version

The exit code is 0 for success, 1 for a failure, and 2 for wrong usage.`;

const isHelp = (/** @type {string} */ arg) => arg === '--help' || arg === '-h';

/** @param {string[]} args */
async function main([name, ...args]) {
  if (name === undefined) throw new UsageError(HELP);
  if (name === 'help' && args[0]) return main([args[0], '--help']);
  if (name === 'help' || isHelp(name)) return console.log(HELP);
  if (name === '--version' || name === '-v') {
    return console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
  }
  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.() : undefined;
  if (!command) throw new UsageError(`There is no command "${name}".\n\n${HELP}`);
  if (args.some(isHelp)) return console.log(command.HELP);
  await command.run(args).catch((error) => {
    const isUsage = error instanceof UsageError || String(error?.code).startsWith('ERR_PARSE_ARGS');
    throw isUsage ? new UsageError(`${error.message}\nSee: spindrift-ocean ${name} --help`) : error;
  });
}

await main(process.argv.slice(2)).catch((error) => {
  // Anything else is a bug, and keeps its stack.
  console.error(error instanceof Failure ? error.message : error);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
