// Asking the user to point at a place in the picture.
import type { Ocean, Picked } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { button, byId, make } from '../shell/dom.ts';
import { canvas } from './overlay.ts';

/** A press that moves further than this is a drag. */
export const CLICK_PIXELS = 5;

let giveUp: (() => void) | undefined;

/** While this is true, a click on the picture is an answer and nothing else. */
export const isAsking = () => giveUp !== undefined;

/**
 * Gives what was clicked, or what lies under the cross in the middle when Enter is pressed. Dragging still orbits.
 * Null if the user presses Escape or the button named `leave`, or another question takes this one's place.
 */
export function askForPlace(ocean: Ocean, prompt: string, leave = 'Cancel'): Promise<Picked | null> {
  giveUp?.();
  const bar = byId('prompt');
  const life = new AbortController();
  const { signal } = life;

  return new Promise((resolve) => {
    function answer(picked: Picked | null) {
      if (signal.aborted) return;
      life.abort();
      giveUp = undefined;
      bar.hidden = true;
      resolve(picked);
    }
    const pickAt = (x: number, y: number) => ocean.pick(x, y).then((picked) => picked && answer(picked), notice.error);
    const onKey = ({ key }: KeyboardEvent) => {
      if (key === 'Escape') answer(null);
      if (key === 'Enter' && document.activeElement === canvas) pickAt(canvas.clientWidth / 2, canvas.clientHeight / 2);
    };
    let press = { x: Number.NaN, y: Number.NaN };
    const onPress = (event: PointerEvent) => {
      press = event;
    };
    const onClick = ({ x, y }: MouseEvent) => Math.hypot(x - press.x, y - press.y) <= CLICK_PIXELS && pickAt(x, y);

    giveUp = () => answer(null);
    canvas.addEventListener('pointerdown', onPress, { signal });
    canvas.addEventListener('click', onClick, { signal });
    addEventListener('keydown', onKey, { signal });
    bar.replaceChildren(make('p', { role: 'status' }, prompt), button(leave, giveUp));
    bar.hidden = false;
    canvas.focus();
  });
}
