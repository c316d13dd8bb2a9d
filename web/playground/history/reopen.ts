// Bringing stored work back: for a reload, for Back and Forward, and from Earlier work.

import { describeError, OceanError } from '../../ocean/errors.ts';
import { parseScene } from '../../ocean/scene-text.ts';
import { notice } from '../../pages/notice.ts';
import { expectAssetsOf } from '../../pages/permission.ts';
import { replayJournal } from './journal.ts';
import type { Arrival, Keeper } from './keeper.ts';
import { claim } from './locks.ts';
import { currentMark } from './mark.ts';
import { writeSceneFile } from './save.ts';
import { readWork, sceneTextOf } from './store.ts';

export interface FoundWork extends Arrival {
  text: string;
}

async function findWork(id: string): Promise<FoundWork | undefined> {
  // The claim comes first, so that no other tab can change what has been read.
  const isClaimed = await claim(id);
  await replayJournal(id);
  const stored = await readWork(id);
  if (!stored) return undefined;
  expectAssetsOf(parseScene(stored.work.outline));
  return { work: stored.work, isClaimed, text: sceneTextOf(stored) };
}

/** The work that the present history entry names. `ready` resolves when the store is up to date. */
export async function markedWork(ready?: Promise<void>): Promise<FoundWork | undefined> {
  const [mark, hasLink] = [currentMark(), location.hash !== ''];
  if (!mark) return undefined;
  try {
    await ready;
    const found = await findWork(mark.work);
    if (!found && !hasLink) throw new Error('The browser no longer has it.');
    return found;
  } catch (error) {
    if (!mark.isAsVisited) notice.error(`Your unsaved work could not be brought back. ${describeError(error)}`);
    return undefined;
  }
}

/** Work that does not open, perhaps for want of a file whose host has gone, can still be had as a file. */
export function tellNotOpened({ text }: FoundWork, cause: string): void {
  const run = async () => notice.info(`Saved ${writeSceneFile(parseScene(text))}.`);
  notice.refusal(`${cause}\nYour work is safe in File, Earlier work.`, { label: 'Save file', run });
}

/** Once `signal` has aborted, the notice is about something newer. */
export async function openFound(keeper: Keeper, found: FoundWork, signal?: AbortSignal): Promise<void> {
  try {
    await keeper.open(found, found.text);
    if (!signal?.aborted) notice.clear();
  } catch (error) {
    if (!found.work.isEdited || (error instanceof OceanError && error.code === 'cancelled')) throw error;
    tellNotOpened(found, describeError(error));
  }
}

export async function reopen(keeper: Keeper, id: string): Promise<void> {
  await keeper.flush();
  const found = await findWork(id);
  if (!found) throw new Error('The browser no longer has that work.');
  await openFound(keeper, found);
}
