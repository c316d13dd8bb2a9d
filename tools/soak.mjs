// npm run soak [-- PLAYWRIGHT ARGUMENTS]: the tests that are too long for every commit.
import { runPackage } from './setup/packages.mjs';
import { run } from './setup/shell.mjs';
import { ensureChromium, ensureSoftwareVulkan } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

ensureChromium();
await buildSite();
if (process.argv.length === 2) {
  ensureSoftwareVulkan();
  run('cargo', ['test', '--locked', '--workspace', '--', '--ignored']);
}
runPackage('@playwright/test', 'playwright', ['test', '--project=soak', ...process.argv.slice(2)]);
