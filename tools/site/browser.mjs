// Headless Chromium with WebGPU on its software rasteriser, which gives the same picture with or without a GPU.
import { ensureChromium } from '../setup/system.mjs';

export function launchOptions() {
  return {
    executablePath: ensureChromium(),
    args: [
      // Without a GPU, WebGPU reaches the canvas only with all five.
      '--enable-unsafe-webgpu',
      '--enable-features=Vulkan',
      '--use-vulkan=swiftshader',
      '--use-webgpu-adapter=swiftshader',
      '--use-angle=swiftshader',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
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
