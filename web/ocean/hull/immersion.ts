// What lies under a level waterline: its volume and its waterplane, with their moments.
import type { Vector } from '../types.ts';
import { add, dot } from '../vectors.ts';
import type { Axes, Ball, Hull } from './hull.ts';

/** Moments are along x to starboard, y up from the waterline and z aft. Slatted parts count by their solidity. */
export class Immersion {
  volume = 0;
  volumeX = 0;
  volumeY = 0;
  volumeZ = 0;
  area = 0;
  areaX = 0;
  areaZ = 0;
  areaXX = 0;
  areaZZ = 0;

  /** `level` is the waterline's distance along `axes.up` from the origin of the object's frame. */
  constructor({ parts, holds, solidity }: Hull, axes: Axes, level: number) {
    const place = (point: Vector): Vector => [
      dot(point, axes.starboard),
      dot(point, axes.up) - level,
      dot(point, axes.aft),
    ];
    const addSolid = (corners: Vector[], share: number) => {
      for (let first = 0; first < corners.length; first += 3) {
        this.#addClipped(corners.slice(first, first + 3).map(place), share);
      }
    };
    for (const part of parts) {
      if ('radius' in part) this.#addBall({ center: place(part.center), radius: part.radius }, solidity);
      else addSolid(part.corners, solidity);
    }
    for (const { corners, fullness } of holds) addSolid(corners, fullness);
  }

  #addClipped(corners: Vector[], share: number): void {
    const wet: Vector[] = [];
    for (let side = 0; side < 3; side++) {
      const [from, to] = [corners[side], corners[(side + 1) % 3]] as [Vector, Vector];
      if (from[1] < 0) wet.push(from);
      if (from[1] < 0 !== to[1] < 0) wet.push(add(from, add(to, from, -1), from[1] / (from[1] - to[1])));
    }
    for (let last = 2; last < wet.length; last++) {
      this.#addColumn(wet[0] as Vector, wet[last - 1] as Vector, wet[last] as Vector, share);
    }
  }

  /** The water over a face that looks down is displaced, less that over the faces that look up. */
  #addColumn(a: Vector, b: Vector, c: Vector, share: number): void {
    const area = 0.5 * share * ((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]));
    const total = (axis: 0 | 1 | 2) => a[axis] + b[axis] + c[axis];
    const ofProduct = (i: 0 | 1 | 2, j: 0 | 1 | 2) =>
      (area * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + total(i) * total(j))) / 12;
    this.volume -= (area * total(1)) / 3;
    this.volumeX -= ofProduct(0, 1);
    this.volumeY -= ofProduct(1, 1) / 2;
    this.volumeZ -= ofProduct(2, 1);
    this.area += area;
    this.areaX += (area * total(0)) / 3;
    this.areaZ += (area * total(2)) / 3;
    this.areaXX += ofProduct(0, 0);
    this.areaZZ += ofProduct(2, 2);
  }

  /** A spherical cap, and the disc that closes it. */
  #addBall({ center: [x, y, z], radius }: Ball, share: number): void {
    const depth = Math.min(Math.max(radius - y, 0), 2 * radius);
    const volume = (share * Math.PI * depth ** 2 * (3 * radius - depth)) / 3;
    const discSquared = depth * (2 * radius - depth);
    const area = share * Math.PI * discSquared;
    this.volume += volume;
    this.volumeX += volume * x;
    this.volumeY += volume * y - (area * discSquared) / 4;
    this.volumeZ += volume * z;
    this.area += area;
    this.areaX += area * x;
    this.areaZ += area * z;
    this.areaXX += area * (x * x + discSquared / 4);
    this.areaZZ += area * (z * z + discSquared / 4);
  }
}
