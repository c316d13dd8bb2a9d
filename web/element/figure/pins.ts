// Text that is pinned to points of the scene, on stems that keep it inside the picture and clear of other text.
import type { Ocean } from '../../ocean/ocean.ts';
import { Projection } from '../../ocean/projection.ts';
import type { Vector } from '../../ocean/types.ts';
import { make } from '../dom.ts';
import type { Place } from './part.ts';

const GAP_PX = 3;
/** In order of preference, up from the point. Negative ones hang below it. */
const STEMS_PX = [16, -16, 44, -44, 72, -72];

export interface Pin {
  content: Node | string;
  /** Undefined while it has no place. */
  where(): Vector | undefined;
}

interface Mark extends Pick<Pin, 'where'> {
  element: HTMLElement;
  text: HTMLElement;
  stem?: number;
}

const overlaps = (a: DOMRect, b: DOMRect) =>
  a.left < b.right + GAP_PX && b.left < a.right + GAP_PX && a.top < b.bottom + GAP_PX && b.top < a.bottom + GAP_PX;

function layOut(ocean: Ocean, overlay: HTMLElement, marks: Mark[]): void {
  // Everything is measured before anything moves, so that the page is laid out once.
  const { clientWidth: width, clientHeight: height } = overlay;
  const sizes = marks.map(({ text }) => [text.offsetWidth, text.offsetHeight]);
  const view = new Projection(ocean.getCamera(), { width, height });
  const taken: DOMRect[] = [];
  for (const [index, mark] of marks.entries()) {
    const { style } = mark.element;
    const point = mark.where();
    const { x, y, depth } = point ? view.project(point) : { x: 0, y: 0, depth: 0 };
    const isInPicture = depth > 0 && x >= 0 && x <= width && y >= 0 && y <= height;
    style.visibility = isInPicture ? '' : 'hidden';
    if (!isInPicture) continue;

    const [across = 0, down = 0] = sizes[index] ?? [];
    const left = Math.max(GAP_PX, Math.min(x - across / 2, width - across - GAP_PX));
    const boxAt = (stem: number) => new DOMRect(left, y - stem - (stem > 0 ? down : 0), across, down);
    // The last stem comes first, so that text does not jump about with each wave.
    const stems = [mark.stem ?? [], STEMS_PX]
      .flat()
      .filter((stem) => boxAt(stem).top >= 0 && boxAt(stem).bottom <= height);
    mark.stem = stems.find((stem) => !taken.some((other) => overlaps(boxAt(stem), other))) ?? stems[0];
    const stem = mark.stem ?? 0;
    const box = boxAt(stem);
    taken.push(box);
    style.translate = `${x}px ${y}px`;
    style.setProperty('--stem', `${stem}px`);
    mark.text.style.translate = `${box.left - x}px ${box.top - y}px`;
  }
}

/** All the marks over each picture, since those of labels and of a gauge must know of each other. */
const boards = new WeakMap<HTMLElement, { marks: Set<Mark>; isDue: boolean }>();

/** They follow each frame. Returns what places them again, for when a point is learned between frames. */
export function showPins({ ocean, overlay, signal }: Place, pins: Pin[]): () => void {
  const board = boards.get(overlay) ?? { marks: new Set(), isDue: false };
  boards.set(overlay, board);
  function place() {
    if (board.isDue || signal.aborted) return;
    board.isDue = true;
    queueMicrotask(() => {
      board.isDue = false;
      if (!signal.aborted) layOut(ocean, overlay, [...board.marks]);
    });
  }

  const resizes = new ResizeObserver(place);
  for (const { content, where } of pins) {
    const text = make('div', { part: 'label' }, content);
    const mark = { where, text, element: overlay.appendChild(make('div', { className: 'pin' }, text)) };
    board.marks.add(mark);
    resizes.observe(text);
    signal.addEventListener('abort', () => {
      board.marks.delete(mark);
      mark.element.remove();
    });
  }
  signal.addEventListener('abort', () => resizes.disconnect());
  ocean.addEventListener('frame', place, { signal });
  place();
  return place;
}
