// Making the models that a scene's meshes need, its terrain's heights and its sky's panorama, from its assets.
import type { Draft, Wanted, WantedFile } from '../../generated/spindrift.js';
import type { AssetSource, FetchedFile } from '../asset-source.ts';
import { assetPointer, assetUrl, fetchAsset, fetchBeside } from '../assets.ts';
import { type Downloaded, hasFault } from '../download.ts';
import { OceanError, rethrow } from '../errors.ts';
import { fetchSignal, type Watcher } from '../watcher.ts';
import { type Call, withImporter } from './run.ts';

/** A mesh may name no end of other files, and each could cost a request. */
const MAX_FILES = 600;

interface Tools {
  call: Call;
  draft: Draft;
  watcher: Watcher;
  /** An asset at an address, which is wanted under this file name. */
  fetchOnce(address: string, name: string): Promise<FetchedFile>;
  baseUrl: string;
}

type Job = (tools: Tools) => Promise<{ model: Uint8Array }>;

export async function supplyModels(draft: Draft, source: AssetSource, watcher: Watcher): Promise<void> {
  const { baseUrl, files } = source;

  async function make(asset: WantedFile, job: Job): Promise<Uint8Array> {
    const read = new Map<string, FetchedFile>();
    async function fetchOnce(address: string, name: string): Promise<FetchedFile> {
      const url = assetUrl(address, baseUrl);
      const file = files.get(url.href) ?? read.get(url.href) ?? fetched(await fetchAsset(url, fetchSignal(watcher)));
      read.set(url.href, file);
      file.users.set(asset.name, name);
      return file;
    }
    const { model } = await withImporter(asset.name, watcher, (call) =>
      job({ call, draft, watcher, fetchOnce, baseUrl }).catch((error) => blame(asset, error)),
    );
    // Only now, so that a bad file is asked for again once its host has mended it.
    for (const [address, file] of read) files.set(address, file);
    return model;
  }

  const heightmap = draft.wantedHeights();
  if (heightmap) draft.supplyHeights(await make(heightmap.files[0], (tools) => readAlone('heights', heightmap, tools)));
  const sky = draft.wantedPanorama();
  if (sky) draft.supplyPanorama(await make(sky.files[0], (tools) => readAlone('panorama', sky, tools)));
  for (let next = draft.wanted(); next; next = draft.wanted()) {
    const mesh = next;
    draft.supply(await make(mesh.files[0], (tools) => makeModel(mesh, tools)));
  }
}

const fetched = (file: Downloaded): FetchedFile => ({ ...file, users: new Map(), neighbours: new Map() });
const bytesOf = async ({ blob }: FetchedFile) => new Uint8Array(await blob.arrayBuffer());
const fileName = (path: string) => path.replace(/^.*[/\\]/, '').toLowerCase();

function nameInUrl(url = ''): string {
  const name = fileName(url.replace(/[?#].*/, ''));
  try {
    return decodeURIComponent(name).toLowerCase();
  } catch {
    return name;
  }
}

async function makeModel(wanted: Wanted, { call, draft, watcher, fetchOnce }: Tools) {
  const [mesh, ...others] = wanted.files;
  const sought = new Set<string>();

  async function addAsset(name: string, asset: WantedFile): Promise<void> {
    try {
      const file = asset.url === undefined ? undefined : await fetchOnce(asset.url, name);
      const content = file ? await bytesOf(file) : (draft.data(asset.name) ?? '');
      await addReferences(await call('add', name, content), file);
    } catch (error) {
      blame(asset, error);
    }
  }

  /** What the scene does not list is looked for beside it, if it came from an address. */
  async function addReferences(paths: string[], from: FetchedFile | undefined): Promise<void> {
    for (const path of paths) {
      const name = fileName(path);
      if (sought.has(name) || sought.size >= MAX_FILES) continue;
      sought.add(name);
      const asset = others.find((other) => fileName(other.name) === name || nameInUrl(other.url) === name);
      if (asset) await addAsset(name, asset);
      else if (from) await addNeighbour(path, from);
    }
  }

  async function addNeighbour(path: string, from: FetchedFile): Promise<void> {
    const name = fileName(path);
    const doWithout = (error: unknown) => {
      // The importer knows whether it can. A silent host would keep every other file waiting as long.
      if (!hasFault(error, 'network', 'status')) throw error;
      return undefined;
    };
    if (!from.neighbours.has(name)) {
      from.neighbours.set(name, await fetchBeside(path, from, fetchSignal(watcher)).then(fetched, doWithout));
    }
    const file = from.neighbours.get(name);
    if (file) await addReferences(await call('add', name, await bytesOf(file)), file);
  }

  await addAsset(mesh.name, mesh);
  return call('model', wanted.source);
}

async function readAlone(kind: 'heights' | 'panorama', wanted: Wanted, { call, draft, fetchOnce, baseUrl }: Tools) {
  const [{ name, url, path: heldPath = name }] = wanted.files;
  if (url === undefined) await call('add', heldPath, draft.data(name) ?? '');
  else {
    // The path may tell a tile's place or a raw file's shape.
    const path = assetUrl(url, baseUrl).pathname.replace(/[^/]*$/, nameInUrl);
    await call('add', path, await bytesOf(await fetchOnce(url, name)));
  }
  return kind === 'heights' ? call(kind, wanted.source) : call(kind);
}

/** Gives a refusal the asset's place in the scene, unless it has a place already or is the user's own. */
function blame({ name }: WantedFile, thrown: unknown): never {
  try {
    rethrow(thrown);
  } catch (error) {
    if (!(error instanceof OceanError) || error.path || error.code === 'cancelled') throw error;
    throw new OceanError(error.code, error.message, assetPointer(name));
  }
}
