// Tells which edits belong together: those of one press of a pointer or a key, with any that were still queued at its end.
import type { Workspace } from '../workspace.ts';

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];
/** A handler may make a few edits, one after the other. A script that never stops is no part of the gesture. */
const MAX_LATE_ROUNDS = 8;

/** Returns what gives the gesture of an edit that has just taken effect, if it has one. */
export function watchGestures(workspace: Workspace): () => unknown {
  const { ocean } = workspace;
  let made: symbol | undefined;
  let inEffect: symbol | undefined;
  let isPressed = false;
  let changes = 0;
  let joined: { step: symbol; gesture: unknown } | undefined;

  function begin(): void {
    const gesture = Symbol();
    made = gesture;
    // In the ocean's own order, so that the last gesture keeps the edits that it has queued.
    void ocean.idle().then(() => {
      inEffect = gesture;
    });
  }

  async function end(): Promise<void> {
    const gesture = made;
    [made, isPressed] = [undefined, false];
    if (!gesture) return;
    for (let round = 0, seen = -1; seen !== changes && round < MAX_LATE_ROUNDS; round++) {
      seen = changes;
      await new Promise((resolve) => setTimeout(resolve));
      await ocean.idle();
    }
    if (inEffect === gesture) inEffect = undefined;
  }

  const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => unknown) =>
    addEventListener(type, listener, { capture: true });
  on('pointerdown', ({ isPrimary }) => {
    if (isPrimary) begin();
    isPressed = true;
  });
  on('pointerup', end);
  on('pointercancel', end);
  // A menu of the browser's own swallows the end of the press that opened it.
  on('pointermove', ({ buttons }) => isPressed && buttons === 0 && end());
  on('change', ({ target }) => target instanceof HTMLSelectElement && end());
  on('keydown', ({ key, repeat }) => repeat || isPressed || MODIFIERS.includes(key) || begin());
  on('keyup', ({ key }) => isPressed || MODIFIERS.includes(key) || end());
  on('drop', () => {
    begin();
    return end();
  });
  addEventListener('blur', end);

  return () => {
    changes++;
    // The browser's colour picker sends no pointer events.
    const picker = document.activeElement?.matches('input[type=color]') ? document.activeElement : undefined;
    const [gesture, { step }] = [inEffect ?? picker, workspace];
    if (!step) return gesture;
    if (joined?.step !== step) joined = { step, gesture: gesture ?? step };
    return joined.gesture;
  };
}
