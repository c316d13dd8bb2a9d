// Where a ray runs into a fixed object.
import type { GroundPoint } from '../../../index.ts';

export interface Hit {
  point: GroundPoint;
  /** The angle of the face, from +x toward +z. */
  along: number;
}

/** The nearest face that a step enters by. Each outline is convex, and turns from +x toward +z. */
export function firstHit(walls: GroundPoint[][], [x, z]: GroundPoint, [toX, toZ]: GroundPoint): Hit | undefined {
  let [nearest, hit]: [number, Hit?] = [1];
  for (const outline of walls) {
    // Cyrus and Beck's (1978) clipping, in shares of the step.
    let [enters, leaves, along] = [Number.NEGATIVE_INFINITY, nearest, 0];
    for (let index = 0; index < outline.length && enters <= leaves; index++) {
      const [[x0, z0], [x1, z1]] = [outline.at(index - 1), outline[index]] as [GroundPoint, GroundPoint];
      const outside = (x - x0) * (z1 - z0) - (z - z0) * (x1 - x0);
      const rate = (toX - x) * (z1 - z0) - (toZ - z) * (x1 - x0);
      if (rate >= 0) leaves = Math.min(leaves, outside > 0 ? -1 : -outside / Math.max(rate, 1e-30));
      else if (-outside / rate > enters) [enters, along] = [-outside / rate, Math.atan2(z1 - z0, x1 - x0)];
    }
    if (enters > 1e-9 && enters <= leaves) {
      [nearest, hit] = [enters, { point: [x + enters * (toX - x), z + enters * (toZ - z)], along }];
    }
  }
  return hit;
}
