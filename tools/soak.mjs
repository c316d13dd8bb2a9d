// npm run soak [-- PLAYWRIGHT ARGUMENTS]: the browser tests that are too long for every commit.
import { runPackage } from './setup/packages.mjs';
import { ensureChromium } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

ensureChromium();
await buildSite();
runPackage('@playwright/test', 'playwright', ['test', '--project=soak', ...process.argv.slice(2)]);
