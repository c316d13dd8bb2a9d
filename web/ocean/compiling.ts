// Has the browser compile pipelines side by side, away from the thread that draws the page. wgpu has no call for that.
//
// The engine asks for each pipeline twice. The first request's label ends in `#` and a ticket, and our device makes it
// asynchronous. Once told that the ticket is done, the engine asks again with the same shader module, and gets the result.
import type { Device } from '../generated/spindrift.js';

const ready = new WeakMap<GPUShaderModule, object>();
const underWay = new Set<Promise<void>>();

function deferring<Descriptor extends GPUObjectDescriptorBase, Pipeline extends object>(
  engine: Device,
  moduleOf: (descriptor: Descriptor) => GPUShaderModule,
  build: (descriptor: Descriptor) => Pipeline,
  order: (descriptor: Descriptor) => Promise<Pipeline>,
): (descriptor: Descriptor) => Pipeline {
  return (descriptor) => {
    const [module, [label, ticket]] = [moduleOf(descriptor), `${descriptor.label}`.split('#')];
    if (ticket === undefined) return (ready.get(module) ?? build(descriptor)) as Pipeline;
    const ordered = order({ ...descriptor, label })
      .then((pipeline) => ready.set(module, pipeline))
      .catch(() => {}) // The second request then builds it, which reports the error.
      .then(() => {
        underWay.delete(ordered);
        engine.compiled(Number(ticket));
      });
    underWay.add(ordered);
    return {} as Pipeline; // The engine drops this one.
  };
}

export function compileInBackground(engine: Device): void {
  const device = engine.raw();
  const plain: GPUDevice = Object.getPrototypeOf(device);
  device.createComputePipeline = deferring(
    engine,
    ({ compute }: GPUComputePipelineDescriptor) => compute.module,
    (descriptor) => plain.createComputePipeline.call(device, descriptor),
    (descriptor) => device.createComputePipelineAsync(descriptor),
  );
  device.createRenderPipeline = deferring(
    engine,
    ({ vertex }: GPURenderPipelineDescriptor) => vertex.module,
    (descriptor) => plain.createRenderPipeline.call(device, descriptor),
    (descriptor) => device.createRenderPipelineAsync(descriptor),
  );
}

/** Resolves when one more pipeline is done. A frame that waited may need only some of those that are compiling. */
export async function compiled(): Promise<void> {
  if (underWay.size > 0) await Promise.race(underWay);
}

export async function allCompiled(): Promise<void> {
  await Promise.all(underWay);
}
