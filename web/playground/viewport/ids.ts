// Between the ids that the ocean reports and the pointers into its scene.
import type { Picked, Scene } from '../../index.ts';

/** The id of each thing in a list. Those that have none get the one that `scene/check.rs` makes up. */
export function idsOf(scene: Scene, list: 'water' | 'objects'): string[] {
  const things: { id?: string; type?: string }[] = scene[list] ?? [];
  const taken = new Set(things.map(({ id }) => id));
  let number = 1;
  return things.map(({ id, type = 'ocean' }) => {
    if (id) return id;
    const stem = list === 'water' ? type.toLowerCase() : 'object';
    let made = stem;
    while (taken.has(made)) made = `${stem}${++number}`;
    taken.add(made);
    return made;
  });
}

/** The pointer of what was picked. A scattered copy stands for its object; land and sky have none. */
export function pointerOf(scene: Scene, picked: Picked | null): string | null {
  if (!picked?.id) return null;
  const list = picked.kind === 'water' ? 'water' : 'objects';
  const copied = picked.id.replace(/\.\d+$/, '');
  const isScattered = (index: number) => list === 'objects' && scene.objects?.[index]?.scatter;
  const index = idsOf(scene, list).findIndex((id, at) => id === (isScattered(at) ? copied : picked.id));
  return index < 0 ? null : `/${list}/${index}`;
}
