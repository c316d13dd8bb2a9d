// Where a new mesh starts: in view, at its draft, on water that is deep enough, and clear of other objects.
import type { Viewer } from '../../generated/spindrift.js';
import { SEA_WATER, type Upright } from '../hull/loading.ts';
import type { Camera, Vector, WaterSample } from '../types.ts';
import { clamp } from '../vectors.ts';

export type Bounds = [least: Vector, greatest: Vector];

export interface Berth {
  /** Where the middle of the mesh goes. */
  x: number;
  z: number;
  /** Heights of the water, which is `null` on land, and of the ground. */
  water: number | null;
  ground: number;
  density: number;
}

/** A mesh is put no farther from the camera than this many of its lengths, and no nearer than the second. */
const FARTHEST = 12;
const NEAREST = 1.5;
const SPOTS = 96;
/** A hull longer than this spans several waves, and so floats at the still level. In metres. */
const LONGEST_ON_ONE_WAVE = 25;

/** Half the length of a wooden boat of this mass, since an object does not report its size. */
const roughRadius = (mass: number) => 0.17 * Math.cbrt(mass);

export const sizeOf = ([least, greatest]: Bounds) =>
  greatest.map((value, axis) => value - (least[axis] ?? 0)) as Vector;

/** Ground points in view, the best first: below the camera's target, or as near to it as leaves the mesh a fair size. */
function spotsInView({ position: [x, , z], target }: Camera, size: number, height: number): [number, number][] {
  const reach = Math.hypot(target[0] - x, target[2] - z);
  const [east, south] = reach > 0 ? [(target[0] - x) / reach, (target[2] - z) / reach] : [0, -1];
  // Nearer than this, the water is below the bottom of the picture.
  const inPicture = Math.min(reach, 1.8 * height);
  const distance = Math.max(Math.min(reach, FARTHEST * size), inPicture, NEAREST * size - height);
  const spacing = Math.max(size / 2, distance / 16);
  return Array.from({ length: SPOTS }, (_, index) => {
    // A sunflower's spiral, which fills a disc evenly from its middle.
    const [radius, angle] = [spacing * Math.sqrt(index), 2.4 * index];
    return [x + east * distance + radius * Math.cos(angle), z + south * distance + radius * Math.sin(angle)];
  });
}

/** The water and the ground at some points. */
export async function berthsAt(viewer: Viewer, spots: [number, number][], size: number): Promise<Berth[]> {
  const waters = viewer.describeWaters(new Float64Array());
  const samples = await viewer.sampleWater(Float64Array.from(spots.flat()));
  return spots.map(([x, z], index) => {
    const { water: id, height } = samples[index] as WaterSample;
    const { level = null, density = SEA_WATER } = waters.find((water) => water.id === id) ?? {};
    const water = id === null ? null : size > LONGEST_ON_ONE_WAVE ? (level ?? height) : height;
    const ground = viewer.clearance(x, z);
    const isVoid = water === null && !Number.isFinite(ground);
    return { x, z, water, ground: isVoid ? viewer.seaLevel() : ground, density };
  });
}

/** `id` is the mesh's own, if it is in the scene already. */
export async function findBerth(viewer: Viewer, camera: Camera, bounds: Bounds, id?: string): Promise<Berth> {
  const [width, tall, length] = sizeOf(bounds);
  const size = Math.max(width, tall, length);
  const spots = spotsInView(camera, size, Math.abs(camera.position[1] - viewer.seaLevel()));
  const [berths, objects] = await Promise.all([berthsAt(viewer, spots, size), viewer.objects()]);
  const others = objects.filter((other) => other.id !== id);

  // At a guess, since what floats it is not yet known. A mast makes it no deeper.
  const draft = 0.6 * Math.min(tall, width, length) || size;

  function merit({ x, z, water, ground }: Berth): number {
    const isClear = others.every(({ position, centerOfBuoyancy, mass }) => {
      const [otherX, , otherZ] = centerOfBuoyancy ?? position;
      return Math.hypot(otherX - x, otherZ - z) > size / 2 + roughRadius(mass);
    });
    // Under the ends too, since a ship is longer than the sea bed is level.
    const grounds = [-0.5, 0.5].flatMap((u) => [-0.5, 0.5].map((v) => viewer.clearance(x + u * width, z + v * length)));
    const depth = water === null ? 0 : water - Math.max(ground, ...grounds);
    return 4 * clamp(depth / draft, 0, 1) + Number(isClear);
  }
  const merits = berths.map(merit);
  return berths[merits.indexOf(Math.max(...merits))] as Berth;
}

/** The object's `position` that floats it at a berth, or sets it on the ground there. */
export function positionAt(
  { x, z, water, ground }: Berth,
  [least, greatest]: Bounds,
  upright: Upright,
  mass?: number,
): Vector {
  const afloat = water === null ? Number.NEGATIVE_INFINITY : water - upright.waterline(mass);
  const position = [
    x - (least[0] + greatest[0]) / 2,
    Math.max(afloat, ground - least[1]),
    z - (least[2] + greatest[2]) / 2,
  ];
  return position.map((metres) => upright.rounded(metres)) as Vector;
}
