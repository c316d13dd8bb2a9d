// The panel does not list assets, so those of a mesh that it removes would weigh on every link unseen.
import type { Ocean, Scene } from '../../index.ts';
import { assetPointer } from '../../ocean/assets.ts';

function meshAssets({ objects = [] }: Scene): string[] {
  return objects.flatMap(({ shape }) => (shape && 'asset' in shape && shape.asset) || []);
}

/** Removes the assets of meshes that were in `before` and are in the scene no longer. */
export async function dropUnusedAssets(ocean: Ocean, before: Scene): Promise<void> {
  if (!before.assets) return;
  const inUse = meshAssets(ocean.getScene({ data: false }));
  const gone = meshAssets(before).filter((mesh) => !inUse.includes(mesh));
  for (const name of Object.keys(before.assets)) {
    const isOrphan = !inUse.includes(name) && gone.some((mesh) => name === mesh || name.startsWith(`${mesh}/`));
    if (isOrphan) await ocean.set(assetPointer(name), undefined);
  }
}
