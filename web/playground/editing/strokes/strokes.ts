// A mode in which a drag is a tool's stroke. A second finger, Shift, the other buttons and the keys still move the camera.
import type { Vector } from '../../../index.ts';
import { notice } from '../../../pages/notice.ts';
import { makeSvg } from '../../shell/dom.ts';
import { ask } from '../../viewport/ask.ts';
import { addLayer, canvas, projectionOf } from '../../viewport/overlay.ts';
import type { Workspace } from '../../workspace.ts';
import { arc, lineThrough } from '../handles/marks.ts';
import { WORLD } from '../handles/tracks.ts';
import type { Pixel } from '../handles/types.ts';
import { type Aim, aimAt, surfaceAt } from './aim.ts';

export interface Stroke {
  /** Undefined while the pointer is off the land and the water. */
  move(aim: Aim | undefined): void;
  end(isCancelled: boolean): unknown;
}

export interface StrokeTool {
  prompt: string;
  controls: HTMLElement[];
  /** Of the ring that shows where it will act. */
  radiusAt(place: Vector): number;
  /** The stroke is then moved to that same place. */
  begin(aim: Aim): Stroke;
}

/** Lasts until `signal` aborts. Call `redraw` when the ring's radius has changed. */
export function takeStrokes(workspace: Workspace, tool: StrokeTool): { signal: AbortSignal; redraw(): void } {
  const { ocean } = workspace;
  let held: { stroke: Stroke; pointerId: number } | undefined;
  let hover: Pixel | undefined;

  function begin(pixel: Pixel, pointerId: number) {
    const aim = aimAt(ocean, pixel);
    if (!aim) return;
    try {
      held = { stroke: tool.begin(aim), pointerId };
      held.stroke.move(aim);
    } catch (error) {
      notice.error(error);
    }
  }

  function end(isCancelled: boolean) {
    const stroke = held?.stroke;
    held = undefined;
    (async () => stroke?.end(isCancelled))().catch(notice.error);
  }

  function dab(x: number, y: number) {
    if (held) return;
    begin({ x, y }, Number.NaN);
    end(false);
  }

  function redraw() {
    const middle = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
    const pixel = hover ?? (canvas.matches(':focus-visible') ? middle : undefined);
    const place = pixel && aimAt(ocean, pixel)?.place;
    const circle = place ? surfaceAt(ocean, arc(place, WORLD[0], WORLD[2], tool.radiusAt(place))) : [];
    const points = circle.map((aim) => aim.place).filter(([, y]) => Number.isFinite(y));
    ring.setAttribute('d', lineThrough(projectionOf(ocean), points));
  }

  workspace.select(null);
  const life = ask(tool.prompt, dab, 'Done', ...tool.controls);
  const { signal } = life;
  const ring = makeSvg('path');
  const layer = addLayer(ocean, redraw, signal);
  layer.classList.add('lines', 'stroke');
  layer.append(ring);
  canvas.classList.add('stroked');

  // Ahead of the camera's controls, which leave alone what has been prevented.
  const first = { signal, capture: true };
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => unknown) =>
    canvas.addEventListener(type, listener, first);
  on('pointerdown', (event) => {
    if (held) return end(true);
    if (!event.isPrimary || event.button !== 0 || event.shiftKey) return;
    event.preventDefault();
    canvas.focus();
    begin(event, event.pointerId);
  });
  on('pointermove', (event) => {
    hover = { x: event.x, y: event.y };
    redraw();
    if (held?.pointerId !== event.pointerId) return;
    event.preventDefault();
    held.stroke.move(aimAt(ocean, hover));
  });
  on('pointerup', ({ pointerId }) => held?.pointerId === pointerId && end(false));
  on('pointercancel', ({ pointerId }) => held?.pointerId === pointerId && end(true));
  on('pointerleave', () => {
    hover = undefined;
    redraw();
  });
  // The press has made its stroke already.
  on('click', (event) => event.stopImmediatePropagation());
  on('keydown', (event) => {
    if (event.key !== 'Escape' || !held) return;
    event.stopPropagation();
    end(true);
  });

  ocean.addEventListener('change', ({ detail }) => detail.path === '' && !detail.restored && life.abort(), { signal });
  signal.addEventListener('abort', () => {
    end(false);
    canvas.classList.remove('stroked');
  });
  return { signal, redraw };
}
