import type { Ocean } from '../index.ts';
import { notice } from '../pages/notice.ts';
import { addressedPreset, addressHasLink } from '../pages/open-page.ts';
import { linkToView, snapshotOffer, tellNoLink } from './links.ts';
import { copyText } from './shell/clipboard.ts';
import { addCommand } from './shell/commands.ts';
import { byId } from './shell/dom.ts';
import { closeDrawer } from './shell/drawer.ts';

/** Chat programs tend to cut what is longer. */
const SAFE_LINK_LENGTH = 2000;

export function mountToolbar(ocean: Ocean): void {
  offerPresets(ocean, byId('presets'));
  byId('copy').addEventListener('click', () =>
    copyLink(ocean).catch((error) => tellNoLink(error, snapshotOffer(ocean))),
  );
  byId('toolbar').hidden = false;
}

export function offerShortcuts(): void {
  const run = async () => (await import('./shell/shortcuts.ts')).showShortcuts();
  addCommand({ label: 'Shortcuts', menu: 'tools', keys: ['?'], run });
  addCommand({ label: 'Manual', menu: 'tools', run: () => open('manual/index.html', '_blank', 'noopener') });
}

function offerPresets(ocean: Ocean, button: HTMLElement): void {
  const shown = { name: addressHasLink() ? '' : addressedPreset() };
  // Once edited it is the preset no longer.
  ocean.addEventListener('change', () => {
    shown.name = '';
  });
  button.addEventListener('click', () => {
    if (button.ariaExpanded === 'true') closeDrawer();
    else import('./presets/gallery.ts').then(({ showGallery }) => showGallery(ocean, button, shown), notice.error);
  });
}

async function copyLink(ocean: Ocean): Promise<void> {
  const link = linkToView(ocean);
  const isCopied = copyText(link.then(({ address }) => address));
  const { address, fitsWithoutStates } = await link;
  if (!(await isCopied)) {
    history.replaceState(history.state, '', address);
    return notice.info('The browser kept the clipboard closed. The link is in the address bar.');
  }
  if (address.length <= SAFE_LINK_LENGTH) return notice.info('Link copied.');
  const subject = (await fitsWithoutStates(SAFE_LINK_LENGTH)) ? 'With the states of its objects it' : 'It';
  const length = address.length.toLocaleString('en');
  notice.info('Link copied.');
  notice.append(`${subject} has ${length} characters, more than some chat programs keep.`, snapshotOffer(ocean));
}
