// Tries copies of an object with the real physics, in a second ocean that is never drawn. Each copy has a condition of
// its own, so that one run tries them all.
import { createOcean, type ObjectState, type Scene, type Vector } from '../../../index.ts';
import { extent, rotationOf } from '../../../ocean/hull/hull.ts';
import { add, rotate } from '../../../ocean/vectors.ts';
import type { Subject } from './subject.ts';

export interface Trial {
  /** It holds the subject, with the data of its assets. */
  scene: Scene;
  subject: Subject;
  onProgress(done: number): void;
  signal: AbortSignal;
}

/** A copy's states while it is measured, each with its time. */
export type Path = [number, ObjectState][];

export interface Run {
  /** What the tank has in place of the scene's own. */
  setting: object;
  /** What each copy has in place of the object's own. */
  copies: object[];
  /** In seconds: before the measuring starts, of that, and between its samples. */
  settling: number;
  measuring: number;
  interval: number;
}

export const lengthOf = ({ hydrostatics: { hull } }: Subject): number =>
  extent(hull.parts, hull.upright.aft).reduce((least, most) => most - least);

export const centerOf = ({ hydrostatics: { hull } }: Subject, { position, rotation }: ObjectState): Vector =>
  add(position, rotate(rotation, hull.center));

/** Deep, flat, and with no wakes, which would only cost time. */
export const stillWater = ({ density }: Subject) => ({
  density,
  depth: 4000,
  waves: { system: 'none' },
  live: { enabled: false },
});

/** At rest there, with its bow toward -Z. */
export function afloatAt({ hydrostatics }: Subject, x: number) {
  const rest = hydrostatics.atRest();
  return { position: [x, -rest.level, 0], rotation: rotationOf(rest.axes) };
}

/** Undefined if the trial's signal aborts. */
export async function runTank({ scene, subject, onProgress, signal }: Trial, run: Run): Promise<Path[] | undefined> {
  const { scatter, mooring, motor, river, fixed, velocity, angularVelocity, hold, course, ...object } =
    scene.objects?.[subject.index] ?? {};
  const objects = run.copies.map((copy, index) => ({ ...object, ...copy, id: `${index}` }));
  const assets = object.shape?.type === 'mesh' ? scene.assets : {};
  const tank = await createOcean(document.createElement('canvas'), {
    scene: { version: scene.version, gravity: subject.gravity, assets, ...run.setting, objects } as Scene,
    paused: true,
    controls: false,
    quality: 'low',
  });
  try {
    const paths = objects.map((): Path => []);
    const end = run.settling + run.measuring;
    while (tank.time < end) {
      if (signal.aborted) return undefined;
      await tank.step(tank.time < run.settling ? 0.5 : Math.max(run.interval, 1 / 60));
      const states = tank.time > run.settling ? await tank.getObjects() : [];
      for (const [index, state] of states.entries()) paths[index]?.push([tank.time, state]);
      onProgress(Math.min(tank.time / end, 1));
    }
    return paths;
  } finally {
    tank.destroy();
  }
}
