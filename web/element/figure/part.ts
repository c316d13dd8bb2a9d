// What the parts of a figure have in common.
import { OceanError } from '../../ocean/errors.ts';
import type { Ocean } from '../../ocean/ocean.ts';

/** A part fills `box` and stops all its work when `signal` aborts. */
export interface Place {
  ocean: Ocean;
  /** Below the picture. */
  box: HTMLElement;
  /** Over the picture, and of its size. */
  overlay: HTMLElement;
  signal: AbortSignal;
  /** Tells the reader and the page. It stays until the part is made again, or until the function that this returns. */
  complain(error: unknown): () => void;
}

export const mistake = (message: string, pointer?: string) => new OceanError('invalid-argument', message, pointer);

/** The numbers in `text`, if it is just `count` of them with spaces between. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.trim().split(/\s+/).map(Number);
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

/**
 * Runs `work` at once; calls that come while it runs make one more run between them. A call waits only for its own run,
 * since those of a playing sea never end.
 */
export function coalesced(work: () => Promise<void>, { signal, complain }: Place): () => Promise<void> {
  let latest = Promise.resolve();
  let isDue = false;
  let withdraw: (() => void) | undefined;
  async function run() {
    isDue = false;
    if (signal.aborted) return;
    try {
      await work();
      withdraw?.();
      withdraw = undefined;
    } catch (error) {
      withdraw ??= complain(error);
    }
  }
  return () => {
    if (!isDue) latest = latest.then(run);
    isDue = true;
    return latest;
  };
}
