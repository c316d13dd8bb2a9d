// Lets a mouse, a finger or the keys work a set of handles.

import type { Scene } from '../../../index.ts';
import { valueAt } from '../../../ocean/pointer.ts';
import { notice } from '../../../pages/notice.ts';
import { make } from '../../shell/dom.ts';
import { Gesture } from './gesture.ts';
import { HandleLayer } from './layer.ts';
import type { LiveEdits } from './live-edits.ts';
import type { Drawing, Handle, Motion, Pixel } from './types.ts';

/** A press that moves no further is a click, which only selects. */
const STILL_PIXELS = 3;
const READOUT_MS = 1500;
const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const AT_REST: Motion = { pixels: { x: 0, y: 0 }, snaps: false };

/** `steps` are counted while it is the keys that hold it. */
type Held = { gesture: Gesture; life: AbortController; steps?: Motion['steps'] };

export interface Host {
  draw(scene: Scene): Drawing;
  readonly selection: string | null;
  select(pointer: string | null): void;
  /** Takes the focus when the handle that had it has gone. */
  home: HTMLElement;
}

export class Handles {
  readonly #layer: HandleLayer;
  readonly #live: LiveEdits;
  readonly #host: Host;
  readonly #readout = make('output', { className: 'readout' });
  #held: Held | undefined;
  #readoutTimer: ReturnType<typeof setTimeout> | undefined;

  /** The readout is put beside the group's SVG, and placed as if that began at its parent's corner. */
  constructor(group: SVGGElement, live: LiveEdits, host: Host) {
    this.#layer = new HandleLayer(group);
    this.#live = live;
    this.#host = host;
    group.ownerSVGElement?.after(this.#readout);
    group.addEventListener('pointerdown', (event) => this.#onPress(event));
    group.addEventListener('keydown', (event) => this.#onKey(event));
  }

  refresh(): void {
    const { group } = this.#layer;
    const hadFocus = group.contains(document.activeElement);
    this.#layer.show(this.#host.draw(this.#live.scene), this.#host.selection, this.#held?.gesture.handle.key);
    if (hadFocus && !group.contains(document.activeElement)) this.#focusSelected();
  }

  get canRemove(): boolean {
    return Boolean(this.#layer.of(this.#host.selection)?.remove);
  }

  /** Removes a handle's part, or the selected one. */
  async remove(handle = this.#layer.of(this.#host.selection)): Promise<void> {
    if (!handle?.remove || this.#held) return;
    try {
      const edits = handle.remove();
      const neighbour = handle.selects?.replace(/\d+$/, (index) => `${Math.max(0, Number(index) - 1)}`) ?? null;
      this.#host.select(neighbour);
      await this.#live.flush(edits);
      // The selection follows its thing, so that of a first point has gone with it.
      if (neighbour && valueAt(this.#live.scene, neighbour) !== undefined) this.#host.select(neighbour);
      this.refresh();
      this.#focusSelected();
    } catch (error) {
      notice.error(error);
    }
  }

  #focusSelected(): void {
    if (!this.#layer.focus(this.#layer.of(this.#host.selection))) this.#host.home.focus();
  }

  #onPress(press: PointerEvent): void {
    const { group } = this.#layer;
    const corner = (group.ownerSVGElement as SVGSVGElement).getBoundingClientRect();
    const within = ({ x, y }: Pixel) => ({ x: x - corner.x, y: y - corner.y });
    const handle = this.#layer.find(press.target, within(press));
    if (!handle || this.#held || press.button !== 0) return;
    press.preventDefault(); // The focus would go to the handle on top, which may not be the one meant.
    group.setPointerCapture(press.pointerId);
    const { gesture, life } = this.#take(handle, within(press));
    let last = press;
    const follow = (snaps: boolean) => {
      const pixels = { x: last.x - press.x, y: last.y - press.y };
      if (gesture.hasMoved || Math.hypot(pixels.x, pixels.y) > STILL_PIXELS)
        this.#move({ pixels, snaps }, within(last));
    };
    const on = (type: 'pointermove' | 'pointerup' | 'pointercancel', act: (event: PointerEvent) => void) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), life);
    on('pointermove', (event) => {
      last = event;
      follow(event.shiftKey);
    });
    on('pointerup', () => this.#letGo(false));
    on('pointercancel', () => this.#letGo(true));
    for (const type of ['keydown', 'keyup'] as const) {
      addEventListener(type, ({ key, shiftKey }) => key === 'Shift' && follow(shiftKey), life);
    }
  }

  #onKey(event: KeyboardEvent): void {
    const handle = this.#layer.find(event.target);
    const arrow = ARROWS[event.key];
    if (!handle || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.#step(handle, arrow, event.shiftKey);
    else if (['Delete', 'Backspace'].includes(event.key) && handle.remove) void this.remove(handle);
    else if (!['Enter', ' '].includes(event.key)) return;
    else if (!this.#held && !event.repeat) {
      this.#take(handle, handle.at);
      void this.#letGo(false);
    }
    event.preventDefault();
  }

  /** A key that is held down goes on with one gesture. */
  #step(handle: Handle, [right, up]: [number, number], snaps: boolean): void {
    if (this.#held && !this.#held.steps) return;
    if (!this.#held) {
      const held = this.#take(handle, handle.at);
      held.steps = { right: 0, up: 0 };
      addEventListener('keyup', ({ key }) => key !== 'Shift' && this.#letGo(false), held.life);
    }
    const steps = this.#held?.steps;
    if (!steps) return;
    steps.right += right;
    steps.up += up;
    this.#move({ ...AT_REST, steps, snaps }, handle.at);
  }

  #take(handle: Handle, press: Pixel): Held {
    const held = { gesture: new Gesture(this.#live, handle, press), life: new AbortController() };
    this.#held = held;
    const onKey = (event: KeyboardEvent) => {
      event.preventDefault(); // Undo or Delete would take the thing from under the hand.
      if (event.key !== 'Escape') return;
      event.stopImmediatePropagation();
      void this.#letGo(true);
    };
    addEventListener('keydown', onKey, { capture: true, signal: held.life.signal });
    addEventListener('blur', () => this.#letGo(false), held.life);
    if (handle.inserts) this.#move(AT_REST, press);
    else if (handle.selects) this.#host.select(handle.selects);
    this.refresh();
    this.#layer.focus(handle);
    return held;
  }

  #move(motion: Motion, beside: Pixel): void {
    if (!this.#held) return;
    const readout = this.#readout;
    clearTimeout(this.#readoutTimer);
    readout.textContent = this.#held.gesture.move(motion);
    const room = (this.#layer.group.ownerSVGElement?.clientWidth ?? 0) - readout.offsetWidth;
    // Over the pointer, where a finger does not hide it.
    const [left, top] = [Math.min(room, beside.x - readout.offsetWidth / 2), beside.y - 56];
    readout.style.translate = `${Math.max(0, left)}px ${Math.max(0, top)}px`;
    this.refresh();
  }

  async #letGo(isCancelled: boolean): Promise<void> {
    if (!this.#held) return;
    const { gesture, life } = this.#held;
    const { inserts, selects } = gesture.handle;
    this.#held = undefined;
    life.abort();
    this.#readoutTimer = setTimeout(() => this.#readout.replaceChildren(), isCancelled ? 0 : READOUT_MS);
    const ended = gesture.end(isCancelled);
    if (inserts && selects && !isCancelled) {
      await this.#live.flush();
      this.#host.select(selects);
      this.refresh();
      this.#focusSelected();
    }
    await ended;
    this.refresh();
  }
}
