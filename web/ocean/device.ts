// The one GPU device that all oceans on a page share, and the one that takes its place when it is lost.
import type { Device, Viewer } from '../generated/spindrift.js';
import { openWith, requestAdapter } from './adapter.ts';
import { compileInBackground } from './compiling.ts';
import { describeError, OceanError, rethrow } from './errors.ts';
import { loadEngine } from './wasm.ts';

export interface SharedDevice {
  device: Device;
  /** Those to tell when the device fails. */
  watchers: Set<(error: OceanError) => void>;
  /** The first that spoilt a frame. */
  firstError?: string;
  /** An error of work that had waited for its pipelines, and so ran in no error scope. The next frame fails with it. */
  lateError?: string | undefined;
  /** Set once it is lost. Asks for the next device, and rejects with `device-lost` if there is to be none. */
  successor?: () => Promise<SharedDevice>;
}

/** A scene that brings the GPU down would do so for ever, and browsers then take WebGPU away from the whole site. */
const GIVE_UP = { losses: 3, withinMs: 120_000 };
/** While a driver restarts, the browser offers no adapter. */
const WAITS_MS = [0, 500, 1500, 4000];
const NUDGE_EVERY_MS = 4;

let shared: Promise<SharedDevice> | undefined;
let lossTimesMs: number[] = [];

/** Throws at once where `requestAdapter` does. */
export function sharedDevice(): Promise<SharedDevice> {
  shared ??= openDevice(requestAdapter(), noteLoss).catch((error) => {
    shared = undefined;
    rethrow(error);
  });
  return shared;
}

/**
 * Resolves when the GPU has done all that was submitted. Firefox looks only every 100 ms or at a submission, which
 * would hold a fast GPU to 20 frames a second, and a bake to 10 steps.
 */
export function finished(viewer: Viewer): Promise<void> {
  const done = viewer.finished();
  if (!navigator.userAgent.includes('Firefox/')) return done;
  const nudge = ({ device }: SharedDevice) => device.nudge();
  const timer = setInterval(() => shared?.then(nudge, () => {}), NUDGE_EVERY_MS);
  return done.finally(() => clearInterval(timer));
}

/** `onLoss` gives the device's `successor`. */
export async function openDevice(found: Promise<GPUAdapter>, onLoss: typeof noteLoss): Promise<SharedDevice> {
  const [engine, adapter] = await Promise.all([loadEngine(), found]);
  const made: Omit<SharedDevice, 'device'> = { watchers: new Set() };
  const onError = (code: 'device-lost' | 'gpu-error', message: string) => {
    if (code === 'device-lost') made.successor = onLoss(message);
    else console.error(`Spindrift: ${message}`);
    if (code === 'gpu-error') made.lateError ??= message;
    // Watchers call into the engine, which may be in the middle of the call that failed.
    queueMicrotask(() => {
      for (const watcher of [...made.watchers]) watcher(new OceanError(code, message));
    });
  };
  const device = await openWith(adapter, () => engine.Device.request(onError));
  compileInBackground(device);
  return Object.assign(made, { device });
}

function noteLoss(cause: string): () => Promise<SharedDevice> {
  shared = undefined;
  const nowMs = performance.now();
  lossTimesMs = [...lossTimesMs.filter((timeMs) => nowMs - timeMs < GIVE_UP.withinMs), nowMs];
  if (lossTimesMs.length < GIVE_UP.losses) return replaceDevice;
  const message = `The graphics device was lost ${lossTimesMs.length} times in a row, so the ocean has stopped. ${cause}`;
  return () => Promise.reject(new OceanError('device-lost', message.trim()));
}

async function replaceDevice(): Promise<SharedDevice> {
  let failure: unknown;
  for (const waitMs of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    try {
      return await sharedDevice();
    } catch (error) {
      failure = error;
    }
  }
  throw new OceanError('device-lost', `The graphics device was lost, and did not come back. ${describeError(failure)}`);
}
