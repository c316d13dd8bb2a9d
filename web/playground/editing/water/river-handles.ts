// A river's line and banks, with a handle for each point, and for the selected point's level and width.
import type { RiverPoint } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add } from '../../../ocean/vectors.ts';
import { levelHandles, slide } from '../handles/gizmo.ts';
import type { LiveEdits } from '../handles/live-edits.ts';
import { arrowhead, DOT, isInView, lineThrough, PLUS, polyline, SQUARE } from '../handles/marks.ts';
import { along, onScreen, roundTo, rulerAt } from '../handles/tracks.ts';
import type { Drawing, Edits, Handle, Motion } from '../handles/types.ts';
import { bankOf, courseOf, filled, type Station, stationAt } from './course.ts';
import { settle } from './fit-river.ts';
import { hasRoomBetween } from './outline-handles.ts';

const WIDTH_M = { min: 0.1, max: 5000 };
const MAX_POINTS = 256;
/** A narrow river's width handles stand off its banks, to be told from the point between them. */
const MIN_BANK_PIXELS = 30;

export function riverLines(view: Projection, path: RiverPoint[]): Record<string, string> {
  const line = (side: number) => courseOf(path).map((station) => bankOf(station, side));
  return { edge: lineThrough(view, line(-1)) + lineThrough(view, line(1)), spine: lineThrough(view, line(0)) };
}

function widthHandle(view: Projection, pointer: string, station: Station, side: number, number: number): Handle {
  const outward = add([0, 0, 0], station.aside, side);
  const [middle, way] = [view.project(station.position), onScreen(view, station.position, outward)];
  const bank = bankOf(station, side);
  const origin = isInView(view, bank) ? bank : station.position;
  const { x, y } = view.project(origin);
  const reach = Math.max(MIN_BANK_PIXELS, Math.hypot(x - middle.x, y - middle.y));
  const resize = (motion: Motion) => {
    const wanted = rulerAt(view, origin).round(station.width + 2 * along(view, origin, outward, motion), motion);
    const width = Math.min(WIDTH_M.max, Math.max(WIDTH_M.min, wanted));
    return { edits: { [`${pointer}/width`]: width }, readout: `Width ${width} m` };
  };
  return {
    key: `width ${side}`,
    label: `Width at point ${number}, ${side < 0 ? 'left' : 'right'} bank`,
    look: 'size',
    at: { x: middle.x + way.x * reach, y: middle.y + way.y * reach },
    knob: SQUARE,
    wire: polyline([
      { x: 0, y: 0 },
      { x: -way.x * reach, y: -way.y * reach },
    ]),
    begin: () => resize,
  };
}

export function riverDrawing(view: Projection, live: LiveEdits, body: number, name: string): Drawing {
  const { workspace } = live;
  const list = `/water/${body}/path`;
  const path = live.scene.water?.[body]?.path ?? [];

  const settleAt = (index: number) => async (): Promise<Edits> => {
    const moved = live.scene.water?.[body]?.path;
    if (!moved?.[index]) return {};
    const settled = await settle(workspace.ocean, body, moved, index);
    // It may have been moved again, or undone, while the land was read.
    return JSON.stringify(live.scene.water?.[body]?.path) === JSON.stringify(moved) ? { [list]: settled } : {};
  };

  function pointHandles(index: number): Handle[] {
    const pointer = `${list}/${index}`;
    const station = stationAt(path, index);
    const origin = filled(path[index] ?? {}).position;
    if (!isInView(view, origin)) return [];
    const place = (position: Vector) => ({ [`${pointer}/position`]: position });
    const downstream = onScreen(view, origin, [station.aside[2], 0, -station.aside[0]]);
    const point: Handle = {
      key: pointer,
      label: `Point ${index + 1} of ${name}`,
      look: 'point',
      at: view.project(origin),
      knob: index === path.length - 1 ? arrowhead(downstream) : DOT,
      selects: pointer,
      begin: slide(view, { name, origin, values: origin, place }),
      settle: settleAt(index),
      remove() {
        if (path.length <= 2) throw new Error('A river needs two points. To remove it all, select the river itself.');
        return { [list]: path.toSpliced(index, 1) };
      },
    };
    if (workspace.selection !== pointer) return [point];
    return [
      point,
      ...levelHandles(view, origin, `Level at point ${index + 1}`, (level) => place([origin[0], level, origin[2]])),
      ...[-1, 1].map((side) => widthHandle(view, pointer, station, side, index + 1)),
    ];
  }

  function insertHandles(span: number): Handle[] {
    if (span >= path.length - 1 || path.length >= MAX_POINTS) return [];
    const { position, width, depth, speed } = stationAt(path, span + 0.5);
    const [from, to] = [stationAt(path, span).position, stationAt(path, span + 1).position];
    if (!isInView(view, position) || !hasRoomBetween(view, from, to)) return [];
    const short = (value: number) => roundTo(value, 0.01);
    const values = position.map(short) as Vector;
    const rest = { width: short(width), depth: short(depth), speed: short(speed) };
    const place = (at: Vector) => ({ [list]: path.toSpliced(span + 1, 0, { position: at, ...rest }) });
    const handle: Handle = {
      key: `insert ${span}`,
      label: `Add a point to ${name} after point ${span + 1}`,
      look: 'insert',
      at: view.project(position),
      knob: PLUS,
      selects: `${list}/${span + 1}`,
      inserts: true,
      begin: slide(view, { name, origin: position, values, place }),
      settle: settleAt(span + 1),
    };
    return [handle];
  }

  const handles = path.flatMap((_, index) => [...pointHandles(index), ...insertHandles(index)]);
  return { lines: riverLines(view, path), handles };
}
