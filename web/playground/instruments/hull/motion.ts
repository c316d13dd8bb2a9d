// Records an object's heave, pitch, roll and draft at even steps of water time.

import { describeWaters, recordWater } from '../../../gauges/engine.ts';
import { DEGREE } from '../../../gauges/numbers.ts';
import type { Pose } from '../../../generated/spindrift.js';
import type { GroundPoint, Ocean, Vector } from '../../../index.ts';
import { inclination, lowestPoint, upIn } from '../../../ocean/hull/hull.ts';
import { add, dot, rotate } from '../../../ocean/vectors.ts';
import type { Subject } from './subject.ts';

export interface Motion {
  time: number;
  /** Of the centre of mass, over where it would rest in still water. */
  heave: number;
  /** In degrees, bow up and starboard down. */
  pitch: number;
  roll: number;
  /** The depth of the lowest point under the surface over it. */
  draft: number;
}

/** Twenty samples a second. */
const STEPS_EACH = 3;

/** `take` gets the motions in order of time. The engine stops reading the object back when `signal` aborts. */
export function trackMotion(
  ocean: Ocean,
  { bodyId, hydrostatics }: Subject,
  take: (motions: Motion[]) => void,
  onError: (error: unknown) => void,
  signal: AbortSignal,
): void {
  const { hull } = hydrostatics;
  const rest = hydrostatics.floats ? hydrostatics.atRest() : undefined;
  const restingHeight = rest ? dot(hull.center, rest.axes.up) - rest.level : 0;
  const inWorld = ({ position, rotation }: Pose, point: Vector) => add(position, rotate(rotation, point));

  async function measure(track: Promise<Pose[]>): Promise<Motion[]> {
    const poses = await track;
    if (poses.length === 0 || signal.aborted) return [];
    const keels = poses.map((pose) => inWorld(pose, lowestPoint(hull.parts, upIn(pose.rotation))));
    const points = keels.map(([x, , z]): GroundPoint => [x, z]);
    const waters = describeWaters(ocean);
    const readings = await recordWater(
      ocean,
      points,
      poses.map(({ time }) => time),
    );
    return poses.map((pose, index) => {
      const { height = 0, water = -1 } = readings[index]?.[index] ?? {};
      const { heel, trim } = inclination(hull.upright, pose.rotation);
      const heave = inWorld(pose, hull.center)[1] - (waters[water]?.level ?? height) - restingHeight;
      const draft = water < 0 ? 0 : Math.max(height - (keels[index] as Vector)[1], 0);
      return { time: pose.time, heave, pitch: trim / DEGREE, roll: heel / DEGREE, draft };
    });
  }

  let delivered: Promise<unknown> = Promise.resolve();
  const collect = () => {
    const both = Promise.all([measure(ocean.engine.takeTrack()), delivered]);
    delivered = both.then(([motions]) => signal.aborted || motions.length === 0 || take(motions), onError);
  };
  ocean.engine.track(bodyId, STEPS_EACH);
  ocean.addEventListener('advance', collect, { signal });
  signal.addEventListener('abort', () => ocean.engine.track(undefined, 0));
}
