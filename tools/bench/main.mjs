// npm run bench [-- CASE ... --passes --seconds N --no-build]
//
// Times on a software rasteriser mean nothing alone, so each is given in yardsticks: multiples of a fixed shader's frame
// time, measured in the same run. They repeat to about 25%.
import { parseArgs } from 'node:util';
import { ensurePackages } from '../setup/packages.mjs';
import { fail } from '../setup/shell.mjs';
import { ensureChromium } from '../setup/system.mjs';
import { buildSite } from '../site/build.mjs';
import { serveSite } from '../site/serve.mjs';
import { measureCells } from './cells.mjs';
import { measureChunks } from './chunks.mjs';
import { measureCounts } from './counts.mjs';
import { printHeadline } from './headline.mjs';
import { measureMemory, measurePage, PAGES } from './pages.mjs';
import { measureSteps } from './steps.mjs';
import { measureBodies, measureOcclusion } from './tiles.mjs';

/** Each prints a table of its own. */
const DETAILS = {
  counts: measureCounts,
  occlusion: measureOcclusion,
  bodies: measureBodies,
  steps: measureSteps,
  cells: measureCells,
  chunks: measureChunks,
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { passes: { type: 'boolean' }, seconds: { type: 'string', default: '10' }, 'no-build': { type: 'boolean' } },
});
const names = [...Object.keys(PAGES), 'memory', ...Object.keys(DETAILS)];
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) fail(`There is no case "${unknown}". The cases are: ${names.join(', ')}`);

ensurePackages();
ensureChromium();
if (!options['no-build']) await buildSite();
const site = await serveSite();
const { encodeScene } = await import(new URL('../../dist/spindrift-ocean.js', import.meta.url).href);

/** @type {import('./measure.mjs').Run} */
const run = {
  url: async (address, scene) => site.url + address + (scene ? `#s=${await encodeScene(scene)}` : ''),
  seconds: options.seconds,
  listsPasses: options.passes ?? false,
  misses: [],
};

/** @param {string} name */
function begins(name) {
  const isChosen = positionals.length === 0 || positionals.includes(name);
  if (isChosen) console.log(`Measuring ${name}`);
  return isChosen;
}

/** @type {Record<string, import('./pages.mjs').PageFigures>} */
const pages = {};
for (const name of Object.keys(PAGES)) if (begins(name)) pages[name] = await measurePage(run, name);
const megabytes = begins('memory')
  ? [await measureMemory(run, 'island'), await measureMemory(run, 'island-inert')]
  : [];
for (const [name, measure] of Object.entries(DETAILS)) if (begins(name)) await measure(run);
await site.close();

run.misses.push(...printHeadline(pages, megabytes));
if (run.misses.length > 0) fail(run.misses.join('\n'));
