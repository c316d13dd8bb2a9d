// The arrow keys in the toolbar's menus, and in other columns of buttons.
import { needsKey } from './focus.ts';

/** Moves the focus as this key asks, round the ends. From outside, down leads to the first. False for other keys. */
export function stepFocus(items: HTMLElement[], key: string): boolean {
  const at = items.indexOf(document.activeElement as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[key];
  if (to !== undefined) items.at(to % items.length)?.focus();
  return to !== undefined;
}

const openers = () => [...document.querySelectorAll<HTMLButtonElement>('#toolbar > [popovertarget]')];
const itemsOf = (menu: Element) => [...menu.querySelectorAll('button')].filter((item) => item.checkVisibility());

function open(opener: HTMLButtonElement, key: string): boolean {
  // By its button, which the menu lies against and gives the focus back to.
  opener.focus();
  opener.click();
  return stepFocus(itemsOf(opener.popoverTargetElement as Element), key);
}

function follow({ key, target }: KeyboardEvent): boolean {
  const menu = document.querySelector<HTMLElement>('.menu:popover-open');
  if (!menu) {
    // After a click on an item the focus is back here, and the arrows may be steering a boat.
    const isOpener = target instanceof HTMLButtonElement && target.popoverTargetElement && needsKey(target, ' ');
    return Boolean(isOpener) && ['ArrowDown', 'ArrowUp'].includes(key) && open(target as HTMLButtonElement, key);
  }
  const aside = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!aside) return stepFocus(itemsOf(menu), key);
  const all = openers();
  const at = all.findIndex(({ popoverTargetElement }) => popoverTargetElement === menu);
  menu.hidePopover();
  return open(all.at((at + aside) % all.length) as HTMLButtonElement, 'Home');
}

export function watchMenuKeys(): void {
  const onKey = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !follow(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('keydown', onKey, { capture: true });
}
