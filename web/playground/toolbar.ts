import { type Ocean, presetNames } from '../index.ts';
import { notice } from '../pages/notice.ts';
import { addressedPreset, addressHasLink } from '../pages/open-page.ts';
import { addressOfView } from './address.ts';
import { byId } from './shell/dom.ts';
import { toLabel } from './words.ts';

/** Chat programs tend to cut what is longer. */
const SAFE_LINK_LENGTH = 2000;

export function mountToolbar(ocean: Ocean): void {
  mountPresets(ocean, byId('presets'));

  byId('copy').addEventListener('click', () => copyLink(ocean).catch(notice.error));
  byId('toolbar').hidden = false;
}

function mountPresets(ocean: Ocean, select: HTMLSelectElement): void {
  const custom = Object.assign(new Option('Your scene', ''), { hidden: true, disabled: true });
  select.append(custom, ...presetNames.map((name) => new Option(toLabel(name), name)));
  let shown = !addressHasLink() && presetNames.includes(addressedPreset()) ? addressedPreset() : '';
  const show = (name: string) => {
    shown = name;
    select.value = name;
  };
  show(shown);

  // Once edited it is the preset no longer, and picking the preset again starts afresh.
  ocean.addEventListener('change', () => show(''));
  select.addEventListener('change', async () => {
    const name = select.value;
    try {
      await ocean.setScene(name);
      notice.clear();
      show(name);
    } catch (error) {
      notice.error(error);
      show(shown);
    }
  });
}

async function copyLink(ocean: Ocean): Promise<void> {
  const address = await addressOfView(ocean);
  try {
    await navigator.clipboard.writeText(address);
  } catch {
    history.replaceState(null, '', address);
    return notice.info('The browser kept the clipboard closed. The link is in the address bar.');
  }
  const length = address.length.toLocaleString('en');
  const warning = ` It has ${length} characters, more than some chat programs keep.`;
  notice.info(`Link copied.${address.length > SAFE_LINK_LENGTH ? warning : ''}`);
}
