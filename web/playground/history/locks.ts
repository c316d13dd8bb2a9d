// Only one tab writes to a record. It holds the record's lock for as long as it lives, since an undo may return there.

const PREFIX = 'spindrift-work-';
/** After a reload, the page before may take a moment to let go. */
const PATIENCE_MS = 300;

const held = new Set<string>();

function takeIfFree(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

/** False if another tab has it. */
export async function claim(id: string): Promise<boolean> {
  if (held.has(id)) return true;
  const isTaken =
    (await takeIfFree(id)) ||
    (await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(() => takeIfFree(id)));
  if (isTaken) held.add(id);
  return isTaken;
}

/** By any tab. */
export async function claimedIds(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name = '' }) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}
