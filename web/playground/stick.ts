// An on-screen stick, for a thumb or a mouse.
import type { Helm } from '../index.ts';

/** Short of the rim, so that full throttle and full rudder can be had together. */
const FULL_TRAVEL = 0.6;

/** Calls `onMove` with where the stick is pushed to, and with undefined when it is let go. */
export function watchStick(stick: HTMLElement, onMove: (helm: Helm | undefined) => void): void {
  const push = (event: PointerEvent) => {
    if (!stick.hasPointerCapture(event.pointerId)) return;
    const { x, y, width } = stick.getBoundingClientRect();
    const travel = (offset: number) => Math.max(-1, Math.min(1, ((2 * offset) / width - 1) / FULL_TRAVEL));
    onMove({ throttle: -travel(event.clientY - y), rudder: travel(event.clientX - x) });
  };
  stick.addEventListener('pointerdown', (event) => {
    stick.setPointerCapture(event.pointerId);
    push(event);
  });
  stick.addEventListener('pointermove', push);
  stick.addEventListener('lostpointercapture', () => onMove(undefined));
}

export function showOnStick(stick: HTMLElement, { throttle, rudder }: Helm): void {
  stick.style.setProperty('--throttle', String(throttle));
  stick.style.setProperty('--rudder', String(rudder));
}
