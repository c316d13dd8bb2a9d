import { defineConfig } from '@playwright/test';
import { ensureTestBrowser } from './tools/setup/system.mjs';
import { launchOptions } from './tools/site/browser.mjs';

ensureTestBrowser();

const usual = launchOptions();
/** Blending the page's layers on the software rasteriser is slow. Without it, only `toBlob` can read a canvas. */
const withoutCompositor = { ...usual, args: [...usual.args, '--disable-gpu-compositing'] };

export default defineConfig<{ draws: boolean }>({
  // Most of a test's time goes to compiling shaders, on one thread.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  snapshotPathTemplate: '{testDir}/pictures/{arg}{ext}',
  // Timeouts only end a hang. Beside the engine's tests, on two cores, a test takes up to four times what it does alone.
  timeout: 900_000,
  expect: { timeout: 180_000 },
  use: { launchOptions: usual, viewport: { width: 320, height: 180 } },
  projects: [
    { name: 'browser', testDir: 'tests/browser', use: { launchOptions: withoutCompositor } },
    { name: 'package', testDir: 'tests/package', testMatch: '*.spec.js', workers: 1 },
    { name: 'manual', testDir: 'tests/manual' },
    { name: 'notebook', testDir: 'tests/notebook', workers: 1 },
    { name: 'firefox', testDir: 'tests/firefox' },
    { name: 'soak', testDir: 'tests/soak', timeout: 3_600_000, workers: 1, use: { draws: true } },
  ],
});
