// What a planet changes about camera moves. Its centre lies one radius under the target's ground point.
import type { Camera } from './types.ts';

/** Between these distances, in radii, the target sinks to the centre, so that the whole planet comes into view. */
const SINKING = { from: 0.2, to: 2.8 };

/** The farthest that the controls go, short of the limit on a scene's coordinates. */
export const farthestFrom = (radius: number): number => Math.min(5 * radius, 9e6);

export function altitude({ position: [x, y, z], target }: Camera, radius?: number): number {
  return radius ? Math.hypot(x - target[0], y + radius, z - target[2]) - radius : y;
}

function sunkShare(radii: number): number {
  const t = Math.min(1, Math.max(0, (radii - SINKING.from) / (SINKING.to - SINKING.from)));
  return t * t * (3 - 2 * t);
}

/** The target's height after a zoom between two distances. From wherever it was, it heads for the surface or the centre. */
export function sunk(height: number, from: number, to: number, radius: number): number {
  const [before, after] = [sunkShare(from / radius), sunkShare(to / radius)];
  if (after === before) return height;
  return after < before ? (height * after) / before : ((height + radius) * (1 - after)) / (1 - before) - radius;
}

/** The sine of the least pitch that keeps a camera `height` over the planet; from afar it keeps higher. */
export function leastRise({ target }: Camera, distance: number, height: number, radius: number): number {
  const clear = radius + height + 0.15 * distance * Math.min(1, distance / radius);
  const lever = Math.max(radius + target[1], 1e-6 * radius);
  return (clear ** 2 - lever ** 2 - distance ** 2) / (2 * lever * distance);
}
