// A river's spline, as the engine traces it.

import { RIVER_POINT_DEFAULTS } from '../../../generated/defaults.ts';
import type { RiverPoint } from '../../../generated/scene.d.ts';
import { traceRiver } from '../../../generated/spindrift.js';
import type { Vector } from '../../../index.ts';
import { add } from '../../../ocean/vectors.ts';

export type Station = Required<RiverPoint> & {
  /** Level, of length 1, and toward the right bank. */
  aside: Vector;
};

export const filled = (point: RiverPoint): Required<RiverPoint> => ({ ...RIVER_POINT_DEFAULTS, ...point });

export const groundDistance = (a: Vector, b: Vector) => Math.hypot(a[0] - b[0], a[2] - b[2]);

export const bankOf = ({ position, aside, width }: Station, side: number) => add(position, aside, (side * width) / 2);

const NUMBERS_EACH = 8;
const packedPaths = new WeakMap<RiverPoint[], Float64Array>();

function stationsAt(path: RiverPoint[], alongs: number[]): Station[] {
  const pack = () =>
    path.map(filled).flatMap(({ position, width, depth, speed }) => [...position, width, depth, speed]);
  const packed = packedPaths.get(path) ?? Float64Array.from(pack());
  packedPaths.set(path, packed);
  const numbers = traceRiver(packed, Float64Array.from(alongs));
  return Array.from({ length: numbers.length / NUMBERS_EACH }, (_, index) => {
    const own = numbers.subarray(index * NUMBERS_EACH);
    const [x = 0, y = 0, z = 0, width = 0, depth = 0, speed = 0, east = 0, south = 0] = own;
    return { position: [x, y, z], width, depth, speed, aside: [-south, 0, east] };
  });
}

/** The river `along` its path, where its points are at 0, 1, 2 and so on. */
export const stationAt = (path: RiverPoint[], along: number): Station => stationsAt(path, [along])[0] as Station;

export function trace(path: RiverPoint[], perSpan: number): Station[] {
  return stationsAt(
    path,
    Array.from({ length: (path.length - 1) * perSpan + 1 }, (_, index) => index / perSpan),
  );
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
