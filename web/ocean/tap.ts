// A tap on the water makes rings, of a size that is plain to see from where the camera is.
import type { Camera, Disturbance, GroundPoint, Picked, Vector, WaterSample } from './types.ts';
import { add, clamp } from './vectors.ts';

/** A drop's radius, as a share of the picture's height. */
const SEEN_RADIUS = 1 / 24;
const RADIUS_M = [1 / 32, 8] as const;
/** A drop's height is at most these shares of its radius and of the depth, so that it neither breaks nor floods a shore. */
const STEEPNESS = 0.8;
const SHARE_OF_DEPTH = 0.5;
const MAX_HEIGHT_M = 2;

/** What a tap needs of an ocean. */
interface Tappable {
  getCamera(): Camera;
  pick(x: number, y: number): Promise<Picked | null>;
  sampleWater(points: GroundPoint[]): Promise<WaterSample[]>;
  disturb(disturbance: Disturbance): Promise<void>;
}

/** A power of two, since drops of one size share a solver. */
export function dropRadius({ position, fov }: Camera, place: Vector): number {
  const pictureHeight = 2 * Math.tan((fov * Math.PI) / 360) * Math.hypot(...add(place, position, -1));
  return clamp(2 ** Math.round(Math.log2(SEEN_RADIUS * pictureHeight)), ...RADIUS_M);
}

export const dropHeight = (radius: number, depth: number): number =>
  Math.min(STEEPNESS * radius, SHARE_OF_DEPTH * depth, MAX_HEIGHT_M);

/** `x` and `y` are in CSS pixels. Anything but water is left alone. */
export async function tap(ocean: Tappable, x: number, y: number): Promise<void> {
  const picked = await ocean.pick(x, y);
  if (picked?.kind !== 'water') return;
  const position: [number, number] = [picked.position[0], picked.position[2]];
  const radius = dropRadius(ocean.getCamera(), picked.position);
  const [water] = await ocean.sampleWater([position]);
  const height = dropHeight(radius, water?.depth ?? 0);
  if (height > 0) await ocean.disturb({ type: 'drop', position, radius, height });
}
