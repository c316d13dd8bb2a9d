// One scene's figures, on this device.
import { createOcean, type Ocean, type QualityLevel, type SceneSource } from '../index.ts';
import { requestAdapter } from '../ocean/adapter.ts';
import { type Counts, countDuring, listen, noteViewSizes } from './counts.ts';

export interface Settings {
  quality: QualityLevel;
  width: number;
  height: number;
  frames: number;
}

/** But for the first and the last two, each is the mean of a step and a frame. */
export interface Figures extends Counts {
  /** Until the first whole frame, with the compiling of shaders that no earlier scene has used. */
  startMs: number;
  /** From the call until the page hears that the GPU is done. */
  waitMs: number;
  mainThreadMs: number;
  /** Empty without timestamps. */
  gpuMs: Map<string, number>;
  gpuBytes: number;
  /** Of 60 steps in one call. */
  stepSubmissions: number;
}

/** The foam's ticks and the sky's map come once in several frames, and these take in a round of them. */
const COUNTED_FRAMES = 12;

async function timeFrames(ocean: Ocean, count: number, play: (count: number) => Promise<void>) {
  let mainThreadMs = 0;
  const undos = (['stepAndRemember', 'draw'] as const).map((name) =>
    listen(ocean.engine, name, ({ ms }) => {
      mainThreadMs += ms / count;
    }),
  );
  const startMs = performance.now();
  await play(count);
  const waitMs = (performance.now() - startMs) / count;
  for (const undo of undos) undo();

  // Timestamps add a submission, so they come last.
  const gpuMs = new Map<string, number>();
  ocean.stats();
  await play(2);
  for (let frame = 0; frame < count; frame++) {
    await play(1);
    for (const { name, ms } of ocean.stats().passes) gpuMs.set(name, (gpuMs.get(name) ?? 0) + ms / count);
  }
  return { waitMs, mainThreadMs, gpuMs };
}

export async function measure(scene: SceneSource, settings: Settings, signal: AbortSignal): Promise<Figures> {
  const { quality, width, height, frames } = settings;
  await requestAdapter(); // It says why, if there is no WebGPU.
  const [canvas, stopNoting] = [Object.assign(document.createElement('canvas'), { width, height }), noteViewSizes()];
  let ocean: Ocean | undefined;
  try {
    const beganMs = performance.now();
    const made = await createOcean(canvas, { scene, quality, paused: true, controls: false, signal });
    ocean = made;
    await made.render();
    const startMs = performance.now() - beganMs;
    async function play(count: number): Promise<void> {
      for (let frame = 0; frame < count; frame++) {
        signal.throwIfAborted();
        await Promise.all([made.step(1 / 60), made.render()]);
      }
    }
    await play(3);
    const { submissions: stepSubmissions } = await countDuring(() => made.step(1));
    await play(1);
    const counted = Math.min(frames, COUNTED_FRAMES);
    const counts = await countDuring(() => play(counted));
    for (const name of Object.keys(counts) as (keyof Counts)[]) counts[name] /= counted;
    const times = await timeFrames(made, frames, play);
    return { ...counts, ...times, startMs, stepSubmissions, gpuBytes: made.stats().gpuBytes };
  } finally {
    stopNoting();
    ocean?.destroy();
  }
}
