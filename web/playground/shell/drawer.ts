// The one sheet at the side of the picture, in which a tool shows while it is in use.
import { byId, closeButton, make } from './dom.ts';

const drawer = byId('drawer');
let life: AbortController | undefined;
let opener: Element | null = null;

export function closeDrawer(): void {
  const hadFocus = drawer.contains(document.activeElement);
  life?.abort();
  life = undefined;
  drawer.hidden = true;
  drawer.replaceChildren();
  if (hadFocus) (opener as HTMLElement | null)?.focus();
}

/** Replaces what the drawer shows. `signal` aborts when this goes in its turn. */
export function openDrawer(title: string): { body: HTMLElement; signal: AbortSignal } {
  closeDrawer();
  life = new AbortController();
  opener = document.activeElement;
  const body = make('div', { className: 'body' });
  const close = closeButton('Close', closeDrawer);
  drawer.append(make('header', {}, make('h2', {}, title), close), body);
  drawer.ariaLabel = title;
  drawer.hidden = false;
  drawer.focus();
  return { body, signal: life.signal };
}

drawer.addEventListener('keydown', ({ key }) => key === 'Escape' && closeDrawer());
