// The arrows, the four-way knob and the rings that most things are moved and turned by.
import type { Vector } from '../../../index.ts';
import type { Projection } from '../../../ocean/projection.ts';
import { add, cross, dot, unit } from '../../../ocean/vectors.ts';
import { arc, arrowhead, DOT, FOUR_WAYS, isAhead, lineThrough, polyline } from './marks.ts';
import { type Axes, across, along, around, metresPerPixel, onScreen, rulerAt, WORLD } from './tracks.ts';
import type { Change, Edits, Handle, Motion, Pixel } from './types.ts';

const PIXELS = { arrow: 88, shortArrow: 60, fourWays: 50, ring: 76, clear: 14 };
const NAMES = ['X', 'Y', 'Z'] as const;
const INDICES = [0, 1, 2] as const;
type Index = (typeof INDICES)[number];

/** Something at `origin` whose coordinates along `axes` are `values`. */
export interface Movable {
  name: string;
  origin: Vector;
  values: Vector;
  axes?: Axes;
  place(values: Vector): Edits;
}

const shifted = (from: Pixel, way: Pixel, by: number) => ({ x: from.x + way.x * by, y: from.y + way.y * by });

/** The end of a level axis that is nearer the camera, so that two arrows never lie on each other. */
function facing(view: Projection, origin: Vector, axis: Vector): Vector {
  const isUpright = Math.abs(axis[1]) > 0.7;
  const isRight = isUpright ? axis[1] > 0 : dot(axis, add(view.eye, origin, -1)) > -1e-6;
  return add([0, 0, 0], axis, isRight ? 1 : -1);
}

function arrow(view: Projection, origin: Vector, axis: Vector, length: number) {
  const way = onScreen(view, origin, axis);
  const shaft = (from: number) => polyline([shifted({ x: 0, y: 0 }, way, from - length), { x: 0, y: 0 }]);
  const at = shifted(view.project(origin), way, length);
  // The middle is left free, for a click or a drag on the thing itself.
  return { at, knob: arrowhead(way), wire: shaft(PIXELS.clear), area: shaft(length / 2) };
}

/** Only the coordinates that may have moved are rounded. */
function moved(view: Projection, thing: Movable, shift: Vector, free: Index[], motion: Motion): Change {
  const { origin, axes = WORLD } = thing;
  const ruler = rulerAt(view, origin);
  const values: Vector = [...thing.values];
  for (const index of free) {
    const by = dot(shift, axes[index]);
    if (Math.abs(by) > 1e-9) values[index] = ruler.round(values[index] + by, motion);
  }
  const readout = free.map((index) => `${NAMES[index]} ${values[index]} m`).join(', ');
  return { edits: thing.place(values), readout };
}

const uprightOf = (axes: Axes) => INDICES.reduce((a, b) => (Math.abs(axes[b][1]) > Math.abs(axes[a][1]) ? b : a));

/** Moves a thing in the plane of its two most level axes. */
export function slide(view: Projection, thing: Movable): Handle['begin'] {
  const { origin, axes = WORLD } = thing;
  const [u, v] = INDICES.filter((index) => index !== uprightOf(axes)) as [Index, Index];
  return () => (motion) => moved(view, thing, across(view, origin, axes[u], axes[v], motion), [u, v], motion);
}

export function arrowHandles(view: Projection, thing: Movable): Handle[] {
  const { name, origin, axes = WORLD } = thing;
  if (!isAhead(view, origin)) return [];
  return INDICES.map((index) => ({
    key: `move ${index}`,
    label: `Move ${name} along ${NAMES[index]}`,
    look: `axis-${index}`,
    ...arrow(view, origin, facing(view, origin, axes[index]), PIXELS.arrow),
    begin: () => (motion) =>
      moved(view, thing, add([0, 0, 0], axes[index], along(view, origin, axes[index], motion)), [index], motion),
  }));
}

/** The three arrows, and between the level ones the knob that slides. */
export function moveHandles(view: Projection, thing: Movable): Handle[] {
  const { name, origin } = thing;
  if (!isAhead(view, origin)) return [];
  const [a, b] = [WORLD[0], WORLD[2]].map((axis) => onScreen(view, origin, facing(view, origin, axis))) as Pixel[];
  const [x, y] = [(a?.x ?? 0) + (b?.x ?? 0), (a?.y ?? 0) + (b?.y ?? 0)];
  const way = Math.hypot(x, y) > 0.5 ? { x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) } : { x: 0, y: 1 };
  const at = shifted(view.project(origin), way, PIXELS.fourWays);
  const label = `Move ${name} over the ground`;
  return [
    { key: 'slide', label, look: 'slide', at, knob: FOUR_WAYS, begin: slide(view, thing) },
    ...arrowHandles(view, thing),
  ];
}

/** An arrow that raises and lowers the water at `origin`. */
export function levelHandles(view: Projection, origin: Vector, label: string, place: (level: number) => Edits) {
  const begin = () => (motion: Motion) => {
    const level = rulerAt(view, origin).round(origin[1] + along(view, origin, WORLD[1], motion), motion);
    return { edits: place(level), readout: `Level ${level} m` };
  };
  const handle = (): Handle => ({
    key: 'level',
    label,
    look: 'axis-1',
    ...arrow(view, origin, WORLD[1], PIXELS.shortArrow),
    begin,
  });
  return isAhead(view, origin) ? [handle()] : [];
}

export function ringHandles(
  view: Projection,
  name: string,
  origin: Vector,
  turn: (axis: Vector, degrees: number) => Edits,
): Handle[] {
  if (!isAhead(view, origin)) return [];
  const radius = PIXELS.ring * metresPerPixel(view, origin);
  const toEye = unit(add(view.eye, origin, -1));
  return INDICES.map((index) => {
    const axis = WORLD[index];
    const [u, v] = WORLD.filter((other) => other !== axis).map((other) => facing(view, origin, other)) as Axes;
    const at = view.project(add(origin, unit(add(u, v)), radius));
    // The half behind is left out, as on a ball, unless the ring is seen face on.
    const isFaceOn = Math.abs(dot(toEye, axis)) > 0.9;
    const near = isFaceOn ? u : unit(add(toEye, axis, -dot(toEye, axis)));
    const wire = lineThrough(view, arc(origin, near, cross(axis, near), radius, Math.PI * (isFaceOn ? 1 : 0.6)), at);
    const begin = (press: Pixel) => (motion: Motion) => {
      const degrees = around(view, { origin, axis, radius: PIXELS.ring }, press, motion);
      return { edits: turn(axis, degrees), readout: `${degrees}° about ${NAMES[index]}` };
    };
    const label = `Rotate ${name} about ${NAMES[index]}`;
    return { key: `turn ${index}`, label, look: `axis-${index}`, at, knob: DOT, wire, area: wire, begin };
  });
}
