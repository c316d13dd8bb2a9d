// The markup that shows this view in another page.
import { describeError } from '../../ocean/errors.ts';
import { notice } from '../../pages/notice.ts';
import { addressOfView } from '../address.ts';
import { button, make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';
import { choiceField } from './form.ts';

const WAYS = { element: 'An element', iframe: 'An iframe' };
/** A drag changes the scene on every frame, and packing it is not free. */
const SETTLE_MS = 300;

const quoted = (text: string) => `"${text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
const beside = (file: string) => new URL(file, location.href).href;

async function snippet({ ocean, scene }: Workspace, way: string): Promise<string> {
  const link = new URL(await addressOfView(ocean)).hash.slice('#s='.length);
  const title = quoted(scene.title || 'An animated ocean');
  if (way === 'iframe') {
    const source = quoted(`${beside('embed.html')}#s=${link}`);
    return `<iframe title=${title} width="800" height="450" loading="lazy" src=${source}></iframe>`;
  }
  const script = `<script type="module" src=${quoted(beside('spindrift-ocean.js'))}></script>`;
  return `${script}\n<spindrift-ocean controls alt=${title} scene="${link}"></spindrift-ocean>`;
}

export function embedForm(workspace: Workspace, signal: AbortSignal): HTMLElement {
  const way = choiceField(Object.keys(WAYS) as (keyof typeof WAYS)[], 'element', (name) => WAYS[name]);
  const text = make('textarea', { readOnly: true, rows: 5, ariaLabel: 'Markup', spellcheck: false });
  const fault = make('p', { role: 'alert' });
  const copy = button('Copy', () => void copyText(), { className: 'primary' });

  async function refresh(): Promise<void> {
    try {
      text.value = await snippet(workspace, way.value);
      fault.textContent = '';
    } catch (error) {
      text.value = '';
      fault.textContent = `${describeError(error)} To embed it, host the saved file and give its address to the element as its src.`;
    }
    text.hidden = copy.disabled = text.value === '';
  }

  async function copyText(): Promise<void> {
    await refresh(); // The camera and the time may have moved.
    if (text.value === '') return;
    try {
      await navigator.clipboard.writeText(text.value);
      notice.info('Copied. Paste it into the HTML of your page.');
    } catch {
      text.select();
      notice.info('The browser kept the clipboard closed. The markup is selected, to copy by hand.');
    }
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const refreshSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, SETTLE_MS);
  };
  workspace.addEventListener('change', refreshSoon, { signal });
  way.onchange = refresh;
  void refresh();

  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const caveat = isLocal ? ' It points at this computer: for others to see it, host this site and copy it there.' : '';
  return make(
    'div',
    {},
    make('p', { className: 'hint' }, `Shows this scene, live, from this viewpoint.${caveat}`),
    make('label', { className: 'row' }, 'Embed as', way),
    text,
    fault,
    make('div', { className: 'buttons' }, copy),
  );
}
