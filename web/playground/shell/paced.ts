import { notice } from '../../pages/notice.ts';

/** Gives a way to ask for `work`. Runs never overlap, rest `restMs` between them, and the last request is always met. */
export function paced(work: () => unknown, restMs: number, signal?: AbortSignal): () => void {
  let [isWanted, isRunning] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    // Requests that come together make one run.
    await Promise.resolve();
    while (isWanted && !signal?.aborted) {
      isWanted = false;
      try {
        await work();
      } catch (error) {
        if (!signal?.aborted) notice.error(error);
      }
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    isRunning = false;
  };
}
