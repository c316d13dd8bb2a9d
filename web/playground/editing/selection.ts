// The handles of whatever is selected, and the small bar that goes with them.
import type { Scene } from '../../index.ts';
import { notice } from '../../pages/notice.ts';
import { button, byId, closeButton, make } from '../shell/dom.ts';
import { needsKey } from '../shell/focus.ts';
import { flyToSelection } from '../viewport/fly.ts';
import { addLayer, canvas, projectionOf } from '../viewport/overlay.ts';
import { thingAt, type Workspace } from '../workspace.ts';
import { Handles } from './handles/handles.ts';
import { LiveEdits } from './handles/live-edits.ts';
import type { Drawing } from './handles/types.ts';
import { Body } from './objects/body.ts';
import { type Mode, objectHandles, scatterDrawing } from './objects/object-handles.ts';
import { pontoonHandles } from './objects/pontoon-handles.ts';
import { fillLake } from './water/draw.ts';
import { outlineDrawing } from './water/outline-handles.ts';
import { riverDrawing } from './water/river-handles.ts';

const NOTHING: Drawing = { handles: [] };

export function mountHandles(workspace: Workspace): void {
  const { ocean } = workspace;
  const live = new LiveEdits(workspace);
  let mode: Mode = 'move';
  let body: Body | undefined;
  let name = '';

  const isOnPontoon = () => /\/pontoons\/\d/.test(workspace.selection ?? '');

  function draw(scene: Scene): Drawing {
    const thing = thingAt(workspace.selection);
    if (!thing) return NOTHING;
    const [view, pointer] = [projectionOf(ocean), `/${thing.list}/${thing.index}`];
    if (thing.list === 'water') {
      const water = scene.water?.[thing.index];
      if (water?.type === 'river') return riverDrawing(view, live, thing.index, name);
      return water ? outlineDrawing(view, pointer, water, name) : NOTHING;
    }
    const object = scene.objects?.[thing.index];
    if (!object || !body) return NOTHING;
    const pontoons = pontoonHandles(view, pointer, object.pontoons ?? [], body, workspace.selection ?? '');
    if (isOnPontoon()) return { handles: pontoons };
    const own = object.scatter
      ? scatterDrawing(view, pointer, object, name)
      : { handles: objectHandles(view, pointer, object, body, mode) };
    return { ...own, handles: [...pontoons, ...own.handles] };
  }

  function show() {
    handles.refresh();
    remove.hidden = !handles.canRemove;
    const label = /\/holes\/\d+$/.test(workspace.selection ?? '') ? 'Remove hole' : 'Remove point';
    if (remove.textContent !== label) remove.textContent = label;
  }

  function readBody() {
    const thing = thingAt(workspace.selection);
    if (thing) void body?.read(workspace.scene.objects?.[thing.index]?.shape);
  }

  function update() {
    const thing = thingAt(workspace.selection);
    const object = thing?.list === 'objects' ? workspace.scene.objects?.[thing.index] : undefined;
    const { resolved } = workspace.ocean;
    name = thing ? resolved.idOf(thing.list, thing.index) : '';
    const id = thing && object && resolved.firstBodyId(thing.index);
    if (id !== body?.id) body = id ? new Body(live, id, show) : undefined;
    title.textContent = name;
    bar.hidden = !thing;
    go.hidden = !object && (!thing || resolved.water[thing.index]?.type === 'ocean');
    const isLake =
      workspace.selection === `/water/${thing?.index}` && workspace.scene.water?.[thing?.index ?? 0]?.type === 'lake';
    fill.hidden = !isLake || !workspace.scene.terrain;
    for (const [wanted, choice] of Object.entries(modes)) {
      choice.hidden = !object || (wanted === 'rotate' && Boolean(object.scatter));
      choice.ariaPressed = String(!isOnPontoon() && wanted === (object?.scatter ? 'move' : mode));
    }
    readBody();
    show();
  }

  function choose(wanted: Mode) {
    const thing = thingAt(workspace.selection);
    if (thing?.list !== 'objects') return;
    mode = wanted;
    workspace.select(`/objects/${thing.index}`);
    update();
  }

  function deselect() {
    workspace.select(null);
    canvas.focus();
  }

  const title = make('span', { className: 'name' });
  const modes = {
    move: button('Move', () => choose('move'), { title: 'Move (M)' }),
    rotate: button('Rotate', () => choose('rotate'), { title: 'Rotate (R)' }),
  };
  const remove = button('Remove point', () => handles.remove());
  const fill = button('Fill to the brim', () =>
    fillLake(workspace, thingAt(workspace.selection)?.index ?? 0).catch(notice.error),
  );
  const go = button('Go to', () => flyToSelection(workspace).catch(notice.error), { title: 'Bring it into view (F)' });
  const close = closeButton('Select nothing', deselect);
  const bar = make(
    'div',
    { id: 'selected', className: 'glass bar' },
    title,
    go,
    modes.move,
    modes.rotate,
    fill,
    remove,
    close,
  );
  byId('handles').append(bar);

  const onFrame = () => {
    if (!workspace.selection) return;
    readBody();
    show();
  };
  const layer = addLayer(ocean, onFrame, new AbortController().signal);
  const handles = new Handles(layer, live, {
    draw,
    get selection() {
      return workspace.selection;
    },
    select: (pointer) => workspace.select(pointer),
    home: canvas,
  });
  // The camera zooms wherever the pointer is.
  const onWheel = (event: WheelEvent) => canvas.dispatchEvent(new WheelEvent('wheel', event)) || event.preventDefault();
  layer.addEventListener('wheel', onWheel, { passive: false });

  addEventListener('keydown', (event) => {
    const wanted = ({ m: 'move', r: 'rotate' } as const)[event.key];
    const isTyping = needsKey(event.target, event.key) || (event.target as Element).closest?.('#graph-editor');
    if (wanted && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) choose(wanted);
  });
  workspace.addEventListener('select', update);
  workspace.addEventListener('change', update);
  update();
}
