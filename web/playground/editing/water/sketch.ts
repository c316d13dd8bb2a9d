// Drawing a line or an outline on the picture, a click at a time.
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { notice } from '../../../pages/notice.ts';
import { type Steps, Undo } from '../../history/undo.ts';
import { button, makeSvg } from '../../shell/dom.ts';
import { ask } from '../../viewport/ask.ts';
import { addLayer, canvas, projectionOf } from '../../viewport/overlay.ts';
import type { Workspace } from '../../workspace.ts';
import { isAhead } from '../handles/marks.ts';
import { onPlane, WORLD } from '../handles/tracks.ts';
import type { Pixel } from '../handles/types.ts';
import { groundDistance } from './course.ts';

/** A click this near the last point, or an outline's first, ends the drawing. */
const SAME_PIXELS = 8;
/** Places are rounded to a decimetre, and must stay apart. */
const SAME_M = 0.3;
const MAX_PLACES = 256;

export interface Sketch {
  prompt: string;
  isClosed: boolean;
  maxPlaces?: number;
  /** SVG path data by CSS class, for two places or more. */
  preview(view: Projection, places: Vector[]): Record<string, string>;
}

/** Gives the places, or null if the user gave up. */
export function sketch(workspace: Workspace, wanted: Sketch): Promise<Vector[] | null> {
  const { prompt, isClosed, preview, maxPlaces = MAX_PLACES } = wanted;
  const { ocean } = workspace;
  const places: Vector[] = [];
  const takenBack: Vector[] = [];
  const fewest = isClosed ? 3 : 2;
  let unanswered = 0;
  let hover: Pixel | undefined;
  let isFinished = false;
  let turn = Promise.resolve();

  /** What was clicked is known only later, so all that follows a click waits its turn. */
  function inTurn(act: () => unknown) {
    turn = turn
      .then(() => signal.aborted || act())
      .then(() => {
        show(projectionOf(ocean));
        tellOfSteps();
      })
      .catch(notice.error);
  }

  function finish() {
    isFinished = places.length >= fewest;
    if (isFinished) life.abort();
  }

  function onPoint(x: number, y: number) {
    const [view, picking] = [projectionOf(ocean), ocean.pick(x, y).catch(notice.error)];
    unanswered++;
    show(view);
    inTurn(async () => {
      const place = (await picking)?.position;
      unanswered--;
      const isHere = (end: Vector | undefined) => {
        const at = end && view.project(end);
        return at && (Math.hypot(at.x - x, at.y - y) <= SAME_PIXELS || (place && groundDistance(end, place) < SAME_M));
      };
      if (isHere(places.at(-1)) || (isClosed && isHere(places[0])) || places.length >= maxPlaces) finish();
      else if (place) {
        places.push(place);
        takenBack.length = 0;
      }
    });
  }

  function takeBack() {
    inTurn(() => takenBack.push(...places.splice(-1)));
    canvas.focus();
  }

  const steps: Steps = {
    get canUndo() {
      return places.length > 0;
    },
    get canRedo() {
      return takenBack.length > 0;
    },
    undo: takeBack,
    redo: () => inTurn(() => places.push(...takenBack.splice(-1))),
  };

  function show(view: Projection) {
    const last = places.at(-1);
    const next = last && hover && isAhead(view, last) && onPlane(view, last, WORLD[1], hover);
    const line = next && groundDistance(last, next) > SAME_M ? [...places, next] : places;
    const lines = Object.entries(line.length > 1 ? preview(view, line) : {});
    const dots = places.filter((place) => isAhead(view, place)).map((place) => view.project(place));
    layer.replaceChildren(
      ...lines.map(([look, d]) => makeSvg('path', { class: look, d })),
      ...dots.map(({ x, y }) => makeSvg('circle', { cx: x, cy: y, r: 5 })),
    );
    back.disabled = places.length + unanswered === 0;
    done.disabled = places.length + unanswered < fewest;
  }

  const back = button('Back', takeBack, { title: 'Take back the last point (Backspace or Ctrl+Z)' });
  const done = button('Done', () => inTurn(finish), { className: 'primary' });
  workspace.select(null);
  const life = ask(prompt, onPoint, 'Cancel', done, back);
  const { signal } = life;
  const tellOfSteps = Undo.of(ocean).lendTo(steps, signal);
  const layer = addLayer(ocean, show, signal);
  layer.classList.add('lines', 'sketch');

  for (const type of ['pointermove', 'pointerleave'] as const) {
    const follow = ({ x, y, buttons }: PointerEvent) => {
      hover = type === 'pointermove' && !buttons ? { x, y } : undefined;
      show(projectionOf(ocean));
    };
    canvas.addEventListener(type, follow, { signal });
  }
  canvas.addEventListener('keydown', ({ key }) => key === 'Backspace' && takeBack(), { signal });
  ocean.addEventListener('change', ({ detail }) => detail.path === '' && life.abort(), { signal });
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(isFinished ? places : null)));
}
