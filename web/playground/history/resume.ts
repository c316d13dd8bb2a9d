// Offers earlier work: the last of it to a fresh visitor, and all of it at any time in the File menu.
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { button, closeButton, iconButton, make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import { replayJournal } from './journal.ts';
import type { Keeper } from './keeper.ts';
import { hasVisitedAddress } from './mark.ts';
import { reopen } from './reopen.ts';
import { listWork, readWork, removeWork, type Work, writeWork } from './store.ts';
import { THUMBNAIL } from './thumbnail.ts';
import './resume.css';

const BIN = 'M4 6h12M8 6V4h4v2M6 6l1 10h6l1-10';

const titleOf = ({ title }: Work) => title || 'Untitled';
const timeOf = ({ savedAt }: Work) => new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

async function earlierWork(keeper: Keeper): Promise<Work[]> {
  await keeper.flush();
  await replayJournal().catch(() => {}); // A store that is full can still be read.
  return (await listWork()).filter(({ id, isEdited }) => isEdited && id !== keeper.id);
}

function row(keeper: Keeper, work: Work): HTMLElement {
  const { id, thumbnail } = work;
  const picture = thumbnail ? make('img', { ...THUMBNAIL, alt: '', src: thumbnail }) : make('span');
  const words = make('span', {}, make('b', {}, titleOf(work)), ' ', make('span', { className: 'hint' }, timeOf(work)));
  picture.className = 'thumbnail';
  const open = make(
    'button',
    { type: 'button', onclick: () => reopen(keeper, id).catch(notice.error) },
    picture,
    words,
  );

  // The row stays, so that a slip can be taken back.
  async function remove(): Promise<void> {
    const stored = await readWork(id);
    await removeWork(id);
    const putBack = async () => {
      if (stored) await writeWork({ fields: stored.work, assets: stored.assets, isWhole: true });
      element.replaceChildren(open, bin);
      open.focus();
    };
    const back = button('Put back', () => putBack().catch(notice.error));
    element.replaceChildren(make('p', {}, back, `Removed ${titleOf(work)}.`));
    back.focus();
    await keeper.flush(); // There may now be room for what did not fit.
  }
  const bin = iconButton('Remove', BIN, () => remove().catch(notice.error));
  const element = make('li', { ariaLabel: titleOf(work) }, open, bin);
  return element;
}

async function showAll(keeper: Keeper): Promise<void> {
  const [hint, list] = [make('p', { className: 'hint' }), make('ul', { className: 'earlier-work' })];
  async function refresh(): Promise<void> {
    const all = await earlierWork(keeper);
    hint.textContent =
      all.length > 0
        ? 'Every scene that you have edited stays in this browser until you remove it.'
        : 'There is none yet. A scene that you edit will be here once another takes its place.';
    list.replaceChildren(...all.map((work) => row(keeper, work)));
  }
  await refresh();
  const { body, signal } = openDrawer('Earlier work');
  body.append(hint, list);

  let shown = keeper.id;
  const follow = () => {
    if (shown === keeper.id) return;
    shown = keeper.id;
    // The row that has the focus is about to go.
    if (list.contains(document.activeElement)) body.parentElement?.focus();
    refresh().catch(notice.error);
  };
  keeper.addEventListener('change', follow, { signal });
}

export function offerEarlierWork(keeper: Keeper): void {
  addCommand({ label: 'Earlier work…', menu: 'file', run: () => showAll(keeper) });

  const isAskedFor = location.hash || new URLSearchParams(location.search).has('preset');
  if (isAskedFor || !hasVisitedAddress()) return;
  const offer = make('section', { id: 'resume', className: 'glass bar', ariaLabel: 'Earlier work', hidden: true });
  const dismiss = () => offer.remove();
  document.getElementById('toolbar')?.after(offer);
  keeper.addEventListener('change', dismiss, { once: true });
  earlierWork(keeper).then(([last]) => {
    if (!last) return dismiss();
    const accept = button('Carry on', () => reopen(keeper, last.id).catch(notice.error), { className: 'primary' });
    const decline = closeButton('No thanks', dismiss);
    offer.append(make('p', {}, `Your last work: ${titleOf(last)}, ${timeOf(last)}`), accept, decline);
    offer.hidden = false;
  }, dismiss);
}
