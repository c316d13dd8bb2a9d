// Sums of the water's height and velocity over time, on a square of points, and the statistics that come of them.
import { READING } from '../../../gauges/engine.ts';
import { listOf } from '../../../gauges/numbers.ts';
import type { GroundPoint } from '../../../index.ts';

/** Points along each side. */
export const SIDE = 96;
/** A point that is dry for more of the time than this is land. */
const MAX_DRY_SHARE = 0.5;
const MIN_CURRENT = 0.02;
/** A mean that is under this many of its standard errors is what is left of the waves' orbits. */
const MIN_ERRORS = 2.5;

export interface Square {
  center: GroundPoint;
  width: number;
}

export interface Cell {
  point: GroundPoint;
  /** The mean height of the surface. */
  level: number;
  /** Four standard deviations of the height. */
  height: number;
  /** The mean velocity at the surface. */
  current: GroundPoint;
  /** Whether that stands out from the waves' own motion. */
  hasCurrent: boolean;
}

const noSums = () => ({ count: 0, height: 0, heightSquared: 0, flowX: 0, flowZ: 0, speedSquared: 0 });

export class Tally {
  readonly square: Square;
  /** Row after row, from the north-west. */
  readonly points: GroundPoint[];
  /** How many times it has taken in. */
  count = 0;
  readonly #sums = listOf(SIDE * SIDE, noSums);

  constructor(square: Square) {
    const { center, width } = square;
    const offset = (index: number) => ((index + 0.5) / SIDE - 0.5) * width;
    this.square = square;
    this.points = listOf(SIDE * SIDE, (at) => [
      center[0] + offset(at % SIDE),
      center[1] + offset(Math.floor(at / SIDE)),
    ]);
  }

  /** `numbers` is what `recordNumbers` gives for `points`. */
  add(numbers: Float32Array): void {
    for (let at = 0; at < numbers.length; this.count++) {
      for (const sums of this.#sums) {
        const [height, flowX, flowZ] = [at + READING.height, at + READING.flowX, at + READING.flowZ];
        const [y = 0, u = 0, w = 0] = [numbers[height], numbers[flowX], numbers[flowZ]];
        const isWet = (numbers[at + READING.water] ?? -1) >= 0;
        at += READING.length;
        if (!isWet) continue;
        sums.count++;
        sums.height += y;
        sums.heightSquared += y * y;
        sums.flowX += u;
        sums.flowZ += w;
        sums.speedSquared += u * u + w * w;
      }
    }
  }

  /** Undefined for land. */
  cells(): (Cell | undefined)[] {
    return this.#sums.map(({ count, ...sums }, index) => {
      if (count === 0 || count < (1 - MAX_DRY_SHARE) * this.count) return undefined;
      const [level, current] = [sums.height / count, [sums.flowX / count, sums.flowZ / count] as const];
      const speed = Math.hypot(...current);
      const error = Math.sqrt(Math.max(sums.speedSquared / count - speed ** 2, 0) / count);
      return {
        point: this.points[index] as GroundPoint,
        level,
        height: 4 * Math.sqrt(Math.max(sums.heightSquared / count - level ** 2, 0)),
        current,
        hasCurrent: speed > Math.max(MIN_CURRENT, MIN_ERRORS * error),
      };
    });
  }
}

/** The index of the cell that a ground point lies in, or -1. */
export function cellAt({ center, width }: Square, x: number, z: number): number {
  const column = Math.floor(((x - center[0]) / width + 0.5) * SIDE);
  const row = Math.floor(((z - center[1]) / width + 0.5) * SIDE);
  return column >= 0 && column < SIDE && row >= 0 && row < SIDE ? row * SIDE + column : -1;
}
