// The markup that shows this view in another page.
import { describeError } from '../../ocean/errors.ts';
import { makePoster } from '../../ocean/poster.ts';
import { notice } from '../../pages/notice.ts';
import { linkToView, snapshotOffer } from '../links.ts';
import { copyText } from '../shell/clipboard.ts';
import { button, make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';
import { choiceField } from './form.ts';

const WAYS = { element: 'An element', iframe: 'An iframe' };
/** A drag changes the scene on every frame, and packing it is not free. */
const SETTLE_MS = 300;

const quoted = (text: string) => `"${text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
const beside = (file: string) => new URL(file, location.href).href;

async function snippet({ ocean, scene }: Workspace, way: string): Promise<string> {
  const link = new URL((await linkToView(ocean)).address).hash.slice('#s='.length);
  const [alt, poster] = [scene.title || 'An animated ocean', await makePoster(ocean)];
  if (way === 'iframe') {
    const source = quoted(`${beside('embed.html')}#s=${link}&${new URLSearchParams({ alt, poster })}`);
    return `<iframe title=${quoted(alt)} width="800" height="450" loading="lazy" src=${source}></iframe>`;
  }
  const script = `<script type="module" src=${quoted(beside('spindrift-ocean.js'))}></script>`;
  return `${script}\n<spindrift-ocean controls alt=${quoted(alt)} scene="${link}" poster="${poster}"></spindrift-ocean>`;
}

export function embedForm(workspace: Workspace, signal: AbortSignal): HTMLElement {
  const way = choiceField(Object.keys(WAYS) as (keyof typeof WAYS)[], 'element', (name) => WAYS[name]);
  const text = make('textarea', { readOnly: true, rows: 5, ariaLabel: 'Markup', spellcheck: false });
  const fault = make('p', { role: 'alert' });
  const copy = button('Copy', () => void copyMarkup(), { className: 'primary' });
  const offer = snapshotOffer(workspace.ocean);
  const save = button(offer.label, () => Promise.resolve(offer.run()).catch(notice.error), { hidden: true });
  let latest: Promise<string>;

  function show(markup: string, error?: unknown): void {
    const remedy =
      'To embed it, export a web page, or host the saved file and give its address to the element as its src.';
    text.value = markup;
    text.hidden = copy.disabled = markup === '';
    save.hidden = markup !== '';
    fault.textContent = markup === '' ? `${describeError(error)} ${remedy}` : '';
  }

  function refresh(): Promise<string> {
    const markup = snippet(workspace, way.value);
    latest = markup;
    markup.then(
      (value) => latest === markup && show(value),
      (error) => latest === markup && show('', error),
    );
    return markup;
  }

  async function copyMarkup(): Promise<void> {
    // Afresh, since the camera, the time and the objects may have moved.
    if (await copyText(refresh())) return notice.info('Copied. Paste it into the HTML of your page.');
    if (text.value === '') return;
    text.select();
    notice.info('The browser kept the clipboard closed. The markup is selected, to copy by hand.');
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const refreshSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, SETTLE_MS);
  };
  workspace.addEventListener('change', refreshSoon, { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  way.onchange = refresh;
  void refresh();

  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const caveat = isLocal
    ? ' It points at this computer: for others to see it, export a web page, or host this site and copy it there.'
    : '';
  return make(
    'div',
    {},
    make('p', { className: 'hint' }, `Shows this scene, live, as it is now.${caveat}`),
    make('label', { className: 'row' }, 'Embed as', way),
    text,
    fault,
    make('div', { className: 'buttons' }, copy, save),
  );
}
