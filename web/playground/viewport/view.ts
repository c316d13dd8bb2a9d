// The view on screen, as a camera for the scene.
import type { Camera, Ocean, Vector } from '../../index.ts';
import { toThousandths } from '../../ocean/vectors.ts';
import { notice } from '../../pages/notice.ts';
import type { Workspace } from '../workspace.ts';

export function shortCamera({ position, target, fov }: Camera): Camera {
  return {
    position: position.map(toThousandths) as Vector,
    target: target.map(toThousandths) as Vector,
    fov: toThousandths(fov),
  };
}

export const presentView = (ocean: Ocean): Camera => shortCamera(ocean.getCamera());

export const hasCameraKeys = ({ scene }: Workspace) => Boolean(scene.keyframes?.camera?.keys?.length);

export async function keepView(workspace: Workspace): Promise<void> {
  const { sceneCamera } = workspace.ocean;
  if (!(await workspace.set('/camera', { ...sceneCamera, ...shortCamera(sceneCamera) }))) return;
  if (hasCameraKeys(workspace))
    notice.info('The camera has keyframes, which overrule this view. Key the camera, under Keyframes and loop.');
  else notice.info('The scene now starts from this view, and the 0 key comes back to it.');
}
