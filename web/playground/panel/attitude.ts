// A rotation as a sailor gives it: the compass heading of the bow (-Z), then pitch (bow up), then roll (starboard down).
import { OBJECT_DEFAULTS } from '../../generated/defaults.ts';
import type { ObjectState } from '../../index.ts';
import { toThousandths } from '../../ocean/vectors.ts';

type Rotation = ObjectState['rotation'];

const RADIANS = Math.PI / 180;
/** The cosine of half the angle within which a body has not turned. */
const UNTURNED = 1 - 1e-6;

/** A body's rotation for the scene: the one that it started with if that still holds, and else in short numbers. */
export function shortRotation(rotation: Rotation, start: Rotation | undefined): Rotation | undefined {
  const own = start ?? OBJECT_DEFAULTS.rotation;
  const cosine = rotation.reduce((sum, part, index) => sum + part * (own[index] ?? 0), 0) / Math.hypot(...own);
  if (Math.abs(cosine) > UNTURNED * Math.hypot(...rotation)) return start;
  return rotation.map(toThousandths) as Rotation;
}

export function toQuaternion([heading = 0, pitch = 0, roll = 0]: number[]): number[] {
  const [x, y, z] = [(pitch * RADIANS) / 2, (-heading * RADIANS) / 2, (-roll * RADIANS) / 2];
  const [sx, cx, sy, cy, sz, cz] = [Math.sin(x), Math.cos(x), Math.sin(y), Math.cos(y), Math.sin(z), Math.cos(z)];
  // The product of turns about y, x and z.
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ].map((part) => Number(part.toFixed(5)));
}

/** In degrees, to a tenth. The quaternion need not have unit length. */
export function toAttitude(quaternion: number[]): number[] {
  const [x = 0, y = 0, z = 0, w = 1] = quaternion.map((part) => part / Math.hypot(...quaternion));
  const rise = Math.max(-1, Math.min(1, 2 * (w * x - y * z)));
  // With the bow straight up or down, heading and roll are the same turn.
  const isUpright = Math.abs(rise) > 1 - 1e-7;
  const yaw = isUpright
    ? Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))
    : Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
  const roll = isUpright ? 0 : -Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
  const degrees = (angle: number) => Number((angle / RADIANS).toFixed(1)) + 0;
  return [degrees(2 * Math.PI - yaw) % 360, degrees(Math.asin(rise)), degrees(roll)].map((angle) => +angle.toFixed(1));
}
