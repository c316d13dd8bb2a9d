// The panel's frame: its tabs, its search box and its line of help, and which page shows.
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { button, byId, iconButton, make } from '../shell/dom.ts';
import { measureSheets } from '../shell/sheet-room.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import type { Page } from './editor.ts';
import { frontPage } from './front/page.ts';
import { ICONS } from './icons.ts';
import { Sheet } from './sheet.ts';
import { offerThings } from './things.ts';
import './panel.css';

const TABS = { front: 'Sea and sky', scene: 'Scene', settings: 'Settings' };
type View = keyof typeof TABS | 'search';

const HINT = 'Drag the picture to look around, and scroll or pinch to zoom. Click things to edit them, or drop a file.';

export function mountPanel(workspace: Workspace): void {
  const panel = byId('panel');
  const body = make('div', { className: 'body', tabIndex: -1 });
  const sheet = new Sheet(workspace, body);
  const query = make('input', { type: 'search', ariaLabel: 'Search all settings', placeholder: 'Search all settings' });
  const tabs = new Map<View, HTMLElement>(
    Object.entries(TABS).map(([name, label]) => [name as View, button(label, () => choose(name as View))]),
  );
  tabs.set('search', iconButton('Search', ICONS.search, search));
  const fold = iconButton('Show or hide the panel', ICONS.fold, () => setOpen(fold.ariaExpanded !== 'true'));
  const content = make('div', { className: 'content' }, query, body, helpLine(panel));
  let view: View = 'front';
  /** Where to go back to when the selection that brought up the inspector ends. */
  let before: View | undefined;
  let shown = '';
  let pages: typeof import('./pages.ts') | undefined;

  function setOpen(isOpen: boolean) {
    fold.ariaExpanded = String(isOpen);
    content.hidden = !isOpen;
    for (const [name, tab] of tabs) tab.ariaPressed = String(isOpen && name === view);
  }

  async function show() {
    setOpen(!content.hidden);
    query.hidden = view !== 'search';
    // The schema, and the controls that are made from it, are fetched on first use.
    if (view !== 'front') pages ??= (await import('./pages.ts').catch(notice.error)) ?? undefined;
    const { selection } = workspace;
    let page: Page = frontPage;
    if (pages && view === 'scene') page = selection ? pages.inspector(selection) : pages.sceneList;
    if (pages && view === 'settings') page = pages.settings;
    if (pages && view === 'search') page = pages.results(query.value);
    if (pages && selection) pages.openDownTo(sheet.opened, selection);
    sheet.show(page);
    const showing = `${view} ${view === 'search' ? query.value : JSON.stringify(thingAt(selection))}`;
    if (showing !== shown) body.scrollTop = 0;
    shown = showing;
    body.querySelector('.selected')?.scrollIntoView({ block: 'nearest' });
  }

  function choose(chosen: View) {
    const leadsToList = chosen === 'scene' && view === 'scene' && !content.hidden;
    view = chosen;
    before = undefined;
    setOpen(true);
    if (leadsToList) workspace.select(null);
    show();
  }

  function search() {
    choose('search');
    query.focus();
    query.select();
  }

  // The pontoon or the river's point that is being edited is the one that the picture highlights.
  const partInFocus = () =>
    document.activeElement?.closest<HTMLElement>('[data-group*="/pontoons/"], [data-group*="/path/"]');
  body.addEventListener('focusin', () => {
    const pointer = partInFocus()?.dataset.group;
    if (pointer && view === 'scene' && !sheet.isBuilding) workspace.select(pointer);
  });

  workspace.addEventListener('select', () => {
    const part = partInFocus();
    if (view === 'scene' && part?.dataset.group === workspace.selection) {
      body.querySelector('.selected')?.classList.remove('selected');
      return part.classList.add('selected');
    }
    if (workspace.selection && view !== 'scene') [before, view] = [view, 'scene'];
    else if (!workspace.selection && before) [before, view] = [undefined, before];
    show();
  });
  query.addEventListener('input', show);
  addCommand({ label: 'Search all settings', keys: ['/', 'Ctrl+K'], run: search });
  offerThings(workspace);

  fold.classList.add('fold');
  panel.append(make('header', {}, ...tabs.values(), fold), content);
  // On a phone it would hide half of the sea.
  setOpen(matchMedia('(width >= 760px)').matches);
  panel.hidden = false;
  measureSheets();
  show();
}

/** Help for the control under the pointer or in focus. A tooltip would reach neither touch nor keyboard. */
function helpLine(panel: HTMLElement): HTMLElement {
  const line = make('p', { id: 'help', tabIndex: 0 }, HINT);
  const show = ({ target }: Event) => {
    if (target === line) return;
    line.textContent = (target as Element).closest<HTMLElement>('[data-help]')?.dataset.help || HINT;
  };
  // Not `pointerover`, which also fires when rows scroll under a resting mouse while the keyboard is in use.
  for (const type of ['pointermove', 'pointerdown', 'focusin']) panel.addEventListener(type, show);
  panel.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || show(event));
  return line;
}
