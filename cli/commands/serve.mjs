import { parseArgs } from 'node:util';
import { numberOption } from '../arguments.mjs';
import { openInBrowser } from '../browser/open.mjs';
import { distFolder } from '../library.mjs';
import { serveDist } from '../server.mjs';

export const DEFAULT_PORT = 5173;

export const HELP = `Usage: spindrift-ocean serve [options]

Serves the playground, embed.html and the module to this machine alone, until Ctrl+C.

  -p, --port N   0 is any free port. The default is ${DEFAULT_PORT}, or the next free one
  --open         Opens the playground in your browser`;

/** @param {string[]} args */
export async function run(args) {
  const { values } = parseArgs({ args, options: { port: { type: 'string', short: 'p' }, open: { type: 'boolean' } } });
  const isPort = (/** @type {number} */ port) => Number.isInteger(port) && port >= 0 && port <= 65535;
  const port = numberOption('--port', values.port ?? `${DEFAULT_PORT}`, 'a whole number from 0 to 65535', isPort);
  const { url } = await serveDist(distFolder(), { port, movesUp: values.port === undefined });
  console.log(`Spindrift is at ${url} (Ctrl+C stops it)`);
  if (values.open) openInBrowser(url);
}
