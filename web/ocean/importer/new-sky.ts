// An imported panorama as the scene's sky.
import type { Scene } from '../../generated/scene.d.ts';
import type { Draft } from '../../generated/spindrift.js';
import { assetPointer } from '../assets.ts';
import type { ImportedSky } from './files.ts';

/** Returns the edit that makes the panorama the sky, and drops the file of the one that it replaces. */
export function skySetter({ files: [file], model }: ImportedSky, scene: Scene) {
  const replaced = scene.sky?.environment;
  let asset = file.name;
  while (asset !== replaced && Object.hasOwn(scene.assets ?? {}, asset)) asset = `_${asset}`;
  return (draft: Draft): void => {
    draft.set(assetPointer(asset), `{"data":"${file.data}"}`);
    draft.set('/sky/environment', JSON.stringify(asset));
    if (replaced && replaced !== asset) draft.set(assetPointer(replaced), undefined);
    draft.supplyPanorama(model);
  };
}
