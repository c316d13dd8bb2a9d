import { baseUrlOf, checkOptions } from './arguments.ts';
import { type AssetSource, assetSource } from './asset-source.ts';
import { supply } from './drafts.ts';
import { rethrow } from './errors.ts';
import { sceneText } from './scene-text.ts';
import type { SceneOptions, SceneSource } from './types.ts';
import { loadEngine } from './wasm.ts';

/** Reads a scene and the files that it uses, and refuses it as `setScene` would. Needs no GPU. */
export async function checkScene(scene: SceneSource, options?: SceneOptions): Promise<void> {
  checkOptions('checkScene', options, ['baseUrl']);
  return readScene(scene, assetSource(baseUrlOf(options)));
}

/** The same, which leaves the files in `source`. */
export function readScene(scene: SceneSource, source: AssetSource): Promise<void> {
  const watcher = { signal: new AbortController().signal, report() {} };
  return Promise.all([loadEngine(), sceneText(scene)])
    .then(async ([{ Draft }, text]) => {
      const draft = new Draft(text);
      await supply(draft, source, watcher).finally(() => draft.free());
    })
    .catch(rethrow);
}
