// The files of a mesh, a heightmap or a panorama that has been removed would weigh on every link unseen.
import type { Ocean, Scene } from '../../index.ts';
import { assetPointer, usedAssets } from '../../ocean/assets.ts';
import type { Workspace } from '../workspace.ts';

/** Removes the assets that `before` used and the scene uses no longer. */
async function dropUnusedAssets(ocean: Ocean, before: Scene): Promise<void> {
  const inUse = usedAssets(ocean.getScene({ data: false }));
  const gone = usedAssets(before).filter((mesh) => !inUse.includes(mesh));
  for (const name of Object.keys(before.assets ?? {})) {
    const isOrphan = !inUse.includes(name) && gone.some((mesh) => name === mesh || name.startsWith(`${mesh}/`));
    if (isOrphan) await ocean.set(assetPointer(name), undefined);
  }
}

/** Edits the scene, and takes along the files that this leaves unused. False if the edit is refused. */
export function setAndTidy(workspace: Workspace, pointer: string, value: unknown): Promise<boolean> {
  const before = workspace.scene;
  const mayOrphan = before.assets && /^\/(sky\/environment|terrain|objects\/\d+(\/shape)?)(\/asset)?$/.test(pointer);
  if (!mayOrphan) return workspace.set(pointer, value);
  return workspace.asOneStep(async () => {
    const isAccepted = await workspace.set(pointer, value);
    await dropUnusedAssets(workspace.ocean, before);
    return isAccepted;
  });
}
