// Draws handles in an SVG group, keeping each one's element from frame to frame, and with it the focus.
import { makeSvg } from '../../shell/dom.ts';
import type { Drawing, Handle, Pixel } from './types.ts';

/** A knob this near the pointer wins over whatever lies on top of it. */
const KNOB_PIXELS = 14;

function update(element: Element | undefined, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
  }
}

function makeHandle(): SVGGElement {
  const parts = ['area', 'wire', 'knob'].map((name) => makeSvg('path', { class: name }));
  const traits = { role: 'button', tabindex: 0, 'aria-description': 'Arrow keys move it.' };
  return makeSvg('g', traits, ...parts, makeSvg('circle', { class: 'reach' }), makeSvg('title'));
}

export class HandleLayer {
  readonly group: SVGGElement;
  readonly #lines = makeSvg('g', { class: 'lines' });
  readonly #shown = new Map<string, { handle: Handle; element: SVGGElement }>();

  constructor(group: SVGGElement) {
    this.group = group;
    group.classList.add('handles');
    group.append(this.#lines);
  }

  show({ lines = {}, handles }: Drawing, selection: string | null, heldKey?: string): void {
    const paths = Object.entries(lines).map(([look, d]) => makeSvg('path', { class: look, d }));
    this.#lines.replaceChildren(...paths);
    const keys = new Set(handles.map(({ key }) => key));
    for (const [key, { element }] of this.#shown) {
      if (keys.has(key)) continue;
      this.#shown.delete(key);
      element.remove();
    }
    let previous: Element = this.#lines;
    for (const handle of handles) {
      const { key, label, look, at, selects, inserts } = handle;
      const element = this.#shown.get(key)?.element ?? makeHandle();
      if (!element.parentNode) previous.after(element);
      previous = element;
      this.#shown.set(key, { handle, element });
      update(element, {
        class: `handle ${look}${key === heldKey ? ' held' : ''}`,
        transform: `translate(${at.x.toFixed(1)} ${at.y.toFixed(1)})`,
        'aria-label': label,
        'aria-current': String(!inserts && selects === selection),
      });
      const [area, wire, knob, , title] = element.children;
      update(area, { d: handle.area ?? '' });
      update(wire, { d: handle.wire ?? '' });
      update(knob, { d: handle.knob });
      if (title && title.textContent !== label) title.textContent = label;
    }
  }

  /** The handle that an event is meant for. Targets are large enough for a finger, so they often overlap. */
  find(target: EventTarget | null, pointer?: Pixel): Handle | undefined {
    const all = [...this.#shown.values()];
    const hit = all.find(({ element }) => element.contains(target as Node))?.handle;
    if (!hit || !pointer) return hit;
    const gap = ({ at }: Handle) => Math.hypot(at.x - pointer.x, at.y - pointer.y);
    const nearest = all.reduce((best, { handle }) => (gap(handle) < gap(best) - 1 ? handle : best), hit);
    return gap(nearest) <= KNOB_PIXELS || target instanceof SVGCircleElement ? nearest : hit;
  }

  /** The handle of the part with this pointer. */
  of(pointer: string | null | undefined): Handle | undefined {
    return [...this.#shown.values()].find(({ handle }) => pointer && handle.selects === pointer && !handle.inserts)
      ?.handle;
  }

  focus(handle: Handle | undefined): boolean {
    const element = handle && this.#shown.get(handle.key)?.element;
    element?.focus({ preventScroll: true });
    return Boolean(element);
  }
}
