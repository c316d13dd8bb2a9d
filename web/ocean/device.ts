// The one GPU device that all oceans on a page share.
import type { Device } from '../generated/spindrift.js';
import { OceanError, rethrow } from './errors.ts';
import { loadEngine } from './wasm.ts';

export interface SharedDevice {
  device: Device;
  /** Those to tell when the device fails. */
  watchers: Set<(error: OceanError) => void>;
}

let shared: Promise<SharedDevice> | undefined;

export function sharedDevice(): Promise<SharedDevice> {
  shared ??= requestDevice().catch((error) => {
    shared = undefined;
    rethrow(error);
  });
  return shared;
}

async function requestDevice(): Promise<SharedDevice> {
  if (!globalThis.navigator || !('gpu' in navigator) || !navigator.gpu) throw missingWebGpu();
  const engine = await loadEngine();
  const watchers: SharedDevice['watchers'] = new Set();
  const device = await engine.Device.request((code: 'device-lost' | 'gpu-error', message: string) => {
    if (code === 'device-lost') shared = undefined;
    else console.error(`Spindrift: ${message}`);
    const error = new OceanError(code, code === 'device-lost' ? `The graphics device was lost. ${message}` : message);
    // Watchers call into the engine, which may be in the middle of the call that failed.
    queueMicrotask(() => {
      for (const watcher of [...watchers]) watcher(error);
    });
  });
  return { device, watchers };
}

function missingWebGpu(): OceanError {
  const remedy =
    globalThis.isSecureContext === false
      ? 'which browsers offer only to pages served over HTTPS or from localhost.'
      : 'which this browser does not offer. A current Chrome, Edge, Safari or Firefox does.';
  return new OceanError('no-webgpu', `This ocean needs WebGPU, ${remedy}`);
}
