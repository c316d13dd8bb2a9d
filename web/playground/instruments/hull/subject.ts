// The object that an instrument looks at: the selected one, which a menu can choose too.

import { describeWaters, readWaterNow } from '../../../gauges/engine.ts';
import { OBJECT_DEFAULTS } from '../../../generated/defaults.ts';
import type { Ocean } from '../../../index.ts';
import { type Hull, type Rotation, readHull } from '../../../ocean/hull/hull.ts';
import { SEA_WATER } from '../../../ocean/hull/loading.ts';
import { indexAfter } from '../../following.ts';
import { make } from '../../shell/dom.ts';
import { paced } from '../../shell/paced.ts';
import { thingAt } from '../../workspace.ts';
import { type Bench, hint, labelled } from '../parts.ts';
import { Hydrostatics } from './hydrostatics.ts';

export interface Subject {
  index: number;
  /** Of a scattered object, one of its copies. */
  bodyId: string;
  /** In the water that it starts in, or else in the scene's first. */
  hydrostatics: Hydrostatics;
  density: number;
  gravity: number;
}

function hullOf(ocean: Ocean, index: number, rotation?: Rotation): Hull | undefined {
  const draft = ocean.engine.draft();
  try {
    return readHull(draft, index, rotation);
  } finally {
    draft.free();
  }
}

/**
 * Adds the menu, and gives the element for the rest, which is hidden while there is no object. `show` runs at first,
 * and whenever the object or its water has changed; its signal aborts when they change again.
 */
export function followSubject(bench: Bench, show: (subject: Subject, signal: AbortSignal) => unknown): HTMLElement {
  const { workspace, ocean, body, signal } = bench;
  const menu = make('select', { onchange: () => workspace.select(`/objects/${menu.value}`) });
  const [content, empty] = [
    make('div', {}, labelled('Object', menu)),
    hint('There is no object to measure. Add one, or drop a mesh on the page.'),
  ];
  body.append(empty, content);
  let [index, shown, life] = [0, '', new AbortController()];
  let listed = workspace.scene.objects ?? [];

  async function showSubject() {
    const { objects = [] } = workspace.scene;
    const selected = thingAt(workspace.selection);
    index = Math.max(selected?.list === 'objects' ? selected.index : indexAfter(listed, objects, index), 0);
    listed = objects;
    menu.replaceChildren(
      ...objects.map(({ id }, at) => new Option(id || `Object ${at + 1}`, String(at), false, at === index)),
    );
    const object = objects[index];
    const hull = object && hullOf(ocean, index, object.rotation);
    content.hidden = !hull;
    empty.hidden = Boolean(hull);
    if (!object || !hull) {
      shown = '';
      return life.abort();
    }
    const [x, , z] = object.position ?? OBJECT_DEFAULTS.position;
    const [reading] = await readWaterNow(ocean, [[x, z]]);
    const water = describeWaters(ocean)[Math.max(reading?.water ?? 0, 0)];
    const [density, gravity] = [
      water?.density ?? SEA_WATER,
      water?.gravity ?? (ocean.resolved.at('/gravity') as number),
    ];
    const chosen = ocean.selected?.id;
    const bodyId =
      chosen && ocean.resolved.objectOf(chosen) === index ? chosen : (ocean.resolved.firstBodyId(index) ?? hull.id);
    const key = JSON.stringify([index, object, bodyId, hull.mass, density, gravity]);
    if (key === shown || signal.aborted) return;
    life.abort();
    [shown, life] = [key, new AbortController()];
    await show(
      { index, bodyId, hydrostatics: new Hydrostatics(hull, density), density, gravity },
      AbortSignal.any([signal, life.signal]),
    );
  }
  const update = paced(showSubject, 150, signal);
  for (const type of ['change', 'select']) workspace.addEventListener(type, update, { signal });
  update();
  return content;
}
