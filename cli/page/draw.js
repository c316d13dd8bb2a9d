// What `render` runs in the browser.

const MODULE = new URL('../dist/spindrift-ocean.js', import.meta.url).href;
const LOSSY_QUALITY = 0.9;

/**
 * @typedef {object} Job
 * @property {string} scene
 * @property {string} baseUrl
 * @property {number} width
 * @property {number} height
 * @property {string} type
 * @property {import('../../web/index.ts').QualityLevel} quality
 * @property {number} [time]
 * @property {number} seconds
 */

/** Whether there is a real one, and a canvas that it draws on can be read back. */
export async function hasGpu() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter || adapter.info.isFallbackAdapter || adapter.info.architecture === 'swiftshader') return false;
  const device = await adapter.requestDevice();
  const canvas = new OffscreenCanvas(1, 1);
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  context.getCurrentTexture();
  await Promise.all([canvas.convertToBlob(), device.queue.onSubmittedWorkDone()]);
  device.destroy();
  return true;
}

/** @param {Blob} blob */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {Job} job */
export async function draw({ scene, baseUrl, width, height, type, quality, time, seconds }) {
  /** @type {typeof import('../../web/index.ts')} */
  const { createOcean, OceanError } = await import(MODULE);
  try {
    // Outside the page, it draws no frame but the one that is asked for.
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const ocean = await createOcean(canvas, { scene, baseUrl, quality, paused: true, controls: false });
    /** @type {unknown} */
    let fault;
    ocean.addEventListener('error', ({ detail }) => {
      fault ??= detail;
    });
    if (time !== undefined) await ocean.set('/time', time);
    await ocean.step(seconds);
    const png = await ocean.screenshot();
    if (fault) throw fault;

    const copy = new OffscreenCanvas(width, height);
    const context = copy.getContext('2d', { willReadFrequently: true });
    context?.drawImage(await createImageBitmap(png), 0, 0);
    // Some drivers fail without a word, and leave the canvas clear.
    if (!context?.getImageData(0, 0, 1, 1).data[3]) throw new OceanError('gpu-error', 'The GPU drew nothing.');
    const blob = type === png.type ? png : await copy.convertToBlob({ type, quality: LOSSY_QUALITY });
    return { base64: await toBase64(blob) };
  } catch (error) {
    if (!(error instanceof OceanError)) throw error;
    return { refusal: { code: error.code, message: error.message, path: error.path } };
  }
}
