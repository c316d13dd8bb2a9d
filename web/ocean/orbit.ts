// Camera moves about a target. Each takes a camera and returns another.

import { farthestFrom, leastRise, sunk } from './planet-orbit.ts';
import type { Camera, Vector } from './types.ts';
import { clamp } from './vectors.ts';

/** Short of straight down, where the heading is undefined. */
const MAX_PITCH = 0.49 * Math.PI;
const DISTANCE = { min: 1, max: 20_000 };

/** Where the camera stands as seen from its target. Yaw 0 is toward +Z, and angles are radians. */
export function bearing({ position, target }: Camera) {
  const [x, y, z] = [position[0] - target[0], position[1] - target[1], position[2] - target[2]];
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

export function placed(camera: Camera, { yaw, pitch, distance }: ReturnType<typeof bearing>): Camera {
  const [x, y, z] = camera.target;
  const reach = distance * Math.cos(pitch);
  const position: Vector = [x + reach * Math.sin(yaw), y + distance * Math.sin(pitch), z + reach * Math.cos(yaw)];
  return { ...camera, position };
}

/** `right` and `down` are a drag in canvas heights; the scene turns with the hand. */
export function orbit(camera: Camera, right: number, down: number): Camera {
  const { yaw, pitch, distance } = bearing(camera);
  const newPitch = clamp(pitch + 0.5 * Math.PI * down, -MAX_PITCH, MAX_PITCH);
  return placed(camera, { yaw: yaw - Math.PI * right, pitch: newPitch, distance });
}

/** Slides level with the sea, so that the target keeps up with a drag of `right` and `down` canvas heights. */
export function pan(camera: Camera, right: number, down: number): Camera {
  const { yaw, pitch, distance } = bearing(camera);
  const metresPerHeight = 2 * distance * Math.tan((camera.fov * Math.PI) / 360);
  // Seen at a slant the ground is foreshortened, without bound at the horizon.
  const [left, ahead] = [right * metresPerHeight, (down * metresPerHeight) / Math.max(0.4, Math.sin(pitch))];
  const dx = -left * Math.cos(yaw) - ahead * Math.sin(yaw);
  const dz = left * Math.sin(yaw) - ahead * Math.cos(yaw);
  const moved = ([x, y, z]: Vector): Vector => [x + dx, y, z + dz];
  return { ...camera, position: moved(camera.position), target: moved(camera.target) };
}

/** A factor below 1 moves closer. A camera that the scene put out of range may stay there. */
export function zoom(camera: Camera, factor: number, planetRadius?: number): Camera {
  const from = bearing(camera);
  const farthest = Math.max(planetRadius ? farthestFrom(planetRadius) : DISTANCE.max, from.distance);
  const distance = clamp(from.distance * factor, Math.min(DISTANCE.min, from.distance), farthest);
  const [x, y, z] = camera.target;
  const target: Vector = [x, planetRadius ? sunk(y, from.distance, distance, planetRadius) : y, z];
  return placed({ ...camera, target }, { ...from, distance });
}

export function keepAbove(camera: Camera, height: number, planetRadius?: number): Camera {
  if (planetRadius) {
    const from = bearing(camera);
    const rise = leastRise(camera, from.distance, height, planetRadius);
    if (rise <= Math.sin(from.pitch)) return camera;
    if (rise < Math.sin(MAX_PITCH)) return placed(camera, { ...from, pitch: Math.asin(rise) });
  }
  const [x, y, z] = camera.position;
  return { ...camera, position: [x, Math.max(y, height), z] };
}
