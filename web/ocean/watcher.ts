// Waiting for a file, and giving up on it.
import { OceanError } from './errors.ts';
import type { Progress } from './types.ts';

/** Who waits for a file to be read. */
export interface Watcher {
  /** Its reason is what the reading is rejected with. */
  signal: AbortSignal;
  /** Aborts once another scene has been asked for. */
  replaced?: AbortSignal;
  report(progress: Progress): void;
}

/** A host that answers in this time is still heard out, so that calls keep their order. */
const GRACE_MS = 2000;

/** For a fetch that starts now. A scene that waits its turn must not wait for a hung host. */
export function fetchSignal({ signal, replaced }: Pick<Watcher, 'signal' | 'replaced'>): AbortSignal {
  const late = new AbortController();
  const reason = new OceanError('cancelled', 'Another scene was asked for while a file was still being fetched.');
  const giveUpSoon = () => setTimeout(() => late.abort(reason), GRACE_MS);
  if (replaced?.aborted) giveUpSoon();
  else replaced?.addEventListener('abort', giveUpSoon);
  return AbortSignal.any([signal, late.signal]);
}

/** For the engine's own code. Whether a cancelled call takes effect must not turn on whether that has come already. */
export function unlessHung<T>(fetching: Promise<T>, { signal, replaced = signal }: Watcher): Promise<T> {
  const late = fetchSignal({ signal: new AbortController().signal, replaced: AbortSignal.any([signal, replaced]) });
  return new Promise((resolve, reject) => {
    late.addEventListener('abort', () => reject(signal.reason ?? late.reason));
    fetching.then(resolve, reject);
  });
}
