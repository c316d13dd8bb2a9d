// The panel does not list assets, so those of a mesh or a heightmap that it removes would weigh on every link unseen.
import type { Ocean, Scene } from '../../index.ts';
import { assetPointer } from '../../ocean/assets.ts';
import { heightmapAsset } from '../../ocean/new-terrain.ts';

function usedAssets(scene: Scene): string[] {
  const meshes = (scene.objects ?? []).flatMap(({ shape }) => (shape && 'asset' in shape && shape.asset) || []);
  return meshes.concat(heightmapAsset(scene) ?? []);
}

/** Removes the assets that `before` used and the scene uses no longer. */
export async function dropUnusedAssets(ocean: Ocean, before: Scene): Promise<void> {
  if (!before.assets) return;
  const inUse = usedAssets(ocean.getScene({ data: false }));
  const gone = usedAssets(before).filter((mesh) => !inUse.includes(mesh));
  for (const name of Object.keys(before.assets)) {
    const isOrphan = !inUse.includes(name) && gone.some((mesh) => name === mesh || name.startsWith(`${mesh}/`));
    if (isOrphan) await ocean.set(assetPointer(name), undefined);
  }
}
