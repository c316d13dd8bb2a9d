// The outline and level of a lake, and the holes in a lake or a sea.
import { WATER_DEFAULTS } from '../../../generated/defaults.ts';
import type { Water } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add } from '../../../ocean/vectors.ts';
import { levelHandles, type Movable, slide } from '../handles/gizmo.ts';
import { between, DOT, FOUR_WAYS, isAhead, isInView, loopThrough, PLUS } from '../handles/marks.ts';
import { roundTo } from '../handles/tracks.ts';
import type { Drawing, Edits, Handle } from '../handles/types.ts';

type Polygon = [number, number][];

/** A shorter span has no room for a handle between those of its ends. */
const MIN_SPAN_PIXELS = 48;
const MAX_CORNERS = 1024;

export function hasRoomBetween(view: Projection, from: Vector, to: Vector): boolean {
  const [a, b] = [view.project(from), view.project(to)];
  return !isAhead(view, from) || !isAhead(view, to) || Math.hypot(a.x - b.x, a.y - b.y) >= MIN_SPAN_PIXELS;
}

const onGround = ([x, , z]: Vector) => [roundTo(x, 0.001), roundTo(z, 0.001)] as Polygon[number];
const raised = (polygon: Polygon, level: number) => polygon.map(([x, z]): Vector => [x, level, z]);

function middleOf(corners: Vector[]): Vector {
  const [x, , z] = corners.reduce<Vector>((sum, corner) => add(sum, corner, 1 / corners.length), [0, 0, 0]);
  return [roundTo(x, 0.01), corners[0]?.[1] ?? 0, roundTo(z, 0.01)];
}

/** `removeLast` says what becomes of a triangle that loses a corner. */
function polygonHandles(view: Projection, list: string, corners: Vector[], name: string, removeLast: () => Edits) {
  const polygon = corners.map(([x, , z]) => [x, z]);
  const handle = (origin: Vector, place: Movable['place'], rest: Omit<Handle, 'at' | 'begin'>): Handle[] =>
    isInView(view, origin)
      ? [{ ...rest, at: view.project(origin), begin: slide(view, { name, origin, values: origin, place }) }]
      : [];

  const handles = corners.flatMap((corner, index) => {
    const [pointer, next] = [`${list}/${index}`, corners[(index + 1) % corners.length] as Vector];
    const point = handle(corner, (to) => ({ [pointer]: onGround(to) }), {
      key: pointer,
      label: `Point ${index + 1} of ${name}`,
      look: 'point',
      knob: DOT,
      selects: pointer,
      remove: () => (polygon.length > 3 ? { [list]: polygon.toSpliced(index, 1) } : removeLast()),
    });
    if (corners.length >= MAX_CORNERS || !hasRoomBetween(view, corner, next)) return point;
    const insert = handle(between(corner, next), (to) => ({ [list]: polygon.toSpliced(index + 1, 0, onGround(to)) }), {
      key: `insert ${pointer}`,
      label: `Add a point to ${name} after point ${index + 1}`,
      look: 'insert',
      knob: PLUS,
      selects: `${list}/${index + 1}`,
      inserts: true,
    });
    return [...point, ...insert];
  });
  const middle = middleOf(corners);
  const moveAll = (to: Vector) => ({ [list]: corners.map((corner) => onGround(add(corner, add(to, middle, -1)))) });
  const whole = { key: list, label: `Move ${name}`, look: 'slide', knob: FOUR_WAYS };
  const asPart = list.includes('/holes/') ? { selects: list, remove: removeLast } : {};
  return [...handles, ...handle(middle, moveAll, { ...whole, ...asPart })];
}

export function outlineDrawing(view: Projection, pointer: string, water: Water, name: string): Drawing {
  const { level = WATER_DEFAULTS.level, holes = [] } = water;
  const shore = raised(water.type === 'lake' ? (water.outline ?? []) : [], level);
  const keep = () => {
    throw new Error('A lake needs three points. To remove it all, select the lake itself.');
  };
  const ofShore = () => [
    ...polygonHandles(view, `${pointer}/outline`, shore, name, keep),
    ...levelHandles(view, middleOf(shore), `Level of ${name}`, (to) => ({ [`${pointer}/level`]: to })),
  ];
  const ofHoles = holes.flatMap((hole, index) => {
    const close = () => ({ [`${pointer}/holes`]: holes.length > 1 ? holes.toSpliced(index, 1) : undefined });
    return polygonHandles(view, `${pointer}/holes/${index}`, raised(hole, level), `hole ${index + 1}`, close);
  });
  return {
    lines: {
      edge: loopThrough(view, shore),
      hole: holes.map((hole) => loopThrough(view, raised(hole, level))).join(''),
    },
    handles: [...(shore.length ? ofShore() : []), ...ofHoles],
  };
}
