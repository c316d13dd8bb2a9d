// One gesture removes one thing. What is removed makes way for the next, which a second click or a held key would hit.
import { isTextBox } from './focus.ts';

/** Safari counts no taps, so two are a double tap by their time and place. */
const DOUBLE_TAP = { ms: 350, pixels: 24 };

/** Going by the name covers every such button, whichever tool makes it. */
function isRemoval(target: EventTarget | null): boolean {
  const button = target instanceof Element ? target.closest('button') : null;
  return /^(Remove|Delete)\b/.test(button?.ariaLabel ?? button?.textContent ?? '');
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardRemovals(): void {
  /** The last click, if it removed something. */
  let removal: MouseEvent | undefined;
  let isSecondTap = false;

  function onPress({ pointerType, timeStamp, x, y }: PointerEvent) {
    const isSoon = removal && timeStamp - removal.timeStamp < DOUBLE_TAP.ms;
    const isNear = removal && Math.hypot(x - removal.x, y - removal.y) < DOUBLE_TAP.pixels;
    isSecondTap = Boolean(pointerType === 'touch' && isSoon && isNear);
  }

  function onMouse(event: MouseEvent) {
    if (removal && event.detail > (isSecondTap ? 0 : 1)) swallow(event);
    else if (event.type === 'click') removal = isRemoval(event.target) ? event : undefined;
  }

  function onKey(event: KeyboardEvent) {
    const isDeleting = ['Delete', 'Backspace'].includes(event.key) && !isTextBox(event.target);
    if (event.repeat && (isDeleting || (event.key === 'Enter' && removal))) swallow(event);
  }

  addEventListener('pointerdown', onPress, { capture: true });
  for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, onMouse, { capture: true });
  addEventListener('keydown', onKey, { capture: true });
}
