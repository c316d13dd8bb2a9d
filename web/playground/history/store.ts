// Unsaved work in IndexedDB: a record for each tab, and beside it the data of that record's assets.

/** Of the records. One from a later release is left alone. */
const FORMAT = 1;
const MOST_KEPT = 8;

export interface Work {
  id: string;
  /** The scene's JSON, with the data of its assets left empty. */
  outline: string;
  title: string;
  baseUrl: string;
  savedAt: number;
  /** False for a scene that was only opened, which is not worth offering again. */
  isEdited: boolean;
}

export const lockOf = (id: string) => `spindrift-work-${id}`;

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

const assetsOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** `changed` has the base64 of each asset that is new, and undefined for each that has gone; `isWhole` if it has all. */
export function writeWork(work: Work, changed: Map<string, string | undefined>, isWhole: boolean): Promise<void> {
  return transact('readwrite', (records, assets) => {
    if (isWhole) assets.delete(assetsOf(work.id));
    for (const [name, data] of changed) {
      if (data === undefined) assets.delete([work.id, name]);
      else assets.put(new Blob([data]), [work.id, name]);
    }
    records.put({ ...work, format: FORMAT });
  });
}

/** The newest first. */
export async function listWork(): Promise<Work[]> {
  const all = await transact('readonly', (records) => answer(records.getAll()));
  return all.filter(({ format }) => format === FORMAT).sort((a, b) => b.savedAt - a.savedAt);
}

/** The whole scene, as JSON text. */
export async function readWork(id: string): Promise<(Work & { text: string }) | undefined> {
  const [work, keys, blobs] = await transact('readonly', (records, assets) =>
    Promise.all([
      answer(records.get(id)),
      answer(assets.getAllKeys(assetsOf(id))),
      answer(assets.getAll(assetsOf(id))),
    ]),
  );
  if (!work) return undefined;
  if (work.format !== FORMAT) throw new Error('It was stored by another release of Spindrift.');
  const scene = JSON.parse(work.outline);
  for (const [index, [, name]] of (keys as [string, string][]).entries()) {
    scene.assets[name].data = await blobs[index].text();
  }
  return { ...work, text: JSON.stringify(scene) };
}

/** Forgets all but the newest work of closed tabs. Scenes that were only opened go first. */
export async function forgetOldWork(): Promise<void> {
  const held = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  const closed = (await listWork()).filter(({ id }) => !held.includes(lockOf(id)));
  const old = closed.sort((a, b) => Number(b.isEdited) - Number(a.isEdited)).slice(MOST_KEPT);
  await transact('readwrite', (records, assets) => {
    for (const { id } of old) {
      records.delete(id);
      assets.delete(assetsOf(id));
    }
  });
}
