// npm run soak [-- PLAYWRIGHT ARGUMENTS]: the tests that are too long for every commit.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runPackage } from './setup/packages.mjs';
import { CARGO_TEST } from './setup/rust.mjs';
import { root, run } from './setup/shell.mjs';
import { ensureSoftwareVulkan } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';

await buildSite();
if (process.argv.length === 2) {
  ensureSoftwareVulkan();
  // Without these files, their tests are ignored too.
  const hasFiles = existsSync(join(root, '..', 'shared', 'reference', 'files'));
  if (!hasFiles) console.log('Skipped: the tests that read ../shared/reference/files, which is absent.');
  const skipped = hasFiles ? [] : ['--skip', 'reference::', '--skip', 'meshes::'];
  run('cargo', [...CARGO_TEST, '--tests', '--', '--ignored', ...skipped]);
}
runPackage('@playwright/test', 'playwright', ['test', '--project=soak', ...process.argv.slice(2)]);
