// Mouse, touch and keys, turned into camera moves, the carrying of objects and taps. A tool of the page keeps a press, a
// move, a click or Enter for itself by `preventDefault`.
//
// On someone else's page the wheel and vertical swipes belong to the page until the reader engages with a click, a tap
// or a sideways drag, and go back to it when the reader moves on.
import type { Hand, Reach } from './hand.ts';
import { orbit, pan, zoom } from './orbit.ts';
import type { Camera } from './types.ts';

export type Move = (camera: Camera, planetRadius?: number) => Camera;

export interface Rig {
  move(change: Move): void;
  /** Back to the scene's own camera. */
  reset(): void;
}

export interface Handling {
  hand: Hand;
  /** In CSS pixels from the canvas's top left corner. */
  onTap(x: number, y: number): unknown;
}

/** A press that moves further than this is a drag. */
export const CLICK_PIXELS = 5;
/** A finger has no "leave", and a viewer that fills the screen has no outside to tap. */
const TOUCH_ENGAGEMENT_MS = 2500;
/** The drag that one key press stands for, in canvas heights. */
const KEY_DRAG = 0.03;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [KEY_DRAG, 0],
  ArrowRight: [-KEY_DRAG, 0],
  ArrowUp: [0, KEY_DRAG],
  ArrowDown: [0, -KEY_DRAG],
};
const ZOOM_KEYS: Record<string, number> = { '+': 0.9, '=': 0.9, '-': 1 / 0.9, _: 1 / 0.9 };

/** Listens until `signal` aborts, and then leaves the canvas as it was. */
export function attachControls(
  canvas: HTMLCanvasElement,
  rig: Rig,
  { hand, onTap }: Handling,
  greedy: boolean,
  signal: AbortSignal,
): void {
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, listener, { signal, passive: false });
  const pointers = new Map<number, { x: number; y: number }>();
  let engaged = false;
  let lapse: ReturnType<typeof setTimeout> | undefined;

  let reach: Reach | undefined;
  /** The press that may yet be a tap. */
  let press: PointerEvent | undefined;

  function letGo() {
    reach?.end();
    reach = undefined;
  }

  function engage(wanted: boolean) {
    clearTimeout(lapse);
    engaged = wanted || greedy;
    canvas.style.touchAction = engaged ? 'none' : 'pan-y';
  }

  const { touchAction, cursor } = canvas.style;
  const hadTabIndex = canvas.hasAttribute('tabindex');
  if (!hadTabIndex) canvas.tabIndex = 0;
  canvas.style.cursor = 'grab';
  engage(false);
  signal.addEventListener('abort', () => {
    clearTimeout(lapse);
    letGo();
    Object.assign(canvas.style, { touchAction, cursor });
    if (!hadTabIndex) canvas.removeAttribute('tabindex');
  });

  on('pointerdown', (event) => {
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    canvas.setPointerCapture(event.pointerId);
    engage(engaged || event.pointerType !== 'touch');
    letGo();
    press = pointers.size === 1 && event.button === 0 && !event.shiftKey && !event.defaultPrevented ? event : undefined;
    if (press) reach = hand(press);
    if (event.button === 1) event.preventDefault(); // The middle button pans, where it would start auto-scroll.
  });

  on('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const { height } = canvas.getBoundingClientRect();
    const [right, down] = [(to.x - from.x) / height, (to.y - from.y) / height];
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    if (press && Math.hypot(to.x - press.clientX, to.y - press.clientY) > CLICK_PIXELS) press = undefined;
    if (event.defaultPrevented) return;
    if (other) {
      const gap = ({ x, y }: typeof to) => Math.max(1, Math.hypot(x - other.x, y - other.y));
      rig.move((camera, radius) => zoom(pan(camera, right / 2, down / 2), gap(from) / gap(to), radius));
    } else if (event.shiftKey || event.buttons > 1) {
      rig.move((camera) => pan(camera, right, down));
    } else if (engaged || Math.abs(right) > Math.abs(down)) {
      // Until the browser has claimed a swipe as a scroll, it sends its first moves here.
      const turn = () => rig.move((camera) => orbit(camera, right, down));
      if (reach) reach.move(event, turn);
      else turn();
    }
  });

  on('pointerup', (event) => {
    pointers.delete(event.pointerId);
    if (event.pointerType !== 'touch') return;
    engage(true);
    if (pointers.size === 0) lapse = setTimeout(engage, TOUCH_ENGAGEMENT_MS, false);
  });
  on('click', (event) => {
    if (press && !event.defaultPrevented) onTap(event.offsetX, event.offsetY);
    press = undefined;
  });
  on('pointercancel', (event) => pointers.delete(event.pointerId));
  on('lostpointercapture', letGo);
  on('pointerleave', (event) => event.pointerType === 'touch' || engage(false));
  on('blur', () => engage(false));
  on('contextmenu', (event) => event.preventDefault()); // The right button pans.

  on('wheel', (event) => {
    if (!engaged) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch arrives as small turns of the wheel with Ctrl held.
    const exponent = pixels * (event.ctrlKey ? 0.01 : 0.0015);
    rig.move((camera, radius) => zoom(camera, Math.exp(Math.min(0.5, Math.max(-0.5, exponent))), radius));
  });

  on('keydown', (event) => {
    if (event.key === 'Escape') engage(false);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [drag, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (drag) rig.move((camera) => (event.shiftKey ? pan : orbit)(camera, ...drag));
    else if (factor) rig.move((camera, radius) => zoom(camera, factor, radius));
    else if (event.key === '0') rig.reset();
    else if (event.key === 'Enter' && !event.repeat && !event.defaultPrevented)
      onTap(canvas.clientWidth / 2, canvas.clientHeight / 2);
    else return;
    event.preventDefault();
  });
}
