// Readies a draft of a scene for the viewer.

import type { Draft } from '../generated/spindrift.js';
import type { AssetSource } from './asset-source.ts';
import { describeError, OceanError } from './errors.ts';
import type { Progress } from './types.ts';
import { unlessHung, type Watcher } from './watcher.ts';

/** Waits for a part of the engine that is fetched on demand. */
function fetched<T>(part: string, fetching: Promise<T>, watcher: Watcher): Promise<T> {
  const named = fetching.catch((error) => {
    throw new OceanError('load-failed', `Could not load ${part}: ${describeError(error)}`);
  });
  return unlessHung(named, watcher);
}

export const importerCode = (watcher: Watcher) => fetched('the importer', import('./importer/index.ts'), watcher);

const SHADER_VOLUMES = import.meta.glob<string>('../generated/volumes/*.wgsl', { query: '?raw', import: 'default' });

/** Fetches the shaders of land and of objects, the first time that a scene has any. */
async function supplyShaders(draft: Draft, watcher: Watcher): Promise<void> {
  const names = draft.wantedShaders();
  if (names.length === 0) return;
  const fetching = Promise.all(names.map((name) => SHADER_VOLUMES[`../generated/volumes/${name}.wgsl`]?.()));
  const texts = await fetched("the scene's shaders", fetching, watcher);
  for (const [index, name] of names.entries()) draft.supplyShaders(name, texts[index] ?? '');
}

/** Reads the files that a draft's heights, panorama and models are made from. */
export async function supply(draft: Draft, source: AssetSource, watcher: Watcher): Promise<void> {
  const isLacking = draft.wantedHeights() || draft.wantedPanorama() || draft.wanted();
  if (isLacking) await (await importerCode(watcher)).supplyModels(draft, source, watcher);
}

/** The page gets a turn this often, and hears of shapes that take longer than `QUIET_MS`. */
const SLICE_MS = 50;
const QUIET_MS = 500;

async function buildShapes(draft: Draft, { signal, report }: Watcher): Promise<void> {
  const startMs = performance.now();
  let told: Progress | undefined;
  for (let done = draft.buildShape(), turnMs = startMs; done < 1; done = draft.buildShape()) {
    if (performance.now() - turnMs < SLICE_MS) continue;
    if (performance.now() - startMs > QUIET_MS) {
      told = { task: 'import', id: 'shapes', done };
      report(told);
    }
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted && told) report({ ...told, cancelled: true });
    signal.throwIfAborted();
    turnMs = performance.now();
  }
  if (told) report({ ...told, done: 1 });
}

/** Makes a draft's edits, and then its shaders, heights, models and shapes. If anything fails, it is freed. */
export async function complete(
  draft: Draft,
  source: AssetSource,
  watcher: Watcher,
  edit?: (draft: Draft) => void,
): Promise<Draft> {
  try {
    edit?.(draft);
    await supplyShaders(draft, watcher);
    await supply(draft, source, watcher);
    await buildShapes(draft, watcher);
    return draft;
  } catch (error) {
    draft.free();
    throw error;
  }
}
