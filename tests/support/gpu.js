// What a page asks of the GPU and of wasm, counted without its knowing.
import { expect } from './test.js';

/**
 * For `addInitScript`. `window.watched` has the resources made by kind, the submissions, the pipelines that are
 * compiling, the times that a canvas gave its texture, and the latest engine's memory.
 * With `dropsWork`, each frame is still prepared and validated, but not rasterised.
 */
export function watchGpu({ dropsWork = false } = {}) {
  window.watched = { made: {}, submissions: 0, compiling: 0, canvasTextures: 0 };
  const wrap = (owner, name, wrapper) => {
    const original = owner[name];
    owner[name] = function (...args) {
      return wrapper(() => original.apply(this, args), this, args[0]);
    };
  };
  const onCanvas = new WeakSet();
  wrap(GPUCanvasContext.prototype, 'getCurrentTexture', (get) => {
    const texture = get();
    onCanvas.add(texture);
    watched.canvasTextures++;
    return texture;
  });
  // WebGPU has no way to use an encoder, or the view of a canvas, for a second frame.
  for (const { prototype } of [GPUDevice, GPUTexture]) {
    for (const name of Object.keys(prototype).filter((key) => /^create(?!CommandEncoder)/.test(key))) {
      wrap(prototype, name, (create, owner, descriptor) => {
        const kind = `${name} ${descriptor?.label ?? ''}`.trim();
        if (!onCanvas.has(owner)) watched.made[kind] = (watched.made[kind] ?? 0) + 1;
        return create();
      });
    }
  }
  for (const name of ['createComputePipelineAsync', 'createRenderPipelineAsync']) {
    wrap(GPUDevice.prototype, name, (compile) => {
      watched.compiling++;
      return compile().finally(() => watched.compiling--);
    });
  }
  wrap(GPUQueue.prototype, 'submit', (submit, queue) => {
    watched.queue = queue;
    watched.submissions++;
    if (!dropsWork) submit();
  });
  for (const name of ['instantiate', 'instantiateStreaming']) {
    wrap(WebAssembly, name, async (instantiate) => {
      const result = await instantiate();
      watched.memory = (result.instance ?? result).exports.memory;
      return result;
    });
  }
}

/** Waits until the page has stopped submitting, and sees that it stays so. */
export async function expectRest(page, { frames = 10 } = {}) {
  const submissionsOverFrames = () =>
    page.evaluate(async (count) => {
      const before = watched.submissions;
      // A page that waits for a slow GPU, or for a pipeline, is not at rest.
      const compiling = watched.compiling;
      await watched.queue?.onSubmittedWorkDone();
      // A picture is refined a quarter of a second after it last changed.
      await new Promise((resolve) => setTimeout(resolve, 400));
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
      return watched.submissions - before + compiling + watched.compiling;
    }, frames);
  await expect.poll(submissionsOverFrames).toBe(0);
  expect(await submissionsOverFrames()).toBe(0);
}
