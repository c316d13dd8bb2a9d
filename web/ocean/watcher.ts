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

const overtaken = () =>
  new OceanError('cancelled', 'Another scene was asked for while a file was still being fetched.');

/** Calls `giveUp` a little after `cue` has aborted, unless `done` comes before that cue. */
function afterGrace(cue: AbortSignal | undefined, giveUp: () => void, done?: AbortSignal): void {
  const giveUpSoon = () => setTimeout(giveUp, GRACE_MS);
  if (cue?.aborted) giveUpSoon();
  else cue?.addEventListener('abort', giveUpSoon, done && { signal: done });
}

/** For a fetch that starts now. A scene that waits its turn must not wait for a hung host. */
export function fetchSignal({ signal, replaced }: Pick<Watcher, 'signal' | 'replaced'>): AbortSignal {
  const late = new AbortController();
  afterGrace(replaced, () => late.abort(overtaken()));
  return AbortSignal.any([signal, late.signal]);
}

/** For the engine's own code. Whether a cancelled call takes effect must not turn on whether that has come already. */
export function unlessHung<T>(fetching: Promise<T>, { signal, replaced }: Watcher): Promise<T> {
  const done = new AbortController();
  return new Promise<T>((resolve, reject) => {
    for (const cue of [signal, replaced]) afterGrace(cue, () => reject(signal.reason ?? overtaken()), done.signal);
    fetching.then(resolve, reject);
  }).finally(() => done.abort());
}
