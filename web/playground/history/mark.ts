// What an entry of the address bar's history holds: the name of the stored work that was open there.

export interface Mark {
  /** The id of a record. */
  work: string;
  /** The address is as the visitor came by it, so the record adds only the view, unless it has been edited. */
  isAsVisited?: boolean;
}

/** In sessionStorage: the record that has taken this one's place, until the entry has been rewritten to say so. */
const successorKey = (work: string) => `spindrift-after-${work}`;

const LEFT_KEY = 'spindrift-left-at';

/** Where sessionStorage is blocked, the entry is only right once it has been rewritten. */
function inSession<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function currentMark(): Mark | undefined {
  if (!history.state?.work) return undefined;
  const work = inSession((storage) => storage.getItem(successorKey(history.state.work)));
  return work ? { work } : history.state;
}

/** Whether the address is still the one that the visitor came by. */
export const hasVisitedAddress = (): boolean => !currentMark() || currentMark()?.isAsVisited === true;

/** Rewrites the present entry. Browsers refuse a page that does so often. */
export function writeMark(mark: Mark | null, address?: string): void {
  for (const work of [history.state?.work, mark?.work]) inSession((storage) => storage.removeItem(successorKey(work)));
  history.replaceState(mark, '', address);
}

/** Makes the present entry lead to this work at once, for a reload or a new link that comes before its next rewrite. */
export function redirectMark(work: string): void {
  const written = history.state?.work;
  if (!written) writeMark({ work });
  else if (currentMark()?.work !== work) inSession((storage) => storage.setItem(successorKey(written), work));
}

/** Chromium drops the state of an entry that is rewritten while a reload is on its way, so the tab keeps a copy. */
export function keepMarkOverReloads(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const left: Mark | null = inSession((storage) => JSON.parse(storage.getItem(LEFT_KEY) ?? 'null')) ?? null;
  if (left && navigation?.type === 'reload' && !currentMark()) writeMark(left);
  addEventListener('pagehide', () => {
    inSession((storage) => storage.setItem(LEFT_KEY, JSON.stringify(currentMark() ?? null)));
  });
}
