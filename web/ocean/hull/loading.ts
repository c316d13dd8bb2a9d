// What a boat of a given shape is likely to weigh, and where that weight must lie for it to float upright and level.
import type { Vector } from '../types.ts';
import { clamp } from '../vectors.ts';
import { extent, type Hull } from './hull.ts';
import { Immersion } from './immersion.ts';

export interface Loading {
  mass: number;
  centerOfMass: Vector;
}

/**
 * Typical figures, which blend with the logarithm of the length: the share of the hull below deck that is under water,
 * and the greatest draft and the least GM, in beams.
 */
const BOAT = { length: 10, immersed: 0.25, draft: 0.2, gm: 0.15 };
const SHIP = { length: 100, immersed: 0.55, draft: 0.36, gm: 0.07 };
/** Of the largest waterplane, the shares at which the hull starts above a fin keel, and ends below a deckhouse. */
const [BOTTOM, DECK] = [0.2, 0.7];
/** An open boat's own walls are its weight, unless they would sink more than this share of it. */
const MAX_FOR_WALLS = 0.45;
const LEVELS = 128;

export const SEA_WATER = 1025;

/** A hull upright in still water. Levels are heights in its own frame, which has Y up. */
export class Upright {
  readonly #hull: Hull;
  readonly #density: number;
  readonly keel: number;
  readonly top: number;
  readonly length: number;

  constructor(hull: Hull, density: number) {
    this.#hull = hull;
    this.#density = density;
    [this.keel, this.top] = extent(hull.parts, hull.upright.up);
    const [fore, aft] = extent(hull.parts, hull.upright.aft);
    this.length = aft - fore;
  }

  #under = (level: number) => new Immersion(this.#hull, this.#hull.upright, level);

  massAt(level: number): number {
    return this.#density * this.#under(level).volume;
  }

  /** The top, if it sinks. */
  waterline(mass = this.#hull.mass): number {
    let [low, high] = [this.keel, this.top];
    for (let round = 0; round < 32; round++) {
      const level = (low + high) / 2;
      [low, high] = this.massAt(level) < mass ? [level, high] : [low, level];
    }
    return high;
  }

  /** The centre of buoyancy, and the height of the transverse metacentre. */
  #buoyancy(level: number): { center: Vector; metacentre: number } {
    const { volume, volumeX, volumeY, volumeZ, area, areaX, areaXX } = this.#under(level);
    const { starboard, aft } = this.#hull.upright;
    const along = (axis: 0 | 2) => (volumeX * starboard[axis] + volumeZ * aft[axis]) / volume;
    const y = level + volumeY / volume;
    return { center: [along(0), y, along(2)], metacentre: y + (areaXX - areaX ** 2 / area || 0) / volume };
  }

  /** Whether it stays so with the weight that it has. */
  get isStable(): boolean {
    return this.#buoyancy(this.waterline()).metacentre > this.#hull.center[1];
  }

  /** The hull proper, without its fin, its deckhouse and its rig. */
  #lines() {
    const levels = Array.from(
      { length: LEVELS },
      (_, at) => this.keel + ((this.top - this.keel) * (at + 0.5)) / LEVELS,
    );
    const areas = levels.map((level) => this.#under(level).area);
    const most = Math.max(...areas);
    const bottom = levels[areas.findIndex((area) => area >= BOTTOM * most)] ?? this.keel;
    const widest = levels[areas.findLastIndex((area) => area >= DECK * most)] ?? this.top;
    const rims = this.#hull.holds.flatMap(({ rim }) => rim.map(([, y]) => y));
    const growth = clamp(Math.log(this.length / BOAT.length) / Math.log(SHIP.length / BOAT.length), 0, 1);
    const typical = (figure: keyof typeof BOAT) => BOAT[figure] + growth * (SHIP[figure] - BOAT[figure]);
    // A waterplane fills about this much of its rectangle. Oars and yards would widen the bounds.
    return { bottom, deck: Math.min(widest, ...rims), beam: most / (0.8 * this.length), typical };
  }

  /** A boat's usual loading, or that with this mass. */
  loading(mass = this.#likelyMass()): Loading {
    const { bottom, deck, beam, typical } = this.#lines();
    const level = this.waterline(mass);
    const { center, metacentre } = this.#buoyancy(level);
    const isBallasted = bottom - this.keel > 0.25 * (deck - bottom);
    const usual = isBallasted ? level : this.#buoyancy(deck).center[1];
    center[1] = Math.max(this.keel, Math.min(usual, metacentre - typical('gm') * beam));
    return { mass, centerOfMass: center.map((metres) => this.rounded(metres)) as Vector };
  }

  #likelyMass(): number {
    const { bottom, deck, beam, typical } = this.#lines();
    const capacity = this.massAt(deck);
    const walls = new Immersion({ ...this.#hull, holds: [] }, this.#hull.upright, deck).volume * this.#density;
    const isOpenBoat = walls < 0.8 * capacity && this.length < BOAT.length;
    const usual = Math.min(typical('immersed') * capacity, this.massAt(bottom + typical('draft') * beam));
    // A designer puts the origin on the waterline, and a modelling program in the middle.
    const drawn = Math.abs(this.keel + this.top) > 0.02 * (this.top - this.keel) ? this.massAt(0) : 0;
    const isDrawnAfloat = Math.abs(drawn / usual - 1) < 0.5;
    const own = isOpenBoat && this.#hull.mass < MAX_FOR_WALLS * capacity ? this.#hull.mass : usual;
    return Number((isDrawnAfloat ? drawn : own).toPrecision(4));
  }

  /** To about a ten-thousandth of its length, which is short enough for a link. */
  rounded(metres: number): number {
    return Number(metres.toFixed(clamp(4 - Math.floor(Math.log10(this.length)), 2, 7))) + 0;
  }
}
