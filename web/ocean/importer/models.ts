// Making the models that a scene's meshes need, and its terrain's heights, from its assets.
import type { Draft } from '../../generated/spindrift.js';
import { assetPointer, assetUrl, fetchAsset, urlBeside } from '../assets.ts';
import type { Watcher } from '../drafts.ts';
import { OceanError, rethrow } from '../errors.ts';
import { type Call, withImporter } from './run.ts';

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
  length: number | null;
  files: [Asset, ...Asset[]];
}

interface Tools {
  call: Call;
  draft: Draft;
  base: string;
  signal: AbortSignal;
}

/** `base` is what relative addresses start from. */
export async function supplyModels(draft: Draft, base: string, watcher: Watcher): Promise<void> {
  const heightmap = draft.wantedHeights();
  const make = (asset: Asset, job: (tools: Tools) => Promise<{ model: Uint8Array }>) =>
    withImporter(asset.name, watcher, (call) =>
      job({ call, draft, base, signal: watcher.signal }).catch((error) => blame(asset, error)),
    );
  if (heightmap) {
    const { terrain, file } = JSON.parse(heightmap);
    draft.supplyHeights((await make(file, (tools) => makeHeights(terrain, file, tools))).model);
  }
  for (let text = draft.wanted(); text; text = draft.wanted()) {
    const wanted: Wanted = JSON.parse(text);
    draft.supply((await make(wanted.files[0], (tools) => makeModel(wanted, tools))).model);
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

async function makeModel({ files: [mesh, ...others], ...options }: Wanted, { call, draft, base, signal }: Tools) {
  const sought = new Set<string>();

  async function addAsset(name: string, asset: Asset): Promise<void> {
    try {
      const url = asset.url === undefined ? undefined : assetUrl(asset.url, base);
      const content = url ? await fetchAsset(url, signal) : (draft.data(asset.name) ?? '');
      await addReferences(await call('add', name, content), url);
    } catch (error) {
      blame(asset, error);
    }
  }

  /** What the scene does not list is looked for beside it, if it came from an address. */
  async function addReferences(paths: string[], from: URL | undefined): Promise<void> {
    for (const path of paths) {
      const name = fileName(path);
      if (sought.has(name) || sought.size >= MAX_FILES) continue;
      sought.add(name);
      const asset = others.find((other) => fileName(other.name) === name || nameInUrl(other.url) === name);
      if (asset) await addAsset(name, asset);
      else if (from) await addNeighbour(path, from);
    }
  }

  async function addNeighbour(path: string, from: URL): Promise<void> {
    const url = urlBeside(path, from);
    const bytes = await fetchAsset(url, signal).catch((error) => {
      // The importer knows whether it can do without.
      if (error.code !== 'load-failed') throw error;
    });
    if (bytes) await addReferences(await call('add', fileName(path), bytes), url);
  }

  await addAsset(mesh.name, mesh);
  return call('model', JSON.stringify(options));
}

async function makeHeights(terrain: object, file: Asset, { call, draft, base, signal }: Tools) {
  const url = file.url === undefined ? undefined : assetUrl(file.url, base);
  // The path may tell a tile's place or a raw file's shape.
  if (url) await call('add', url.pathname.replace(/[^/]*$/, nameInUrl), await fetchAsset(url, signal));
  else await call('add', file.name, draft.data(file.name) ?? '');
  return call('heights', JSON.stringify(terrain));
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
