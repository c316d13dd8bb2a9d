// The moment that is on screen, as the fields of a scene that opens there.
import type { Scene } from '../generated/scene.d.ts';
import type { Viewer } from '../generated/spindrift.js';
import type { SceneCamera } from './camera-rig.ts';
import type { Vector } from './types.ts';
import { toThousandths } from './vectors.ts';

export type Moment = Pick<Scene, 'camera' | 'time' | 'snapshot'>;

/** The camera and the time as a link carries them. */
export function roundedView({ position, target, ...rest }: SceneCamera, time: number): Moment {
  const camera = {
    position: position.map(toThousandths) as Vector,
    target: target.map(toThousandths) as Vector,
    ...rest,
  };
  return { camera, time: toThousandths(time) };
}

export async function readMoment(viewer: Viewer, camera: SceneCamera, follow: string | null): Promise<Moment> {
  const [view, hasStart] = [roundedView(camera, viewer.time()), viewer.hasStart()];
  const { start, bodies, ...rest } = await viewer.snapshot();
  const states = {
    ...rest,
    ...(follow !== null && follow !== camera.follow && { follow }),
    ...(bodies.length > 0 && { bodies }),
  };
  const isNeeded = Object.keys(states).length > 0 || (hasStart && start !== view.time);
  return isNeeded ? { ...view, snapshot: { ...(start !== 0 && { start }), ...states } } : view;
}

/** `scene` may have been opened from an earlier snapshot. */
export const sceneAt = ({ snapshot, ...scene }: Scene, moment: Moment): Scene => ({ ...scene, ...moment });
