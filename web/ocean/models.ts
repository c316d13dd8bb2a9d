// Making the models that a scene's meshes need, and its terrain's heights, from its assets.
import type { Draft } from '../generated/spindrift.js';
import { assetPointer, assetUrl, fetchAsset } from './assets.ts';
import { OceanError, rethrow } from './errors.ts';
import { loadImporter } from './wasm.ts';

/** A mesh may name no end of other files, and each could cost a request. */
const MAX_FILES = 600;

/** Without a `url`, the draft has its data. */
interface Asset {
  name: string;
  url?: string;
}

interface Wanted {
  units: string | null;
  up: string | null;
  files: [Asset, ...Asset[]];
}

/**
 * Makes a draft's edits and then its heights and models, and hands it back ready for the viewer. If anything fails, it is freed.
 * `base` is what relative addresses start from.
 */
export async function complete(draft: Draft, base: string, edit?: (draft: Draft) => void): Promise<Draft> {
  try {
    edit?.(draft);
    const heightmap = draft.wantedHeights();
    if (heightmap) draft.supplyHeights(await makeHeights(JSON.parse(heightmap), draft, base));
    for (let wanted = draft.wanted(); wanted; wanted = draft.wanted()) {
      draft.supply(await makeModel(JSON.parse(wanted), draft, base));
    }
    return draft;
  } catch (error) {
    draft.free();
    throw error;
  }
}

const fileName = (path: string) => path.replace(/^.*[/\\]/, '').toLowerCase();

function nameInUrl(url = ''): string {
  const name = fileName(url.replace(/[?#].*/, ''));
  try {
    return decodeURIComponent(name).toLowerCase();
  } catch {
    return name;
  }
}

async function makeModel({ units, up, files: [mesh, ...others] }: Wanted, draft: Draft, base: string) {
  const files = new (await loadImporter()).Files();
  const sought = new Set<string>();

  async function addAsset(name: string, asset: Asset): Promise<void> {
    try {
      const url = asset.url === undefined ? undefined : assetUrl(asset.url, base);
      if (url) files.add(name, await fetchAsset(url));
      else files.addBase64(name, draft.data(asset.name) ?? '');
      await addReferences(url);
    } catch (error) {
      blame(asset, error);
    }
  }

  /** For the latest file. What the scene does not list is looked for beside it, if it came from an address. */
  async function addReferences(from: URL | undefined): Promise<void> {
    for (const path of files.references()) {
      const name = fileName(path);
      if (sought.has(name) || sought.size >= MAX_FILES) continue;
      sought.add(name);
      const asset = others.find((other) => fileName(other.name) === name || nameInUrl(other.url) === name);
      if (asset) await addAsset(name, asset);
      else if (from) await addNeighbour(path, from);
    }
  }

  async function addNeighbour(path: string, from: URL): Promise<void> {
    // A full path is from the author's own machine, and only its last part means anything here.
    const parts = path.split(/[/\\]/).slice(/^[/\\]|:/.test(path) ? -1 : 0);
    const url = assetUrl(parts.map(encodeURIComponent).join('/'), from);
    const bytes = await fetchAsset(url).catch((error) => {
      // The importer knows whether it can do without.
      if (error.code !== 'load-failed') throw error;
    });
    if (!bytes) return;
    files.add(fileName(path), bytes);
    await addReferences(url);
  }

  try {
    await addAsset(mesh.name, mesh);
    return files.model(JSON.stringify({ units, up }));
  } catch (error) {
    return blame(mesh, error);
  } finally {
    files.free();
  }
}

async function makeHeights({ terrain, file }: { terrain: object; file: Asset }, draft: Draft, base: string) {
  const files = new (await loadImporter()).Files();
  try {
    const url = file.url === undefined ? undefined : assetUrl(file.url, base);
    // The path may tell a tile's place or a raw file's shape.
    if (url) files.add(url.pathname.replace(/[^/]*$/, nameInUrl), await fetchAsset(url));
    else files.addBase64(file.name, draft.data(file.name) ?? '');
    return files.heights(JSON.stringify(terrain));
  } catch (error) {
    return blame(file, error);
  } finally {
    files.free();
  }
}

/** Gives a refusal the asset's place in the scene, unless it has a place already. */
function blame({ name }: Asset, thrown: unknown): never {
  try {
    rethrow(thrown);
  } catch (error) {
    if (!(error instanceof OceanError) || error.path) throw error;
    throw new OceanError(error.code, error.message, assetPointer(name));
  }
}
