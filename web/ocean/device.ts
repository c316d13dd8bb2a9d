// The one GPU device that a page's oceans share with their engine, and the one that takes its place when it is lost.
import type { Device, Viewer } from '../generated/spindrift.js';
import { openWith, requestAdapter } from './adapter.ts';
import { compileInBackground } from './compiling.ts';
import { describeError, OceanError, rethrow } from './errors.ts';
import { type Engine, type EngineLoader, loadEngine } from './wasm.ts';

export interface SharedDevice {
  engine: Engine;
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

const shared = new Map<EngineLoader, Promise<SharedDevice>>();
const lossTimesMs = new Map<EngineLoader, number[]>();

/** Gives a lost device's `successor`. */
type OnLoss = (cause: string) => () => Promise<SharedDevice>;

/** Throws at once where `requestAdapter` does. */
export function sharedDevice(load: EngineLoader = loadEngine): Promise<SharedDevice> {
  const opening =
    shared.get(load) ??
    openDevice(requestAdapter(), (cause) => noteLoss(load, cause), load).catch((error) => {
      shared.delete(load);
      rethrow(error);
    });
  shared.set(load, opening);
  return opening;
}

/**
 * Resolves when the GPU has done all that was submitted. Firefox looks only every 100 ms or at a submission, which
 * would hold a fast GPU to 20 frames a second, and a bake to 10 steps.
 */
export function finished(viewer: Viewer): Promise<void> {
  const done = viewer.finished();
  if (!navigator.userAgent.includes('Firefox/')) return done;
  const nudge = ({ device }: SharedDevice) => device.nudge();
  const timer = setInterval(() => {
    for (const opening of shared.values()) opening.then(nudge, () => {});
  }, NUDGE_EVERY_MS);
  return done.finally(() => clearInterval(timer));
}

export async function openDevice(
  found: Promise<GPUAdapter>,
  onLoss: OnLoss,
  load: EngineLoader = loadEngine,
): Promise<SharedDevice> {
  const [engine, adapter] = await Promise.all([load(), found]);
  const made: Omit<SharedDevice, 'device'> = { engine, watchers: new Set() };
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

function noteLoss(load: EngineLoader, cause: string): () => Promise<SharedDevice> {
  shared.delete(load);
  const nowMs = performance.now();
  const recent = [...(lossTimesMs.get(load) ?? []).filter((timeMs) => nowMs - timeMs < GIVE_UP.withinMs), nowMs];
  lossTimesMs.set(load, recent);
  if (recent.length < GIVE_UP.losses) return () => replaceDevice(load);
  const message = `The graphics device was lost ${recent.length} times in a row, so the ocean has stopped. ${cause}`;
  return () => Promise.reject(new OceanError('device-lost', message.trim()));
}

async function replaceDevice(load: EngineLoader): Promise<SharedDevice> {
  let failure: unknown;
  for (const waitMs of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    try {
      return await sharedDevice(load);
    } catch (error) {
      failure = error;
    }
  }
  throw new OceanError('device-lost', `The graphics device was lost, and did not come back. ${describeError(failure)}`);
}
