// Work in IndexedDB: a record for each scene that has been open, and beside it the data of that record's assets.
import { parseScene } from '../../ocean/scene-text.ts';
import type { Moment } from '../../ocean/snapshot.ts';
import { once } from '../../ocean/wasm.ts';
import type { KeptDrafts } from '../graph/draft-store.ts';

/** Of the records. One from a later release is left alone. */
const FORMAT = 2;
/** Of scenes that were only opened, which are there for Back and Forward. Edited work stays until its owner removes it. */
const MAX_UNEDITED = 12;

export interface Work {
  id: string;
  /** The scene's JSON, with the data of its assets left empty. */
  outline: string;
  title: string;
  baseUrl: string;
  /** When it last changed. */
  savedAt: number;
  /** False for a scene that was only opened, which is not worth offering again. */
  isEdited: boolean;
  /** Counts its patches. Format 1 has none of the fields from here on. */
  revision?: number;
  drafts?: KeptDrafts;
  moment?: Moment;
  /** A data URL. */
  thumbnail?: string | undefined;
}

/** The base64 of each asset by name, or null for one that has gone. */
export type AssetData = [name: string, data: string | null][];

/** A change to a record. */
export interface Patch {
  fields: Partial<Work> & Pick<Work, 'id'>;
  assets: AssetData;
  /** It has all of the scene and its assets, and so needs no earlier record. */
  isWhole: boolean;
}

export interface StoredWork {
  work: Work;
  assets: AssetData;
}

const answer = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened: Promise<IDBDatabase> | undefined;

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open('spindrift', 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('work', { keyPath: 'id' });
    request.result.createObjectStore('assets');
  };
  const database = await answer(request);
  // Site data may be cleared, or a later release may want to upgrade.
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = undefined;
  };
  return database;
}

/** All of `work` is stored, or none of it. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (records: IDBObjectStore, assets: IDBObjectStore) => T,
): Promise<Awaited<T>> {
  opened ??= open();
  const database = await opened.catch((error) => {
    opened = undefined;
    throw error;
  });
  const transaction = database.transaction(['work', 'assets'], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  try {
    return (await Promise.all([work(transaction.objectStore('work'), transaction.objectStore('assets')), done]))[0];
  } catch (error) {
    done.catch(() => {});
    if (!transaction.error) transaction.abort();
    throw error;
  }
}

/** Keeps the browser from clearing the store when its disk runs low. Firefox would put a question to the user. */
export const askToPersist = once(async () => {
  if (!navigator.userAgent.includes('Firefox/')) await navigator.storage?.persist?.().catch(() => {});
});

const assetsOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** False if there is no record to patch. With `onlyIfNewer`, a record that has moved on since is left as it is. */
export function writeWork({ fields, assets: changed, isWhole }: Patch, onlyIfNewer = false): Promise<boolean> {
  return transact('readwrite', async (records, assets) => {
    const before: Work | undefined = await answer(records.get(fields.id));
    if (!before && !isWhole) return false;
    if (onlyIfNewer && (before?.revision ?? 0) >= (fields.revision ?? 0)) return true;
    if (isWhole) assets.delete(assetsOf(fields.id));
    for (const [name, data] of changed) {
      if (data === null) assets.delete([fields.id, name]);
      // As text, since Safari's private windows refuse a Blob.
      else assets.put(data, [fields.id, name]);
    }
    records.put({ ...before, ...fields, format: FORMAT });
    return true;
  });
}

/** The newest first. */
export async function listWork(): Promise<Work[]> {
  const all = await transact('readonly', (records) => answer(records.getAll()));
  return all.filter(({ format }) => format <= FORMAT).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readWork(id: string): Promise<StoredWork | undefined> {
  const [work, keys, values] = await transact('readonly', (records, assets) =>
    Promise.all([
      answer(records.get(id)),
      answer(assets.getAllKeys(assetsOf(id))),
      answer(assets.getAll(assetsOf(id))),
    ]),
  );
  if (!work) return undefined;
  if (work.format > FORMAT) throw new Error('It was stored by a later release of Spindrift.');
  // Format 1 stored Blobs.
  const data: string[] = await Promise.all(values.map((value) => (value instanceof Blob ? value.text() : value)));
  return { work, assets: (keys as [string, string][]).map(([, name], index) => [name, data[index] ?? null]) };
}

/** The whole scene, as JSON text. */
export function sceneTextOf({ work, assets }: StoredWork): string {
  const scene = parseScene(work.outline);
  for (const [name, data] of assets) Object.assign(scene.assets?.[name] as object, { data });
  return JSON.stringify(scene);
}

export function removeWork(id: string): Promise<void> {
  return transact('readwrite', (records, assets) => {
    records.delete(id);
    assets.delete(assetsOf(id));
  });
}

/** Forgets all but the newest of the scenes that were only opened. Those `inUse` stay. */
export function forgetUnedited(inUse: string[]): Promise<void> {
  // In one transaction, so that none of them can be edited meanwhile.
  return transact('readwrite', async (records, assets) => {
    const all = await answer(records.getAll());
    const unedited = all.filter(({ id, format, isEdited }) => format <= FORMAT && !isEdited && !inUse.includes(id));
    for (const { id } of unedited.sort((a, b) => b.savedAt - a.savedAt).slice(MAX_UNEDITED)) {
      records.delete(id);
      assets.delete(assetsOf(id));
    }
  });
}
