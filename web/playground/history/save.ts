// Writes the scene as one file, with the assets that it only had addresses for.
import type { Ocean, Scene } from '../../index.ts';
import { assetUrl, fetchAsset, urlBeside } from '../../ocean/assets.ts';
import { describeError } from '../../ocean/errors.ts';
import { loadImporter } from '../../ocean/importer/wasm.ts';
import { notice } from '../../pages/notice.ts';
import { endTask, showTask } from '../../pages/progress.ts';
import { saveFile } from '../shell/dom.ts';

type Assets = NonNullable<Scene['assets']>;

/** As many as a mesh may bring along when it is loaded. */
const MAX_NEIGHBOURS = 600;

const lastPart = (path: string) => path.replace(/^.*[/\\]/, '').toLowerCase();

/** The asset at `url`, and for a mesh the buffers, materials and textures that it finds beside itself. */
async function gather(name: string, url: URL, isMesh: boolean, listed: string[]): Promise<Assets> {
  const importer = await loadImporter();
  const files = new importer.Files();
  const found: [string, { data: string }][] = [];
  const sought = new Set(listed.map(lastPart));

  async function add(key: string, address: URL): Promise<void> {
    const bytes = await fetchAsset(address);
    found.push([key, { data: importer.toBase64(bytes) }]);
    if (!isMesh) return;
    files.add(lastPart(key), bytes);
    for (const path of files.references()) {
      if (sought.has(lastPart(path)) || found.length > MAX_NEIGHBOURS) continue;
      sought.add(lastPart(path));
      await add(`${name}/${lastPart(path)}`, urlBeside(path, address)).catch((error) => {
        // The mesh on screen does without what is not there, too.
        if (error.code !== 'load-failed') throw error;
      });
    }
  }

  try {
    await add(name, url);
    return Object.fromEntries(found);
  } finally {
    files.free();
  }
}

/** Gives the scene's assets their data, and returns a line for each that keeps its address. */
async function takeInAssets(scene: Scene, baseUrl: string): Promise<string[]> {
  const remote = Object.entries(scene.assets ?? {}).flatMap(([name, { url }]) => (url ? { name, url } : []));
  const meshes = (scene.objects ?? []).map(({ shape }) => shape && 'asset' in shape && shape.asset);
  const listed = [...Object.keys(scene.assets ?? {}), ...remote.map(({ url }) => url.replace(/[?#].*/, ''))];
  const failures: string[] = [];
  let giveUp = () => {};
  const cancelled = new Promise<never>((_, reject) => {
    giveUp = () => reject('It was cancelled.');
  });
  for (const [index, { name, url }] of remote.entries()) {
    showTask('save', { label: `Fetching ${name}`, done: index / remote.length, cancel: giveUp });
    // Whole, since the file will be opened from elsewhere.
    const whole = URL.parse(url, baseUrl)?.href ?? url;
    const fetched = async () => gather(name, assetUrl(url, baseUrl), meshes.includes(name), listed);
    const assets = await Promise.race([cancelled, fetched()]).catch((error) => {
      failures.push(`${name}: ${describeError(error)}`);
      return { [name]: { url: whole } };
    });
    scene.assets = { ...scene.assets, ...assets };
  }
  endTask('save');
  return failures;
}

export async function saveScene(ocean: Ocean): Promise<void> {
  await ocean.idle();
  const [scene, checkpoint] = [ocean.getScene(), ocean.checkpoint()];
  checkpoint.free();
  const failures = await takeInAssets(scene, checkpoint.baseUrl);
  const name = `${scene.title?.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'scene'}.json`;
  // Lists of numbers stay on one line, or a terrain would take a line for each height.
  const text = JSON.stringify(scene, null, 2).replace(/\[\n[\s\d.,e+-]+\]/g, (list) => list.replace(/\s/g, ''));
  saveFile(name, new Blob([text, '\n'], { type: 'application/json' }));
  if (failures.length === 0) return notice.info(`Saved ${name}.`);
  notice.error([`Saved ${name}, but it holds only the address of these files:`, ...failures].join('\n'));
}
