// What comes first in the panel: the sea, the sun and the land. Everything else is one click down.
import type { FolderApi } from 'tweakpane';
import type { Editor } from './editor.ts';
import type { Field } from './field.ts';
import { addGraph } from './graph-rows.ts';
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
const LEVEL_REACH_M = 25;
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

/** The first ocean, if it lies on a heightmap, where its level is the first thing to choose. */
function floodingOcean(scene: Field): Field | undefined {
  if (scene.child('terrain').child('type').value !== 'heightmap') return undefined;
  const water = scene.child('water');
  return water.list.map((_, index) => water.child(index)).find((body) => body.child('type').value === 'ocean');
}

/** The level may be kilometres up, so the slider is centred on where it is, and again when it leaves the ends. */
function addWaterLevel(folder: FolderApi, editor: Editor, level: Field): void {
  const middle = Math.round(Number(level.value));
  editor.dependsOn(() => Math.abs(Number(level.value) - middle) <= LEVEL_REACH_M);
  const field = level.as({ ...level.schema, 'x-slider': [middle - LEVEL_REACH_M, middle + LEVEL_REACH_M] });
  addField({ folder, editor, field, label: 'Water level' });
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
  editor.dependsOn(() => floodingOcean(scene)?.pointer);
  const ocean = floodingOcean(scene);
  if (ocean) addWaterLevel(folder, editor, ocean.child('level'));
  for (const key of SKY_KEYS) addField({ folder, editor, field: scene.child('sky').child(key) });

  const hasGraph = () => scene.child('terrain').variant.keys.includes('graph');
  editor.dependsOn(hasGraph);
  if (hasGraph()) {
    folder.addBlade({ view: 'separator' });
    addGraph({ folder, editor, field: scene.child('terrain').variant.child('graph'), label: 'Edit the terrain…' });
  }

  addFolder(folder, editor, 'all', 'All settings', (all) => {
    const isSection = (key: string) => ['object', 'array', undefined].includes(scene.child(key).schema.type);
    for (const key of new Set([...FIRST_SECTIONS, ...scene.keys.filter(isSection), ...scene.keys])) {
      addField({ folder: all, editor, field: scene.child(key) });
    }
  });
}
