// Offers the work of an earlier visit: once to a fresh visitor, and at any time in the File menu.
import type { Ocean } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { button, closeButton, make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import type { Keeper } from './keeper.ts';
import { listWork, readWork, type Work } from './store.ts';
import './resume.css';

function describe({ title, savedAt }: Work): string {
  return `${title || 'Untitled'}, ${new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}`;
}

async function resume(ocean: Ocean, { id }: Work): Promise<void> {
  try {
    const work = await readWork(id);
    if (!work) throw new Error('The browser no longer has that work.');
    await ocean.setScene(work.text, { baseUrl: work.baseUrl });
  } catch (error) {
    notice.error(error);
  }
}

export function offerEarlierWork(ocean: Ocean, keeper: Keeper): void {
  const earlier = async () => (await listWork()).filter(({ id, isEdited }) => isEdited && id !== keeper.mark?.work);

  async function showAll(): Promise<void> {
    const choices = (await earlier()).map((work) => button(describe(work), () => resume(ocean, work)));
    const hint = choices.length > 0 ? 'What other tabs and earlier visits left in this browser.' : 'There is none yet.';
    const { body } = openDrawer('Earlier work');
    body.append(make('p', { className: 'hint' }, hint), make('div', { className: 'earlier-work' }, ...choices));
  }
  addCommand({ label: 'Earlier work…', menu: 'file', run: showAll });

  if (history.state || location.hash || new URLSearchParams(location.search).has('preset')) return;
  const offer = make('section', { id: 'resume', className: 'glass bar', ariaLabel: 'Earlier work', hidden: true });
  const dismiss = () => offer.remove();
  document.getElementById('toolbar')?.after(offer);
  ocean.addEventListener('change', dismiss, { once: true });
  earlier().then(([last]) => {
    if (!last) return dismiss();
    const accept = button('Carry on', () => resume(ocean, last), { className: 'primary' });
    const decline = closeButton('No thanks', dismiss);
    offer.append(make('p', {}, `Your last work: ${describe(last)}`), accept, decline);
    offer.hidden = false;
  }, dismiss);
}
