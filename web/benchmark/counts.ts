// Counts what the page asks of WebGPU. These are the same on every device, so they show what software's times hide.

export interface Counts {
  submissions: number;
  passes: number;
  dispatches: number;
  draws: number;
  /** Of the targets that render passes store. */
  targetBytes: number;
}

type Undo = () => void;

const viewBytes = new WeakMap<object, number>();

function texelBytes(format: GPUTextureFormat): number {
  const [, channels = '', bits = 32] = /^([rgba]+)(8|16|32)/.exec(format) ?? [];
  return (Math.max(channels.length, 1) * Number(bits)) / 8;
}

/** Calls `heard` after each call of a method. */
export function listen<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  heard: (call: { self: Owner; args: unknown[]; result: unknown; ms: number }) => void,
): Undo {
  const method = owner[name] as (...args: unknown[]) => unknown;
  owner[name] = function (this: Owner, ...args: unknown[]) {
    const startMs = performance.now();
    const result = method.apply(this, args);
    heard({ self: this, args, result, ms: performance.now() - startMs });
    return result;
  } as Owner[Name];
  return () => {
    owner[name] = method as Owner[Name];
  };
}

/** A view does not tell its size, so this must be on from before an ocean is made. */
export function noteViewSizes(): Undo {
  return listen(GPUTexture.prototype, 'createView', ({ self, args, result }) => {
    const level = (args[0] as GPUTextureViewDescriptor | undefined)?.baseMipLevel ?? 0;
    viewBytes.set(result as object, (self.width >> level) * (self.height >> level) * texelBytes(self.format));
  });
}

function storedBytes({ colorAttachments, depthStencilAttachment: depth }: GPURenderPassDescriptor): number {
  const stored = [
    ...[...colorAttachments].filter((color) => color?.storeOp === 'store'),
    depth?.depthStoreOp === 'store' ? depth : null,
  ];
  return stored.reduce((sum, target) => sum + ((target && viewBytes.get(target.view)) ?? 0), 0);
}

export async function countDuring(work: () => Promise<void>): Promise<Counts> {
  const counts: Counts = { submissions: 0, passes: 0, dispatches: 0, draws: 0, targetBytes: 0 };
  const draws = ['draw', 'drawIndexed', 'drawIndirect', 'drawIndexedIndirect'] as const;
  const dispatches = ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect'] as const;
  const undos = [
    listen(GPUQueue.prototype, 'submit', () => counts.submissions++),
    listen(GPUCommandEncoder.prototype, 'beginComputePass', () => counts.passes++),
    listen(GPUCommandEncoder.prototype, 'beginRenderPass', ({ args }) => {
      counts.passes++;
      counts.targetBytes += storedBytes(args[0] as GPURenderPassDescriptor);
    }),
    ...dispatches.map((name) => listen(GPUComputePassEncoder.prototype, name, () => counts.dispatches++)),
    ...draws.map((name) => listen(GPURenderPassEncoder.prototype, name, () => counts.draws++)),
  ];
  try {
    await work();
  } finally {
    for (const undo of undos) undo();
  }
  return counts;
}
