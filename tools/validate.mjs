// npm run validate [-- LOG]: runs every test of live water and of hulls, the long ones too, and writes docs/validation.md from what they
// measured. Given the saved output of such a run, it only writes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CARGO_TEST, ensureRust } from './setup/rust.mjs';
import { capture, root } from './setup/shell.mjs';
import { ensureSoftwareVulkan } from './setup/system.mjs';
import { hullSeries } from './validation/hulls.mjs';
import { liveWaterSeries } from './validation/live-water.mjs';
import { page } from './validation/page.mjs';
import { plot } from './validation/plot.mjs';

const MODULES = ['scattering::', 'rings::', 'wakes::', 'shore_flow::', 'hulls::'];

function runTests() {
  ensureRust();
  ensureSoftwareVulkan();
  const options = ['--include-ignored', '--nocapture', '--test-threads=1', ...MODULES];
  return capture('cargo', [...CARGO_TEST, '--test', 'engine', '--', ...options]);
}

const output = process.argv[2] ? readFileSync(process.argv[2], 'utf8') : runTests();
// Of a case that is run in several ways, the last counts.
const measured = new Map(
  [...output.matchAll(/measured (\S+ \S+) (\S+)/g)].map(([, name = '', got]) => [name, Number(got)]),
);
/** @param {string} table */
const casesOf = (table) => JSON.parse(readFileSync(join(root, 'tests', 'reference', `${table}.json`), 'utf8')).cases;
const [liveWater, hulls] = [
  liveWaterSeries(casesOf('live_water'), measured),
  hullSeries(casesOf('seakeeping'), measured),
];
mkdirSync(join(root, 'docs', 'validation'), { recursive: true });
for (const each of [...liveWater, ...hulls])
  writeFileSync(join(root, 'docs', 'validation', `${each.name}.svg`), plot(each));
writeFileSync(join(root, 'docs', 'validation.md'), page(liveWater, hulls));
