// Text that is pinned to points of the scene.
import { Projection } from '../../ocean/projection.ts';
import type { Vector } from '../../ocean/types.ts';
import { make } from '../dom.ts';
import type { Place } from './part.ts';

/** Nearer to the top than this, the text hangs below its point. */
const HEADROOM_PX = 48;

export interface Pin {
  content: Node | string;
  /** Undefined while it has no place. */
  where(): Vector | undefined;
}

/** They follow each frame. Returns what places them again, for when a point is learned between frames. */
export function showPins({ ocean, overlay, signal }: Place, pins: Pin[]): () => void {
  const marks = pins.map(({ content, where }) => {
    const text = make('div', { part: 'label' }, content);
    return { where, element: make('div', { className: 'pin', hidden: true }, text) };
  });
  const layer = overlay.appendChild(make('div', {}, ...marks.map(({ element }) => element)));

  function place() {
    if (signal.aborted) return;
    // The stage's, since the overlay is hidden until the first frame is done.
    const { clientWidth: width, clientHeight: height } = overlay.parentElement as HTMLElement;
    const view = new Projection(ocean.getCamera(), { width, height });
    for (const { where, element } of marks) {
      const point = where();
      const { x, y, depth } = point ? view.project(point) : { x: 0, y: 0, depth: 0 };
      element.hidden = !(depth > 0 && x >= 0 && x <= width && y >= 0 && y <= height);
      if (element.hidden) continue;
      element.style.setProperty('--x', `${x}px`);
      element.style.setProperty('--y', `${y}px`);
      element.classList.toggle('below', y < HEADROOM_PX);
    }
  }

  ocean.addEventListener('frame', place, { signal });
  signal.addEventListener('abort', () => layer.remove());
  place();
  return place;
}
