// How a hull floats in still water, free to sink and to trim (Biran, Ship Hydrostatics and Stability, chapters 2 and 5).
import { DEGREE, sum } from '../../../gauges/numbers.ts';
import type { Vector } from '../../../index.ts';
import { type Axes, extent, type Hull, inclined } from '../../../ocean/hull/hull.ts';
import { Immersion } from '../../../ocean/hull/immersion.ts';
import { dot } from '../../../ocean/vectors.ts';

/** A hull that displaces its own weight. Angles are in radians. */
export interface Afloat {
  heel: number;
  trim: number;
  axes: Axes;
  /** The waterline's distance along `axes.up` from the origin of the object's frame. */
  level: number;
  /** The depth of its lowest point. */
  draft: number;
  immersion: Immersion;
  /** From the centre of mass to that of buoyancy. To starboard it is the righting arm, GZ. */
  arm: { starboard: number; up: number; aft: number };
  /** The height of the lowest point of a rim over the water; infinite with no hold. */
  freeboard: number;
}

export interface Stability {
  /** Heights over the lowest point. */
  kb: number;
  kg: number;
  bm: number;
  gm: number;
  longitudinalGm: number;
  /** Of small motions, with no added mass. Not finite where it is unstable. */
  periods: { heave: number; roll: number; pitch: number };
}

const STRIDE = 3 * DEGREE;
/** A balance is tried with a push of this much. */
const NUDGE = 0.2 * DEGREE;
const MAX_ROUNDS = 60;

/** The first angle on the way from `start` at which `push` vanishes and would bring a stray back. */
function settle(push: (angle: number) => number, start: number, tolerance: number): number {
  let [near, atNear] = [start, push(start)];
  if (Math.abs(atNear) <= tolerance) {
    [near, atNear] = [start + NUDGE, push(start + NUDGE)];
    if (atNear <= tolerance) return start;
  }
  let [far, atFar] = [near, atNear];
  for (
    let stride = NUDGE;
    atFar * atNear > 0 && Math.abs(far - start) < 2 * Math.PI;
    stride = Math.min(4 * stride, STRIDE)
  ) {
    [near, atNear] = [far, atFar];
    far += Math.sign(atNear) * stride;
    atFar = push(far);
  }
  // The Illinois form of false position.
  for (let round = 0; round < MAX_ROUNDS && Math.abs(atFar) > tolerance && atFar * atNear < 0; round++) {
    const angle = far - (atFar * (far - near)) / (atFar - atNear);
    const atAngle = push(angle);
    [near, atNear] = atAngle * atFar < 0 ? [far, atFar] : [near, atNear / 2];
    [far, atFar] = [angle, atAngle];
  }
  return far;
}

export class Hydrostatics {
  readonly hull: Hull;
  /** What it must displace. */
  readonly volume: number;
  /** The most that it can displace upright. */
  readonly capacity: number;
  /** An open hull that cannot keep its rim out of the water is taken as flooded. */
  readonly isSwamped: boolean = false;
  readonly #tolerance: number;
  /** Of the last waterline, as a share of the way from the bottom to the top. */
  #guess = 0.5;

  constructor(hull: Hull, density: number) {
    const submerged = () => new Immersion(this.hull, hull.upright, extent(hull.parts, hull.upright.up)[1]).volume;
    this.hull = hull;
    this.volume = hull.mass / density;
    this.#tolerance = 1e-8 * Math.cbrt(this.volume);
    const sealed = hull.holds.filter(({ rim }) => rim.length === 0);
    if (hull.holds.length > sealed.length && (submerged() <= this.volume || this.at(0).freeboard < 0)) {
      this.hull = { ...hull, holds: sealed };
      this.isSwamped = true;
    }
    this.capacity = submerged();
  }

  get floats(): boolean {
    return this.capacity > this.volume;
  }

  /** Held at a heel, and trimmed as it will from `trim`. */
  at(heel: number, trim = 0): Afloat {
    return this.#sink(
      heel,
      settle((angle) => -this.#sink(heel, angle).arm.aft, trim, this.#tolerance),
    );
  }

  /** Where it comes to rest when it is let go upright: with a list, at an angle of loll, or capsized. */
  atRest(): Afloat {
    let afloat = this.at(0);
    const push = (heel: number) => {
      afloat = this.at(heel, afloat.trim);
      return -afloat.arm.starboard;
    };
    const heel = settle(push, 0, 10 * this.#tolerance);
    return this.at(heel, afloat.trim);
  }

  /** From upright to upside down, or to where a rim goes under. `side` is 1 for starboard and -1 for port. */
  *heelOver(side: number): Generator<Afloat> {
    let afloat = this.at(0);
    for (let degrees = 0; degrees <= 180 && afloat.freeboard >= 0; degrees++) {
      afloat = this.at(side * degrees * DEGREE, afloat.trim);
      yield afloat;
    }
  }

  stability({ immersion, draft, arm, axes }: Afloat, gravity: number): Stability {
    const { volume, area, areaX, areaZ, areaXX, areaZZ } = immersion;
    const [bm, longitudinalBm] = [(areaXX - areaX ** 2 / area) / volume, (areaZZ - areaZ ** 2 / area) / volume];
    const kb = draft + immersion.volumeY / volume;
    const [gm, longitudinalGm] = [bm + arm.up, longitudinalBm + arm.up];
    const { inertia, mass } = this.hull;
    const gyrationSquared = (axis: Vector) =>
      sum(axis.map((part, column) => part * dot(inertia.slice(3 * column, 3 * column + 3) as Vector, axis))) / mass;
    const period = (length: number) => 2 * Math.PI * Math.sqrt(length / gravity);
    const periods = {
      heave: period(volume / area),
      roll: period(gyrationSquared(axes.aft) / gm),
      pitch: period(gyrationSquared(axes.starboard) / longitudinalGm),
    };
    return { kb, kg: kb - arm.up, bm, gm, longitudinalGm, periods };
  }

  /** Newton's method on the waterline, kept within a shrinking bracket. */
  #sink(heel: number, trim: number): Afloat {
    const { hull } = this;
    const axes = inclined(hull.upright, heel, trim);
    const [bottom, top] = extent(hull.parts, axes.up);
    let [under, over, level] = [bottom, top, bottom + this.#guess * (top - bottom)];
    let immersion = new Immersion(hull, axes, level);
    for (let round = 0; round < MAX_ROUNDS && Math.abs(immersion.volume / this.volume - 1) > 1e-10; round++) {
      [under, over] = immersion.volume < this.volume ? [level, over] : [under, level];
      level += (this.volume - immersion.volume) / immersion.area;
      if (!(level > under && level < over)) level = (under + over) / 2;
      immersion = new Immersion(hull, axes, level);
    }
    this.#guess = (level - bottom) / (top - bottom);
    const arm = {
      starboard: immersion.volumeX / immersion.volume - dot(hull.center, axes.starboard),
      up: immersion.volumeY / immersion.volume + level - dot(hull.center, axes.up),
      aft: immersion.volumeZ / immersion.volume - dot(hull.center, axes.aft),
    };
    const freeboard = Math.min(...hull.holds.flatMap(({ rim }) => rim.map((point) => dot(point, axes.up) - level)));
    return { heel, trim, axes, level, draft: level - bottom, immersion, arm, freeboard };
  }
}
