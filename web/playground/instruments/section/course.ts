// One wave's progress along a line over the bed, by linear theory (Dean and Dalrymple, Water Wave Mechanics, chapter 4).
import type { Reading, Speeds } from '../../../gauges/engine.ts';
import { interpolate } from '../../../gauges/numbers.ts';

/** Places evenly spaced along the line. A dry one has no depth. */
export type Station = Speeds & { depth: number };

export interface Orbit {
  /** Its half axes. */
  along: number;
  up: number;
  /** Where its particle is now, from its middle. */
  offset: [along: number, up: number];
}

export class Course {
  readonly stations: Station[];
  readonly spacing: number;
  readonly #omega: number;
  /** The cosine of the angle between the line and the way that the waves travel. It is positive. */
  readonly #slant: number;
  /** The wave's phase at each station, less that at the first. */
  readonly #phases: number[] = [];

  constructor(stations: Station[], spacing: number, frequency: number, slant: number) {
    this.stations = stations;
    this.spacing = spacing;
    this.#omega = 2 * Math.PI * frequency;
    this.#slant = slant;
    for (const [index, { wavenumber }] of stations.entries()) {
      const between = (wavenumber + (stations[index - 1]?.wavenumber ?? -wavenumber)) / 2;
      this.#phases.push((this.#phases.at(-1) ?? 0) + between * slant * spacing);
    }
  }

  /** Where a crest or a group is `seconds` after it passed a station; undefined once it has left the water or the line. */
  travel(speed: 'phaseSpeed' | 'groupSpeed', from: number, seconds: number): number | undefined {
    let left = seconds;
    for (let index = from; left >= 0; index++) {
      const [here, next] = [this.stations[index], this.stations[index + 1]];
      if (!here?.depth || !next?.depth) break;
      const crossing = (this.spacing * this.#slant * (1 / here[speed] + 1 / next[speed])) / 2;
      if (left <= crossing) return (index + left / crossing) * this.spacing;
      left -= crossing;
    }
    return undefined;
  }

  /** The station under the tallest crest in the first wavelength of water. */
  firstCrest(readings: Reading[]): number {
    const first = Math.max(
      this.stations.findIndex(({ depth }) => depth > 0),
      0,
    );
    const isNear = (index: number) =>
      index >= first && (this.#phases[index] ?? 0) - (this.#phases[first] ?? 0) <= 2 * Math.PI;
    const height = (index: number) =>
      isNear(index) && this.stations[index]?.depth ? (readings[index]?.height ?? 0) : -1e9;
    return readings.reduce((best, _, index) => (height(index) > height(best) ? index : best), first);
  }

  /**
   * The part of the surface near a station that has this wave's length, as a cos θ and a sin θ. The height gives the
   * one and the upward velocity the other, so a regular wave is found exactly.
   */
  waveAt(station: number, readings: Reading[], levels: ArrayLike<number>): [cos: number, sin: number] {
    let [cos, sin, total] = [0, 0, 0];
    for (const [index, { height, rise }] of readings.entries()) {
      const lead = (this.#phases[index] ?? 0) - (this.#phases[station] ?? 0);
      if (Math.abs(lead) >= Math.PI || !this.stations[index]?.depth) continue;
      const weight = Math.cos(lead / 2) ** 2;
      const [re, im] = [height - interpolate(levels, index), rise / this.#omega];
      cos += weight * (re * Math.cos(lead) + im * Math.sin(lead));
      sin += weight * (im * Math.cos(lead) - re * Math.sin(lead));
      total += weight;
    }
    return [cos / (total || 1), sin / (total || 1)];
  }

  /** Of the water that rests `under` the surface. Written with exponentials, since sinh overflows in deep water. */
  orbit(station: number, under: number, [cos, sin]: [number, number]): Orbit {
    const { wavenumber: k, depth } = this.stations[station] as Station;
    const [direct, echo, whole] = [
      Math.exp(-k * under),
      Math.exp(k * (under - 2 * depth)),
      1 - Math.exp(-2 * k * depth),
    ];
    const [along, up] = [(this.#slant * (direct + echo)) / whole, (direct - echo) / whole];
    const amplitude = Math.hypot(cos, sin);
    return { along: amplitude * along, up: amplitude * up, offset: [-sin * along, cos * up] };
  }
}
