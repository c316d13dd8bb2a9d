import { type Ocean, presetNames } from '../index.ts';
import { notice } from '../pages/notice.ts';
import { addressedPreset, addressHasLink } from '../pages/open-page.ts';
import { addressOfView } from './address.ts';
import { openFiles } from './open-files.ts';
import { toLabel } from './words.ts';

/** Chat programs tend to cut what is longer. */
const SAFE_LINK_LENGTH = 2000;

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

export function mountToolbar(ocean: Ocean): void {
  mountPresets(ocean, element('presets'));
  mountPlay(ocean, element('play'));

  const picker = element<HTMLInputElement>('files');
  element('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    openFiles(ocean, [...(picker.files ?? [])]);
    picker.value = ''; // So that the same file can be opened again.
  });

  element('copy').addEventListener('click', () => copyLink(ocean).catch(notice.error));
  element('toolbar').hidden = false;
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

function mountPlay(ocean: Ocean, button: HTMLButtonElement): void {
  const showState = () => {
    button.textContent = ocean.paused ? 'Play' : 'Pause';
  };
  button.addEventListener('click', () => (ocean.paused ? ocean.play() : ocean.pause()));
  ocean.addEventListener('play', showState);
  ocean.addEventListener('pause', showState);
  showState();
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
