// An imported heightmap as the scene's terrain.
import type { Scene } from '../../generated/scene.d.ts';
import type { Draft } from '../../generated/spindrift.js';
import { assetPointer } from '../assets.ts';
import { heightmapAsset } from '../authored.ts';
import type { ImportOptions } from '../types.ts';
import { type ImportedHeightmap, READING } from './files.ts';

/** Returns the edit that makes the heightmap the terrain, and drops the file of the one that it replaces. */
export function terrainSetter(imported: ImportedHeightmap, scene: Scene, options: ImportOptions) {
  const { cell, heightScale, heightOffset, encoding, columns } = options;
  const settings = { cell, heightScale, heightOffset, encoding, columns };
  const replaced = heightmapAsset(scene);
  // The name may tell a tile's place or a raw file's shape, so it is kept whole.
  let asset = imported.files[0].name;
  while (asset !== replaced && Object.hasOwn(scene.assets ?? {}, asset)) asset = `_${asset}`;
  return (draft: Draft): void => {
    draft.set(assetPointer(asset), `{"data":"${imported.files[0].data}"}`);
    draft.set('/terrain', JSON.stringify({ type: 'heightmap', asset, ...settings, reading: READING }));
    if (replaced !== undefined && replaced !== asset) draft.set(assetPointer(replaced), undefined);
    draft.supplyHeights(imported.model);
  };
}
