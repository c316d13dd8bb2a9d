// A model that was loaded as a boat has a mass and a centre of its own, which must follow its shape.
import type { Vector } from '../../index.ts';
import { hullWith } from '../../ocean/hull/hull.ts';
import { type Loading, SEA_WATER, Upright } from '../../ocean/hull/loading.ts';
import { add } from '../../ocean/vectors.ts';
import type { Workspace } from '../workspace.ts';

/** In lengths. A centre of mass that lies farther from the usual one was put there on purpose. */
const USUAL_CENTER = 0.002;

/** Ask before an edit of the shape, and call the result after it. Undefined if the object is no such model. */
export function keptLoading(workspace: Workspace, index: number): (() => Loading | undefined) | undefined {
  function upright(): Upright | undefined {
    const isMesh = workspace.scene.objects?.[index]?.shape?.type === 'mesh';
    const hull = isMesh ? hullWith(workspace.ocean.engine, index, { mass: undefined }) : undefined;
    return hull && new Upright(hull, SEA_WATER);
  }
  const { mass, centerOfMass } = workspace.scene.objects?.[index] ?? {};
  const before = mass && centerOfMass && upright();
  if (!before) return undefined;
  const offset = Math.hypot(...add(before.loading(mass).centerOfMass, centerOfMass as Vector, -1));
  if (offset > USUAL_CENTER * before.length) return undefined;
  const capacity = before.massAt(before.top);
  return () => {
    const after = upright();
    return after?.loading(Number(((mass * after.massAt(after.top)) / capacity).toPrecision(4)));
  };
}
