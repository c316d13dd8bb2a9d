// Writes the scene as one file, with the assets that it only had addresses for. They were fetched when the scene was
// loaded, so this fetches nothing and works offline.

import type { Ocean, Scene } from '../../index.ts';
import type { AssetSource, FetchedFile } from '../../ocean/asset-source.ts';
import { usedAssets } from '../../ocean/assets.ts';
import { parseUrl } from '../../ocean/url.ts';
import { notice } from '../../pages/notice.ts';
import { DraftStore } from '../graph/draft-store.ts';
import { saveFile } from '../shell/dom.ts';
import { commitTyping } from '../shell/typing.ts';

type Assets = NonNullable<Scene['assets']>;

const base64Of = ({ blob }: FetchedFile) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** The buffers, materials and textures that were found beside a file, and beside those. */
const neighboursOf = ({ neighbours }: FetchedFile): [string, FetchedFile][] =>
  [...neighbours].flatMap(([name, file]): [string, FetchedFile][] =>
    file ? [[name, file], ...neighboursOf(file)] : [],
  );

/** An asset that nothing uses keeps its address, made whole since the file will be opened from elsewhere. */
async function assetsWithData(scene: Scene, { baseUrl, files }: AssetSource): Promise<Assets> {
  const assets = new Map(Object.entries(scene.assets ?? {}));
  const used = usedAssets(scene);
  for (const [name, { url }] of [...assets]) {
    if (url === undefined) continue;
    const whole = parseUrl(url, baseUrl)?.href ?? url;
    const file = files.get(whole);
    const users = [...(file?.users ?? [])].filter(([user]) => used.includes(user));
    assets.set(name, file && users.length > 0 ? { data: await base64Of(file) } : { url: whole });
    for (const [user, askedAs] of users) {
      const related = neighboursOf(file as FetchedFile);
      // A mesh may have found it by the end of its address, which is now gone.
      if (!used.includes(name) && !`/${name.toLowerCase()}`.endsWith(`/${askedAs}`))
        related.push([askedAs, file as FetchedFile]);
      for (const [fileName, other] of related) {
        if (!assets.has(`${user}/${fileName}`)) assets.set(`${user}/${fileName}`, { data: await base64Of(other) });
      }
    }
  }
  return Object.fromEntries(assets);
}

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
  const scene = await read();
  if (scene.assets) scene.assets = await assetsWithData(scene, ocean.assetSource);
  const caveat = DraftStore.of(ocean).hasUnfinished ? ' An unfinished graph is there as it last compiled.' : '';
  notice.info(`Saved ${writeSceneFile(scene)}.${caveat}`);
}
