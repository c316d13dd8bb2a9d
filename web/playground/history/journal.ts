// A page that is going away cannot wait for IndexedDB. What it has not yet stored goes to localStorage, which takes it
// at once, and the next page moves it into the store.
import { type Patch, writeWork } from './store.ts';

const PREFIX = 'spindrift-patch-';
/** No browser's localStorage takes more. */
const MAX_LENGTH = 5e6;

/** False if it does not fit, or is not allowed. */
export function writeJournal(patch: Patch): boolean {
  const length = patch.assets.reduce((sum, [, data]) => sum + (data?.length ?? 0), patch.fields.outline?.length ?? 0);
  if (length > MAX_LENGTH) return false;
  try {
    localStorage.setItem(PREFIX + patch.fields.id, JSON.stringify(patch));
    return true;
  } catch {
    return false;
  }
}

/** Where localStorage is blocked, even reading it throws. */
function journalKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Moves into the store what was left for this work, or for all. */
export async function replayJournal(id?: string): Promise<void> {
  for (const key of journalKeys().filter((key) => id === undefined || key === PREFIX + id)) {
    const text = localStorage.getItem(key);
    if (text) await writeWork(JSON.parse(text), true);
    // A tab that is only hidden may have written again meanwhile.
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
}
