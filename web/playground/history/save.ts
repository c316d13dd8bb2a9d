// Writes the scene as one file, with the assets that it only had addresses for.

import type { Ocean, Scene } from '../../index.ts';
import { withAssetData } from '../../ocean/held-assets.ts';
import { notice } from '../../pages/notice.ts';
import { DraftStore } from '../graph/draft-store.ts';
import { saveFile } from '../shell/dom.ts';
import { commitTyping } from '../shell/typing.ts';

/** Hands the user a scene as it is, and gives the file's name. */
export function writeSceneFile(scene: Scene): string {
  const name = `${scene.title?.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'scene'}.json`;
  // Lists of numbers stay on one line, or a terrain would take a line for each height.
  const text = JSON.stringify(scene, null, 2).replace(/\[\n[\s\d.,e+-]+\]/g, (list) => list.replace(/\s/g, ''));
  saveFile(name, new Blob([text, '\n'], { type: 'application/json' }));
  return name;
}

/** `read` gives what to save, which by default is the scene as it was written. */
export async function saveScene(ocean: Ocean, read = async (): Promise<Scene> => ocean.getScene()): Promise<void> {
  commitTyping();
  // The graph editor checks an edit before it hands it to the ocean.
  await new Promise((resolve) => setTimeout(resolve));
  await ocean.idle();
  const scene = await withAssetData(await read(), ocean.assetSource);
  const caveat = DraftStore.of(ocean).hasUnfinished ? ' An unfinished graph is there as it last compiled.' : '';
  notice.info(`Saved ${writeSceneFile(scene)}.${caveat}`);
}
