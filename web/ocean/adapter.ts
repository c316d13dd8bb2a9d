// Finds a graphics adapter, and has the engine open it in a way that every WebGPU browser accepts.
import { OceanError } from './errors.ts';

const BROWSERS = 'Chrome, Edge or Samsung Internet, Safari 26 or later, or Firefox on Windows or a recent Mac';

let powerPreference: GPUPowerPreference | undefined;

/** For a page that is nothing but the ocean. A figure in someone's article should not wake a laptop's second GPU. */
export function preferHighPerformance(): void {
  powerPreference = 'high-performance';
}

const refusal = (cause: string) => new OceanError('no-webgpu', `This ocean needs WebGPU, ${cause}`);

/** Refuses a browser with no WebGPU at all, so that the caller starts no download. */
export function requireWebGpu(): GPU {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) {
    throw refusal(
      globalThis.isSecureContext === false
        ? 'which browsers offer only to pages served over HTTPS or from localhost.'
        : `which this browser does not offer. It works in a current ${BROWSERS}.`,
    );
  }
  return gpu;
}

/** Throws at once where `requireWebGpu` does. */
export function requestAdapter(): Promise<GPUAdapter> {
  const gpu = requireWebGpu();
  const refuse = (): never => {
    throw refusal(
      'which this browser has switched off on this computer. ' +
        "Turn on graphics acceleration in the browser's settings, update the graphics driver, or try another browser.",
    );
  };
  return gpu.requestAdapter(powerPreference && { powerPreference }).then((adapter) => adapter ?? refuse(), refuse);
}

/**
 * Gives `adapter` to the request that `open` makes before it returns.
 *
 * wgpu cannot be handed one, and it names every limit that it knows, of which a browser refuses any that is newer than
 * itself. The engine needs only the defaults, so none is named.
 */
export function openWith<T>(adapter: GPUAdapter, open: () => T): T {
  const { gpu } = navigator;
  const requestDevice = adapter.requestDevice.bind(adapter);
  adapter.requestDevice = (descriptor) => requestDevice({ ...descriptor, requiredLimits: {} });
  const own = Object.getOwnPropertyDescriptor(gpu, 'requestAdapter');
  gpu.requestAdapter = async () => adapter;
  try {
    return open();
  } finally {
    if (own) Object.defineProperty(gpu, 'requestAdapter', own);
    else Reflect.deleteProperty(gpu, 'requestAdapter');
  }
}
