// Where a pointer meets the land or the still water. It asks nothing of the GPU, so it keeps up with a drag.
import { listOf } from '../../../gauges/numbers.ts';
import type { Ocean, Vector } from '../../../index.ts';
import { bearing } from '../../../ocean/orbit.ts';
import { add } from '../../../ocean/vectors.ts';
import { projectionOf } from '../../viewport/overlay.ts';
import type { Pixel } from '../handles/types.ts';
import { ownersAt } from '../water/land.ts';

/** Toward the horizon a pixel stands for no end of metres, so aim reaches this many times as far as the camera's target. */
const FARTHEST = 20;
const NEAREST = 0.01;
/** Points along the ray, and then within the span where it first goes under. */
const SEARCHES = [160, 32];

export interface Aim {
  place: Vector;
  /** Of the still water there; 0 on land. */
  depth: number;
}

/** What is seen straight over or under each point: water, unless the land is higher or the eye is under it. */
export function surfaceAt(ocean: Ocean, points: Vector[]): Aim[] {
  const [owners, eye] = [ownersAt(ocean, [], points), ocean.getCamera().position];
  return points.map(([x, , z], index) => {
    const [owner, land] = [owners[index], ocean.engine.clearance(x, z)];
    if (!owner || land >= owner.level) return { place: [x, land, z], depth: 0 };
    const bed = Number.isFinite(land) ? land : owner.level - (ocean.resolved.water[owner.index]?.depth ?? 0);
    return { place: [x, eye[1] > owner.level ? owner.level : bed, z], depth: owner.level - bed };
  });
}

/** Undefined for the sky and the far distance. */
export function aimAt(ocean: Ocean, { x, y }: Pixel): Aim | undefined {
  const [view, { distance }] = [projectionOf(ocean), bearing(ocean.getCamera())];
  const ray = view.ray(x, y);
  let [near, far] = [NEAREST * distance, FARTHEST * distance];
  let found: Aim | undefined;
  for (const count of SEARCHES) {
    const depths = listOf(count + 1, (index) => near * (far / near) ** (index / count));
    const points = depths.map((depth) => add(view.eye, ray, depth));
    const surface = surfaceAt(ocean, points);
    const under = surface.findIndex(({ place }, index) => place[1] >= (points[index] as Vector)[1]);
    if (under < 0) return found;
    [near, far, found] = [depths[under - 1] ?? near, depths[under] ?? far, surface[under]];
  }
  return found;
}
