// Which keys the control that has the focus needs for itself. The rest are the page's.

const TEXT_BOXES = 'textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color], [type=file])';
const ARROW_USERS = 'select, [type=range], [type=radio], [role=slider], hr';
const SPACE_USERS = 'button, summary, select, [type=checkbox], [type=radio], [type=color]';

/** A control that was clicked keeps the focus, but nobody is working it by keys. */
let wasPointed = false;
let wasKeyLast = false;
/** The box that holds text which has not been entered yet. */
let typedIn: EventTarget | null = null;

export const isTextBox = (target: EventTarget | null) => target instanceof Element && target.matches(TEXT_BOXES);

/** For a key with no Ctrl, by its `KeyboardEvent.key`. */
export function needsKey(target: EventTarget | null, key: string): boolean {
  if (isTextBox(target)) return true;
  if (wasPointed || !(target instanceof Element)) return false;
  if (key === ' ') return target.matches(SPACE_USERS);
  return target.matches(key.startsWith('Arrow') ? ARROW_USERS : 'select');
}

/** A box that shows a value of the scene has `data-shown`. Once its text is entered, it is that edit which undo means. */
export function hasOwnUndo(target: EventTarget | null): boolean {
  return isTextBox(target) && (target === typedIn || !(target as Element).hasAttribute('data-shown'));
}

/** Shows a value of the scene in its box, and leaves alone what is being typed there. */
export function showIn(box: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (box === typedIn) return;
  box.dataset.shown = text;
  if (box.value !== text) box.value = text;
}

const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
  addEventListener(type, listener, { capture: true });

on('pointerdown', () => {
  [wasPointed, wasKeyLast] = [true, false];
});
on('keydown', () => {
  wasKeyLast = true;
});
on('focusin', () => {
  wasPointed &&= !wasKeyLast;
});
on('input', ({ target }) => {
  if (target === document.activeElement) typedIn = target;
});
// Text that was typed back to what it had been is entered with no change.
on('keyup', ({ key, target }) => {
  if (key === 'Enter' && target instanceof HTMLInputElement && target.value === target.dataset.shown) typedIn = null;
});
for (const type of ['change', 'focusout'] as const) {
  on(type, ({ target }) => {
    if (target === typedIn) typedIn = null;
  });
}
