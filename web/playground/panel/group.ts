import { make } from '../shell/dom.ts';
import type { Editor } from './editor.ts';

export interface Group {
  id: string;
  title(): string;
  /** A word or a count beside the title. */
  summary?(): string;
  /** Buttons beside the title. */
  actions?: HTMLElement[];
  startsOpen?: boolean;
  fill(): HTMLElement[];
}

/** Folds away what `fill` makes, and makes that when first opened, so that a large scene costs no more than a small. */
export function group(
  editor: Editor,
  { id, title, summary, actions = [], startsOpen = false, fill }: Group,
): HTMLElement {
  const [name, note] = [make('span'), make('small', { ariaHidden: 'true' })];
  const toggle = make('button', { type: 'button', className: 'toggle' }, name, note);
  const inner = make('div', { className: 'inner' });
  const element = make('div', { className: 'group' }, make('div', { className: 'head' }, toggle, ...actions), inner);
  element.dataset.group = id;
  element.classList.toggle('selected', id === editor.workspace.selection);

  function show(isOpen: boolean) {
    toggle.ariaExpanded = String(isOpen);
    inner.hidden = !isOpen;
    if (isOpen && !inner.hasChildNodes()) inner.append(...fill());
  }
  toggle.addEventListener('click', () => {
    editor.opened.set(id, Boolean(inner.hidden));
    show(Boolean(inner.hidden));
  });
  editor.onRefresh(() => {
    name.textContent = title();
    note.textContent = summary?.() ?? '';
  });
  show(editor.opened.get(id) ?? startsOpen);
  return element;
}
