// npm run soak [-- PLAYWRIGHT ARGUMENTS]: the tests that are too long for every commit.
import { runPackage } from './setup/packages.mjs';
import { CARGO_TEST } from './setup/rust.mjs';
import { run } from './setup/shell.mjs';
import { ensureSoftwareVulkan } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

await buildSite();
if (process.argv.length === 2) {
  ensureSoftwareVulkan();
  run('cargo', [...CARGO_TEST, '--tests', '--', '--ignored']);
}
runPackage('@playwright/test', 'playwright', ['test', '--project=soak', ...process.argv.slice(2)]);
