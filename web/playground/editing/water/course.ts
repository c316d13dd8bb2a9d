// A river's spline: the twin of `traced` in the engine's `terrain/course.rs`.
import type { RiverPoint } from '../../../generated/scene.d.ts';
import type { Vector } from '../../../index.ts';
import { add, unit } from '../../../ocean/vectors.ts';

export type Station = Required<RiverPoint> & {
  /** Level, of length 1, and toward the right bank. */
  aside: Vector;
};

export const filled = (point: RiverPoint): Required<RiverPoint> => ({
  position: [0, 0, 0],
  width: 10,
  depth: 1.5,
  speed: 1.5,
  ...point,
});

export const groundDistance = (a: Vector, b: Vector) => Math.hypot(a[0] - b[0], a[2] - b[2]);

export const bankOf = ({ position, aside, width }: Station, side: number) => add(position, aside, (side * width) / 2);

/** The river `along` its path, where its points are at 0, 1, 2 and so on. */
export function stationAt(path: RiverPoint[], along: number): Station {
  const last = path.length - 1;
  const span = Math.min(Math.floor(along), last - 1);
  const t = along - span;
  const point = (index: number) => filled(path[index] as RiverPoint);
  const chord = (index: number) => groundDistance(point(index).position, point(index + 1).position) || 1e-6;

  /** A Hermite curve, whose slope at a point is a mean of those of the chords on either side. */
  function curve(read: (point: Required<RiverPoint>) => number, mean: (before: number, after: number) => number) {
    const rate = (index: number) => (read(point(index + 1)) - read(point(index))) / chord(index);
    const slope = (index: number) => chord(span) * mean(rate(Math.max(index, 1) - 1), rate(Math.min(index, last - 1)));
    const [from, rise, start, end] = [read(point(span)), rate(span) * chord(span), slope(span), slope(span + 1)];
    return {
      value: from + rise * t * t * (3 - 2 * t) + t * (1 - t) * ((1 - t) * start - t * end),
      slope: 6 * rise * t * (1 - t) + (1 - t) * (1 - 3 * t) * start + t * (3 * t - 2) * end,
    };
  }
  const halfway = (a: number, b: number) => (a + b) / 2;
  // Never overshoots (Fritsch and Butland 1984).
  const harmonic = (a: number, b: number) => (a * b > 0 ? (2 * a * b) / (a + b) : 0);

  const x = curve(({ position }) => position[0], halfway);
  const z = curve(({ position }) => position[2], halfway);
  return {
    position: [x.value, curve(({ position }) => position[1], harmonic).value, z.value],
    width: curve(({ width }) => width, harmonic).value,
    depth: curve(({ depth }) => depth, harmonic).value,
    speed: curve(({ speed }) => speed, harmonic).value,
    aside: unit([-z.slope, 0, x.slope]),
  };
}

export function trace(path: RiverPoint[], perSpan: number): Station[] {
  return Array.from({ length: (path.length - 1) * perSpan + 1 }, (_, index) => stationAt(path, index / perSpan));
}

/** A river's line and banks are smooth enough with this many stations in all. */
const DRAWN_STATIONS = 600;
const traces = new WeakMap<RiverPoint[], Station[]>();

/** Paths are never changed in place, so this is worked out once for each. */
export function courseOf(path: RiverPoint[]): Station[] {
  const stations = traces.get(path) ?? trace(path, Math.min(24, Math.ceil(DRAWN_STATIONS / path.length)));
  traces.set(path, stations);
  return stations;
}
