// Draws a scene in the user's own browser, on the GPU if there is one.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { withPage } from './browser/chrome.mjs';
import { chooseBrowser } from './browser/find.mjs';
import { GPU_FLAGS, SOFTWARE_FLAGS } from './browser/flags.mjs';
import { Failure } from './errors.mjs';
import { distFolder, loadLibrary } from './library.mjs';

/** A driver that cannot serve the browser may leave it waiting for ever. */
const GPU_PROBE_MS = 20_000;
const GPU_FAULTS = ['no-webgpu', 'device-lost', 'gpu-error'];

export const QUALITIES = /** @type {const} */ (['low', 'medium', 'high', 'ultra']);
/** @type {Record<string, string>} */
export const FORMATS = { '.png': 'image/png', '.jpg': 'image/jpeg', '.jpeg': 'image/jpeg', '.webp': 'image/webp' };

/** What must be served beside a scene that is to be drawn. */
export const drawingFolders = () => ({
  'dist/': distFolder(),
  'page/': fileURLToPath(new URL('page', import.meta.url)),
});

/** On Linux a GPU has a device file. Without one, the browser would only struggle with Mesa's software driver. */
const mayHaveGpu = () => process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl'].some(existsSync);

/**
 * @param {import('./scene.mjs').OpenScene} open
 * @param {Omit<import('./page/draw.js').Job, 'scene' | 'baseUrl'>} picture
 * @param {{ browser?: string, software?: boolean }} means
 * @returns {Promise<Buffer>}
 */
export async function drawPicture({ scene, baseUrl, origin, secret }, picture, { browser, software }) {
  const { OceanError } = await loadLibrary();
  const program = chooseBrowser(browser);
  /** @param {boolean} needsGpu */
  async function draw(needsGpu) {
    const page = `${origin}${secret}page/`;
    const script = `import(${JSON.stringify(`${page}draw.js`)})`;
    const job = JSON.stringify({ ...picture, scene: JSON.stringify(scene), baseUrl });
    const flags = needsGpu ? GPU_FLAGS : SOFTWARE_FLAGS;
    const { base64, refusal } = await withPage(program, flags, page, async (evaluate) => {
      if (needsGpu && !(await evaluate(`${script}.then(({ hasGpu }) => hasGpu())`, GPU_PROBE_MS))) {
        throw new Failure('The browser found no GPU.');
      }
      return evaluate(`${script}.then(({ draw }) => draw(${job}))`);
    });
    if (refusal) throw new OceanError(refusal.code, refusal.message, refusal.path);
    return Buffer.from(base64, 'base64');
  }
  /** @param {Error & { code?: string }} error */
  function fallBack(error) {
    // A driver may also take the whole browser down.
    if (!(error instanceof Failure || GPU_FAULTS.includes(error.code ?? ''))) throw error;
    console.error(`${error.message.split('\n')[0]} Drawing in software instead, which is slower.`);
    return draw(false);
  }
  const onGpu = async () => (mayHaveGpu() ? draw(true) : Promise.reject(new Failure('This machine has no GPU.')));
  return software ? draw(false) : onGpu().catch(fallBack);
}
