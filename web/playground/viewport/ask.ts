// Asking the user to point at a place in the picture.
import type { Ocean, Picked } from '../../index.ts';
import { CLICK_PIXELS } from '../../ocean/controls.ts';
import { notice } from '../../pages/notice.ts';
import { button, byId, make } from '../shell/dom.ts';
import { canvas } from './overlay.ts';

let question: AbortController | undefined;

/** While this is true, a click on the picture is an answer and nothing else. */
export const isAsking = () => question !== undefined;

/** Hears of presses on the picture that did not become drags. */
export function onClick(act: (x: number, y: number) => void, options: { signal?: AbortSignal } = {}): void {
  let press: PointerEvent | undefined;
  const onPress = (event: PointerEvent) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
  };
  const onMove = ({ x, y }: PointerEvent) => {
    if (press && Math.hypot(x - press.x, y - press.y) > CLICK_PIXELS) press = undefined;
  };
  canvas.addEventListener('pointerdown', onPress, options);
  canvas.addEventListener('pointermove', onMove, options);
  canvas.addEventListener('click', ({ offsetX, offsetY }) => press && act(offsetX, offsetY), options);
}

/**
 * Shows a prompt, and reports each click, and the cross in the middle whenever Enter is pressed. Dragging still orbits.
 * Abort the result to end it. So do Escape, the button named `leave`, and another question.
 */
export function ask(
  prompt: string,
  onPoint: (x: number, y: number) => void,
  leave = 'Cancel',
  ...buttons: HTMLElement[]
): AbortController {
  question?.abort();
  const bar = byId('prompt');
  const life = new AbortController();
  const { signal } = life;
  const giveUp = () => life.abort();
  const onKey = ({ key, repeat, target }: KeyboardEvent) => {
    if (key === 'Escape') giveUp();
    if (key === 'Enter' && !repeat && target === canvas) onPoint(canvas.clientWidth / 2, canvas.clientHeight / 2);
  };

  question = life;
  signal.addEventListener('abort', () => {
    if (bar.contains(document.activeElement)) canvas.focus();
    question = undefined;
    bar.hidden = true;
  });
  // An answer makes no rings.
  const keep = (event: MouseEvent | KeyboardEvent) => {
    if (!('key' in event) || event.key === 'Enter') event.preventDefault();
  };
  for (const type of ['click', 'keydown'] as const) canvas.addEventListener(type, keep, { signal, capture: true });
  onClick(onPoint, { signal });
  addEventListener('keydown', onKey, { signal });
  bar.replaceChildren(make('p', { role: 'status' }, prompt), ...buttons, button(leave, giveUp));
  bar.hidden = false;
  canvas.focus();
  return life;
}

/** Gives what was pointed at, or null if the question was given up. */
export function askForPlace(ocean: Ocean, prompt: string, leave = 'Cancel'): Promise<Picked | null> {
  return new Promise((resolve) => {
    function answer(picked: Picked | null) {
      if (!picked) return;
      resolve(picked);
      life.abort();
    }
    const life = ask(prompt, (x, y) => ocean.pick(x, y).then(answer, notice.error), leave);
    life.signal.addEventListener('abort', () => resolve(null));
  });
}
