// The drawer of all that can be made from the scene.
import { make } from '../shell/dom.ts';
import { openDrawer } from '../shell/drawer.ts';
import type { Workspace } from '../workspace.ts';
import { embedForm } from './embed.ts';
import { mapsForm } from './maps/form.ts';
import { meshForm } from './mesh.ts';
import { pageForm } from './page.ts';
import { pictureForm } from './picture.ts';
import { videoForm } from './video.ts';
import './export.css';

const KINDS: Record<string, (workspace: Workspace, signal: AbortSignal) => HTMLElement> = {
  'Picture (PNG)': pictureForm,
  Video: videoForm,
  'Water mesh (glTF)': meshForm,
  'Tiling maps (EXR)': mapsForm,
  'Web page (HTML)': pageForm,
  'Embed in a page': embedForm,
};

let lastKind = 'Picture (PNG)';

export function openExport(workspace: Workspace): void {
  const { body, signal } = openDrawer('Export');
  const kind = make('select', {}, ...Object.keys(KINDS).map((name) => new Option(name)));
  const place = make('div');
  let life = new AbortController();
  const show = () => {
    life.abort();
    life = new AbortController();
    lastKind = kind.value;
    place.replaceChildren(KINDS[lastKind]?.(workspace, life.signal) ?? '');
  };
  signal.addEventListener('abort', () => life.abort());
  kind.value = lastKind;
  kind.onchange = show;
  body.append(make('div', { className: 'export' }, make('label', { className: 'row' }, 'What to make', kind), place));
  show();
}
