// Between the world and the picture, as the engine's camera has it. The Earth's curve is left out.
import type { Camera, Vector } from './types.ts';
import { add, cross, dot, unit } from './vectors.ts';

/** In CSS pixels from the top left corner. `depth` is along the camera's axis, and not positive behind it. */
export interface Projected {
  x: number;
  y: number;
  depth: number;
}

export class Projection {
  readonly eye: Vector;
  readonly forward: Vector;
  readonly right: Vector;
  readonly down: Vector;
  /** The size of a pixel at a depth of 1. */
  readonly perPixel: number;
  readonly #middle: [x: number, y: number];

  constructor({ position, target, fov }: Camera, { width, height }: { width: number; height: number }) {
    this.eye = position;
    this.forward = unit(add(target, position, -1));
    const level = cross(this.forward, [0, 1, 0]);
    this.right = level.some(Boolean) ? unit(level) : [1, 0, 0];
    this.down = cross(this.forward, this.right);
    this.perPixel = (2 * Math.tan((fov * Math.PI) / 360)) / height;
    this.#middle = [width / 2, height / 2];
  }

  project(point: Vector): Projected {
    const offset = add(point, this.eye, -1);
    const depth = dot(offset, this.forward);
    const scale = 1 / (depth * this.perPixel);
    const [x, y] = this.#middle;
    return { x: x + scale * dot(offset, this.right), y: y + scale * dot(offset, this.down), depth };
  }

  /** From the eye through a pixel, to a depth of 1. */
  ray(x: number, y: number): Vector {
    const [across, down] = [x - this.#middle[0], y - this.#middle[1]];
    return add(add(this.forward, this.right, across * this.perPixel), this.down, down * this.perPixel);
  }
}
