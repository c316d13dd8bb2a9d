// Text that is pinned to points of the scene, on stems that keep it inside the picture and clear of other text.
import type { Ocean } from '../../ocean/ocean.ts';
import type { Vector } from '../../ocean/types.ts';
import { make } from '../dom.ts';
import type { Place } from './part.ts';

const GAP_PX = 3;
const CORNER_PX = 8;

/** Where text stands: `stem` pixels up from its point, or down if negative, and centred or to one `side`. */
interface Spot {
  stem: number;
  side: number;
}

/** In order of preference. */
const SPOTS = [16, 30, 44, 58, 72]
  .flatMap((length) => [length, -length])
  .flatMap((stem) => [0, -1, 1].map((side) => ({ stem, side })));

export interface Pin {
  content: Node | string;
  /** Undefined while it has no place. */
  where(): Vector | undefined;
}

interface Mark extends Pick<Pin, 'where'> {
  element: HTMLElement;
  text: HTMLElement;
  spot?: Spot;
}

const overlaps = (a: DOMRect, b: DOMRect) =>
  a.left < b.right + GAP_PX && b.left < a.right + GAP_PX && a.top < b.bottom + GAP_PX && b.top < a.bottom + GAP_PX;

function layOut(ocean: Ocean, overlay: HTMLElement, marks: Mark[]): void {
  // Everything is measured before anything moves, so that the page is laid out once.
  const { clientWidth: width, clientHeight: height } = overlay;
  const sizes = marks.map(({ text }) => [text.offsetWidth, text.offsetHeight]);
  const taken: DOMRect[] = [];
  for (const [index, mark] of marks.entries()) {
    const { style } = mark.element;
    const point = mark.where();
    const [x, y] = (point && ocean.project(point)) ?? [-1, -1];
    const isInPicture = x >= 0 && x <= width && y >= 0 && y <= height;
    style.visibility = isInPicture ? '' : 'hidden';
    if (!isInPicture) continue;

    const [across = 0, down = 0] = sizes[index] ?? [];
    const boxAt = ({ stem, side }: Spot) => {
      const left = x - across / 2 + side * Math.max(0, across / 2 - CORNER_PX);
      const inside = Math.max(GAP_PX, Math.min(left, width - across - GAP_PX));
      return new DOMRect(inside, y - stem - (stem > 0 ? down : 0), across, down);
    };
    const fits = (spot: Spot) => boxAt(spot).top >= 0 && boxAt(spot).bottom <= height;
    // The last spot comes first, so that text does not jump about with each wave.
    const spots = [mark.spot ?? [], SPOTS].flat().filter(fits);
    mark.spot = spots.find((spot) => !taken.some((other) => overlaps(boxAt(spot), other))) ?? spots[0];
    const { stem = 0, side = 0 } = mark.spot ?? {};
    const box = boxAt({ stem, side });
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
