// Where a thing has got to after an edit or an undo has shifted the items of its list.
import { keysOf, pointerTo } from '../ocean/pointer.ts';

type Item = { id?: string } | undefined;

/** An edit may give a name to a thing that had none. */
const contentOf = (item: unknown) =>
  JSON.stringify(Array.isArray(item) ? item : { ...(item as object), id: undefined });

/** The new index of the item that was at `index`, or -1 if it has gone. */
export function indexAfter(before: unknown[], after: unknown[], index: number): number {
  const id = (before[index] as Item)?.id;
  const named = id ? after.findIndex((item) => (item as Item)?.id === id) : -1;
  if (named >= 0) return named;
  // It was renamed or changed where it stands.
  if (before.length === after.length) return index;
  if (id) return -1;
  const isSame = (from: number, to: number) => to in after && contentOf(before[from]) === contentOf(after[to]);
  // Things that are alike are told apart by what lies before them.
  if (before.slice(0, index + 1).every((_, at) => isSame(at, at))) return index;
  const shifted = index + after.length - before.length;
  const isShifted = before.slice(index).every((_, at) => isSame(index + at, shifted + at));
  return isShifted ? shifted : -1;
}

/** The pointer of the same thing in the later scene, or of what held it if it has gone. Null if that has gone too. */
export function pointerAfter(before: unknown, after: unknown, pointer: string): string | null {
  let [from, to] = [before, after] as (Record<string, unknown> | undefined)[];
  let [path, kept]: [string, string | null] = ['', null];
  for (const key of keysOf(pointer)) {
    const next = Array.isArray(from) && Array.isArray(to) ? indexAfter(from, to, Number(key)) : key;
    const isItem = Array.isArray(to);
    [from, to] = [from?.[key], to?.[next]] as (typeof from)[];
    if (to === undefined) return kept;
    path += pointerTo(String(next));
    if (isItem) kept = path;
  }
  return path;
}
