// Headless Chromium with WebGPU on its software rasteriser, which gives the same picture with or without a GPU.
import { QUIET_FLAGS, SOFTWARE_FLAGS } from '../../cli/browser/flags.mjs';
import { ensureChromium } from '../setup/system.mjs';

export function launchOptions() {
  return {
    executablePath: ensureChromium(),
    args: [...SOFTWARE_FLAGS, ...QUIET_FLAGS],
  };
}

/**
 * Reports uncaught errors, console errors, and WebGPU's validation errors, which Chromium logs as mere warnings.
 * @param {import('playwright-core').Page} page
 * @param {(problem: string) => void} report
 */
export function watchProblems(page, report) {
  page.on('pageerror', (error) => report(error.stack || error.message));
  page.on('console', (message) => {
    const fromGpu = /\[Invalid |WGSL|While (validating|encoding|calling)|GPUValidationError/.test(message.text());
    if (message.type() === 'error' || fromGpu) report(message.text());
  });
}

/** For a screenshot of a paused embed. */
export const WITHOUT_PLAY_BUTTON = { style: '[part~="play"] { display: none !important }' };
