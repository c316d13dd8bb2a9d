// Has the browser compile a frame's pipelines side by side, away from the thread that draws the page.
//
// wgpu builds pipelines only one by one. So the engine rehearses a frame, and our device makes the requests that are
// labelled so asynchronous. When the engine asks again with the same shader module, the pipeline is ready.
import type { Viewer } from '../generated/spindrift.js';

const ready = new WeakMap<GPUShaderModule, object>();
const underWay = new Set<Promise<unknown>>();

function deferring<Descriptor extends GPUObjectDescriptorBase, Pipeline extends object>(
  moduleOf: (descriptor: Descriptor) => GPUShaderModule,
  build: (descriptor: Descriptor) => Pipeline,
  order: (descriptor: Descriptor) => Promise<Pipeline>,
): (descriptor: Descriptor) => Pipeline {
  return (descriptor) => {
    const module = moduleOf(descriptor);
    if (descriptor.label !== 'rehearsal') return (ready.get(module) ?? build(descriptor)) as Pipeline;
    const ordered = order(descriptor)
      .then((pipeline) => ready.set(module, pipeline))
      .catch(() => {}) // Building it for the real frame reports the error.
      .finally(() => underWay.delete(ordered));
    underWay.add(ordered);
    return {} as Pipeline; // A rehearsal uses none.
  };
}

export function allowRehearsals(device: GPUDevice): void {
  device.createComputePipeline = deferring(
    ({ compute }: GPUComputePipelineDescriptor) => compute.module,
    (descriptor) => GPUDevice.prototype.createComputePipeline.call(device, descriptor),
    (descriptor) => device.createComputePipelineAsync(descriptor),
  );
  device.createRenderPipeline = deferring(
    ({ vertex }: GPURenderPipelineDescriptor) => vertex.module,
    (descriptor) => GPUDevice.prototype.createRenderPipeline.call(device, descriptor),
    (descriptor) => device.createRenderPipelineAsync(descriptor),
  );
}

/** Resolves when the pipelines of the viewer's next frame are ready. Undefined if they already are. */
export function compileAhead(viewer: Viewer): Promise<unknown> | undefined {
  viewer.rehearse();
  return underWay.size > 0 ? Promise.all(underWay) : undefined;
}
