// All that reads files. It loads with the first one, through `importerCode`.

import type { Scene } from '../../generated/scene.d.ts';
import type { Draft, Viewer } from '../../generated/spindrift.js';
import type { ResolvedScene } from '../resolved.ts';
import type { Camera, ImportOptions, ImportResult } from '../types.ts';
import type { Watcher } from '../watcher.ts';
import { findBerth } from './berth.ts';
import { readFiles } from './files.ts';
import { addMesh, freeId } from './new-mesh.ts';
import { applySea } from './new-sea.ts';
import { skySetter } from './new-sky.ts';
import { terrainSetter } from './new-terrain.ts';
import { clearOldLand } from './old-land.ts';
import { checkImportOptions } from './options.ts';

export { supplyModels } from './models.ts';

/** The ocean that takes a file, during that call's turn. */
interface Target {
  watcher: Watcher;
  /** Its scene, without the data of its assets. */
  outline(): Scene;
  resolved: ResolvedScene;
  load(text: string): Promise<void>;
  edit(pointer: string, edit: (draft: Draft) => void): Promise<void>;
  look<T>(ask: (viewer: Viewer, camera: Camera) => Promise<T>): Promise<T>;
}

export async function importFiles(
  files: File | Iterable<File>,
  options: ImportOptions | undefined,
  target: Target,
): Promise<ImportResult> {
  const list = Symbol.iterator in Object(files) ? [...(files as File[])] : [files as File];
  const imported = await readFiles(list, checkImportOptions(options), target.watcher);
  const { kind, notes } = imported;
  if (imported.kind === 'scene') {
    await target.load(imported.text);
    return { kind, notes };
  }
  const scene = target.outline();
  if (imported.kind === 'mesh') {
    const id = freeId(scene, imported.files[0].name);
    const berth = await target.look((viewer, camera) => findBerth(viewer, camera, imported.bounds));
    const arrival = { id, index: scene.objects?.length ?? 0, berth, length: options?.length };
    let added: string[] = [];
    await target.edit('/objects', (draft) => {
      added = addMesh(draft, imported, arrival);
    });
    const { otherUnits } = imported;
    return { kind, id, notes: [...notes, ...added], ...(otherUnits && { otherUnits }) };
  }
  if (imported.kind === 'heightmap') {
    await target.edit('/terrain', terrainSetter(imported, scene, options ?? {}));
    const { edits, note } = clearOldLand(scene, target.resolved, imported.files[0].name);
    for (const [pointer, json] of edits) await target.edit(pointer, (draft) => draft.set(pointer, json));
    if (note) notes.unshift(note);
    const { bounds, waterLevel, cell, heightUnit } = imported;
    return { kind, notes, bounds, waterLevel, cell, ...(heightUnit && { heightUnit }) };
  }
  if (imported.kind === 'environment') {
    await target.edit('/sky/environment', skySetter(imported, scene));
    return { kind, notes };
  }
  const { sea, ...result } = imported;
  const isReread = (options?.record ?? options?.layout ?? options?.station) !== undefined;
  const { wasKeyed, ...ocean } = applySea(scene, sea, isReread ? (result.records ?? []) : undefined);
  await target.edit('/water', (draft) => {
    if (wasKeyed) draft.set('/keyframes', JSON.stringify(scene.keyframes));
    draft.set('/water', JSON.stringify(scene.water));
  });
  if (wasKeyed) notes.push('Removed the keyframes of the sea that this replaces.');
  return { ...result, ...ocean };
}
