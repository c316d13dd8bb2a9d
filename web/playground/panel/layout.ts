// What comes first in the panel: the sea and the sun. Everything else is one click down.
import type { FolderApi } from 'tweakpane';
import type { Editor } from './editor.ts';
import type { Field } from './field.ts';
import { addFormSwitch, keysInUse } from './sea-forms.ts';
import { addField, addFolder } from './tree.ts';

const SEA_LABELS: Record<string, string> = {
  beaufort: 'Wind force',
  height: 'Wave height',
  period: 'Wave period',
  windSpeed: 'Wind speed',
  fetch: 'Fetch',
  direction: 'Coming from',
};
const SKY_KEYS = ['sunElevation', 'sunAzimuth', 'clouds'];
const FIRST_SECTIONS = ['water', 'objects', 'sky', 'terrain', 'camera'];

/** The first wave field of the first body that has one. */
function leadingSea(scene: Field): Field | undefined {
  const water = scene.child('water');
  return water.list
    .map((_, index) => water.child(index).child('waves').variant)
    .filter((waves) => waves.keys.includes('sea'))
    .map((waves) => waves.child('sea'))
    .find((sea) => sea.list.length > 0)
    ?.child(0);
}

export function layOut(folder: FolderApi, editor: Editor, scene: Field): void {
  editor.dependsOn(() => leadingSea(scene)?.pointer);
  const sea = leadingSea(scene);
  if (sea) {
    addFormSwitch({ folder, editor, field: sea, label: 'Sea' });
    for (const key of keysInUse(sea).filter((name) => name in SEA_LABELS)) {
      addField({ folder, editor, field: sea.child(key), label: SEA_LABELS[key] });
    }
    folder.addBlade({ view: 'separator' });
  }
  for (const key of SKY_KEYS) addField({ folder, editor, field: scene.child('sky').child(key) });

  addFolder(folder, editor, 'all', 'All settings', (all) => {
    const isSection = (key: string) => ['object', 'array', undefined].includes(scene.child(key).schema.type);
    for (const key of new Set([...FIRST_SECTIONS, ...scene.keys.filter(isSection), ...scene.keys])) {
      addField({ folder: all, editor, field: scene.child(key) });
    }
  });
}
