// What a scene had fitted to the land that a heightmap replaces.

import type { Scene, SceneObject } from '../../generated/scene.d.ts';
import { heightmapAsset } from '../authored.ts';
import type { ResolvedScene } from '../resolved.ts';

/** A fixed body whose every part is this many metres over the sea stood on the land. */
const ASHORE = 1;

type Edit = [pointer: string, json?: string];

function isAshore({ fixed, shape, position }: SceneObject, seaLevel: number): boolean {
  // A model is someone's own work, and is worth more than its place.
  if (!fixed || shape?.type === 'mesh') return false;
  const parts = shape?.type === 'compound' ? (shape.parts ?? []) : [{ position: undefined }];
  return parts.every((part) => (position?.[1] ?? 0) + (part.position?.[1] ?? 0) > seaLevel + ASHORE);
}

/**
 * The edits that remove it, in order, and a note of them. It all stays if the scene had no land, or had this file's,
 * since it was then drawn for the land that comes.
 */
export function clearOldLand(scene: Scene, resolved: ResolvedScene, file: string): { edits: Edit[]; note?: string } {
  const { water = [], zones = [], objects = [] } = scene;
  const { seaLevel } = resolved;
  const fitted = [
    ...resolved.water.map(
      ({ type }, at) => type !== 'ocean' && { pointer: `/water/${at}`, kind: type, id: water[at]?.id },
    ),
    ...zones.map(({ id }, at) => ({ pointer: `/zones/${at}`, kind: 'zone', id })),
    ...objects.map(
      (one, at) => isAshore(one, seaLevel) && { pointer: `/objects/${at}`, kind: 'fixed object', id: one.id },
    ),
  ].filter((thing) => thing !== false);
  if (fitted.length === 0) return { edits: [] };

  const names = fitted.map(({ kind, id }) => (id && id !== kind ? `the ${kind} "${id}"` : `a ${kind}`));
  const list = new Intl.ListFormat('en-GB').format(names);
  if (!scene.terrain || heightmapAsset(scene) === file) {
    return { edits: [], note: `Kept ${list}, which may not fit this land.` };
  }
  const isAllInland = water.length > 0 && resolved.firstOcean < 0;
  const edits: Edit[] = [
    ...water.flatMap(({ zone }, at): Edit[] => (zone === undefined ? [] : [[`/water/${at}/zone`]])),
    ...(isAllInland ? [['/water/-', '{"type":"ocean"}'] satisfies Edit] : []),
    ...fitted.toReversed().map(({ pointer }): Edit => [pointer]),
  ];
  return { edits, note: `Removed what was fitted to the old land: ${list}.${isAllInland ? ' Added an ocean.' : ''}` };
}
