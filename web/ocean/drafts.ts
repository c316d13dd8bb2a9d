// Readies a draft of a scene for the viewer.
import type { Draft } from '../generated/spindrift.js';
import type { AssetSource } from './asset-source.ts';
import { describeError, OceanError } from './errors.ts';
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

export const importerCode = () =>
  import('./importer/index.ts').catch((error) => {
    throw new OceanError('load-failed', `Could not load the importer: ${describeError(error)}`);
  });

/** Makes a draft's edits and then its heights and models. If anything fails, it is freed. */
export async function complete(
  draft: Draft,
  source: AssetSource,
  watcher: Watcher,
  edit?: (draft: Draft) => void,
): Promise<Draft> {
  try {
    edit?.(draft);
    if (draft.wantedHeights() || draft.wanted()) await (await importerCode()).supplyModels(draft, source, watcher);
    return draft;
  } catch (error) {
    draft.free();
    throw error;
  }
}
