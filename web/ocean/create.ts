// Starts an ocean: gets the device, the engine and the scene with its files, and waits for the first bakes.
import { baseUrlOf, checkBakeOptions, checkOptions, checkQuality } from './arguments.ts';
import { assetSource } from './asset-source.ts';
import { bakeFirst } from './baking.ts';
import { type SharedDevice, sharedDevice } from './device.ts';
import { complete } from './drafts.ts';
import { cancelled, OceanError, rethrow } from './errors.ts';
import { Faults } from './faults.ts';
import type { FrameLoop } from './frame-loop.ts';
import { Ocean } from './ocean.ts';
import type { Picture } from './picture.ts';
import { DEFAULT_PRESET } from './presets.ts';
import { sceneText } from './scene-text.ts';
import { surveyed } from './survey.ts';
import type * as Api from './types.ts';
import { type EngineLoader, needsWholeEngine } from './wasm.ts';

export const OPTIONS = ['scene', 'baseUrl', 'quality', 'paused', 'controls', 'onProgress', 'signal'];

/** Where an ocean runs. By default that is the whole engine, on the page's device. */
export interface Venue {
  engine?: EngineLoader | undefined;
  device?(): Promise<SharedDevice>;
  /** Given by a host, within whose frames alone the ocean draws. */
  onHosted?(picture: Picture, loop: FrameLoop): void;
}

export async function createOcean(canvas: HTMLCanvasElement, options: Api.OceanOptions = {}): Promise<Ocean> {
  checkOptions('createOcean', options, OPTIONS);
  return startOcean(canvas, options);
}

export async function startOcean(
  canvas: HTMLCanvasElement,
  options: Api.OceanOptions,
  venue: Venue = {},
): Promise<Ocean> {
  const { scene = DEFAULT_PRESET, quality = 'auto', paused = false, controls = true, onProgress, signal } = options;
  checkQuality(quality);
  checkBakeOptions(options);
  const [shared, text] = await Promise.all([venue.device?.() ?? sharedDevice(venue.engine), sceneText(scene)]);
  if (typeof canvas?.getContext !== 'function') throw new OceanError('invalid-argument', 'Expected a <canvas>.');
  const assets = assetSource(baseUrlOf(options));
  const report = (progress: Api.Progress) => {
    try {
      onProgress?.(progress);
    } catch (error) {
      reportError(error);
    }
  };
  const reading = new AbortController();
  const stopReading = () => reading.abort(cancelled());
  if (signal?.aborted) stopReading();
  signal?.addEventListener('abort', stopReading);
  const faults = new Faults(shared);
  const viewer = await Promise.resolve(shared.engine)
    .then(async ({ Draft, Viewer }) => {
      const draft = await complete(new Draft(text), assets, { signal: reading.signal, report });
      return faults.during(() =>
        venue.onHosted ? Viewer.forHost(shared.device, canvas, draft) : new Viewer(shared.device, canvas, draft),
      );
    })
    .catch((error) => (needsWholeEngine(error) ? undefined : rethrow(error)))
    .finally(() => signal?.removeEventListener('abort', stopReading));
  if (!viewer) return startOcean(canvas, { ...options, scene: text });
  await bakeFirst(viewer, signal, report).catch((error) => {
    viewer.free();
    throw error;
  });
  await surveyed(() => viewer);
  const ocean = new Ocean(canvas, viewer, shared, faults, {
    quality,
    paused,
    controls,
    assets,
    onHosted: venue.onHosted,
  });
  ocean.addEventListener('progress', ({ detail }) => report(detail));
  return ocean;
}
