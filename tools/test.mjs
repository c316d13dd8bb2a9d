// npm test [-- STAGE...]: every stage, or those named. Each starts once those that it needs have passed.
import { ensurePackages } from './setup/packages.mjs';
import { ensureRust } from './setup/rust.mjs';
import { fail } from './setup/shell.mjs';
import { summary } from './testing/report.mjs';
import { runStages } from './testing/schedule.mjs';
import { STAGES } from './testing/stages.mjs';

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) fail(`There is no stage "${unknown}". The stages are: ${Object.keys(STAGES).join(', ')}`);

ensurePackages();
ensureRust();
const results = await runStages(STAGES, named.length > 0 ? named : Object.keys(STAGES));
console.log(summary(results));
process.exitCode = results.every(({ hasPassed }) => hasPassed) ? 0 : 1;
