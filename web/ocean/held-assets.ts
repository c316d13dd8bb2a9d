// A scene's assets as data, in place of their addresses. They were fetched when it was loaded, so this works offline.
import { toBase64 } from '@exodus/bytes/base64.js';
import type { Scene } from '../generated/scene.d.ts';
import type { AssetSource, FetchedFile } from './asset-source.ts';
import { usedAssets } from './assets.ts';
import { heightmapAsset } from './authored.ts';
import { parseUrl } from './url.ts';

type Assets = NonNullable<Scene['assets']>;

const base64Of = async ({ blob }: FetchedFile) => toBase64(new Uint8Array(await blob.arrayBuffer()));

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

/** The scene with its assets' data. A heightmap keeps the end of its address, which told a tile's place or a raw file's shape. */
export async function withAssetData(scene: Scene, source: AssetSource): Promise<Scene> {
  if (!scene.assets) return scene;
  const [assets, name = ''] = [await assetsWithData(scene, source), heightmapAsset(scene)];
  const [address, held] = [scene.assets[name]?.url, assets[name]];
  const path = address && /(\d+\/\d+\/)?[^/]*$/.exec(parseUrl(address, source.baseUrl)?.pathname ?? '')?.[0];
  return { ...scene, assets: path && held?.data ? { ...assets, [name]: { ...held, path } } : assets };
}
