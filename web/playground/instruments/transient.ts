// What an instrument does about the transient part of the water, which a record that is worked out ahead leaves out.
import type { Ocean } from '../../index.ts';
import { hint } from './parts.ts';

const LEFT_OUT =
  'This was worked out without playing. It has the sea, its surf, currents and shelter, but no wakes, rings, solitary waves or overtopping. Stepping includes them, and moves time and objects on.';

export const hasLiveWater = ({ resolved }: Ocean): boolean => resolved.water.some(({ live }) => live.enabled);

export const transientNote = (): HTMLElement => Object.assign(hint(LEFT_OUT), { role: 'note', hidden: true });

export interface Stepping {
  seconds: number;
  /** Seconds between looks. */
  each: number;
  look(): Promise<unknown>;
}

/** Runs water time on as fast as the GPU can, until `signal` aborts. */
export async function stepThrough(
  ocean: Ocean,
  { seconds, each, look }: Stepping,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const [count, wasPlaying] = [Math.ceil(seconds / each), !ocean.paused];
  ocean.pause();
  try {
    for (let done = 1; done <= count && !signal.aborted; done++) {
      await ocean.step(each);
      await look();
      onProgress(done / count);
    }
  } finally {
    if (wasPlaying) ocean.play();
  }
  // A step draws nothing.
  if (ocean.paused) await ocean.render();
}
