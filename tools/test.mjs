// npm test [-- lint | types | rust | extending | browser | manual | package ...]: every stage, or those named.
import { extendCopy } from './extending.mjs';
import { ensurePackages, runPackage } from './setup/packages.mjs';
import { ensureRust, ensureRustLinters, WASM_TARGET } from './setup/rust.mjs';
import { fail, run, runAside } from './setup/shell.mjs';
import { ensureChromium, ensureSoftwareVulkan } from './setup/system.mjs';
import { buildSite } from './site/build.mjs';
import { WASM_PACKAGES } from './site/wasm.mjs';

/** @type {Record<string, () => void | Promise<void>>} */
const stages = {
  lint() {
    run('node', ['tools/rooms.mjs']);
    ensureRustLinters();
    run('cargo', ['fmt', '--all', '--check']);
    runPackage('@biomejs/biome', 'biome', ['ci', '--error-on-warnings']);
    run('cargo', ['clippy', '--locked', '--workspace', '--all-targets', '--', '-D', 'warnings']);
    const packages = WASM_PACKAGES.flatMap((name) => ['--package', name]);
    run('cargo', ['clippy', '--locked', '--target', WASM_TARGET, ...packages, '--', '-D', 'warnings']);
  },
  async types() {
    await buildSite(); // The source imports generated types.
    runPackage('typescript', 'tsc', ['--project', 'web']);
    runPackage('typescript', 'tsc', ['--project', 'tools']);
  },
  async rust() {
    ensureSoftwareVulkan();
    run('cargo', ['test', '--locked', '--workspace', '--no-run']);
    await runAside('cargo', ['test', '--locked', '--workspace']);
  },
  async extending() {
    ensureSoftwareVulkan();
    await runAside('cargo', extendCopy());
  },
  async browser() {
    ensureChromium();
    await buildSite();
    runPackage('@playwright/test', 'playwright', ['test', '--project=browser']);
  },
  async manual() {
    ensureChromium();
    await buildSite();
    runPackage('@playwright/test', 'playwright', ['test', '--project=manual']);
  },
  async package() {
    ensureChromium();
    await buildSite();
    runPackage('@playwright/test', 'playwright', ['test', '--project=package']);
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(stages, name));
if (unknown) fail(`There is no stage "${unknown}". The stages are: ${Object.keys(stages).join(', ')}`);

ensurePackages();
ensureRust();
/** @param {string} name */
async function runStage(name) {
  if (named.length > 0 && !named.includes(name)) return;
  const start = performance.now();
  await stages[name]?.();
  console.log(`\nPassed ${name} in ${Math.round((performance.now() - start) / 1000)} s\n`);
}

await runStage('lint');
await runStage('types');
// Each of these spends much of its time waiting on one thread, so they run side by side.
await Promise.all([runStage('rust').then(() => runStage('extending')), runStage('browser')]);
await runStage('manual');
// Alone, since it packs dist/ and builds a clone with this checkout's target/.
await runStage('package');
