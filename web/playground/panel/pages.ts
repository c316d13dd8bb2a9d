// The pages that are one click down, which are made from the schema.

import { assetPointer } from '../../ocean/assets.ts';
import { keysOf } from '../../ocean/pointer.ts';
import { addMenuButton } from '../add-object.ts';
import { button, iconButton, make } from '../shell/dom.ts';
import type { Editor, Page } from './editor.ts';
import { Field, tagOf } from './field.ts';
import { group } from './group.ts';
import { ICONS } from './icons.ts';
import { bindText } from './number-box.ts';
import { mark } from './rows.ts';
import { isGroup, keysInUse, titleOf } from './structure.ts';
import { buttons, contentsOf, elementsFor, itemActions } from './tree.ts';
import './rows.css';

export { results } from './search.ts';
export { openDownTo } from './tree.ts';

/** A scene may hold 65,536 objects, and the list shows this many more at a time. */
const LISTED = 50;
const MIN_TO_FILTER = 16;
const FIRST_SECTIONS = ['sky', 'terrain', 'ground', 'camera', 'render'];

function kindOf(thing: Field): string {
  if (thing.schema.name === 'Water') return String(thing.child('type').value);
  const copies = thing.child('scatter').isSet ? ` × ${thing.child('scatter').child('count').value}` : '';
  return `${tagOf(thing.child('shape').variant.schema)?.value}${copies}`;
}

function entry(thing: Field): HTMLElement {
  const [name, kind] = [make('span'), make('small', { ariaHidden: 'true' })];
  const onclick = () => thing.editor.workspace.select(thing.pointer);
  thing.editor.onRefresh(() => {
    name.textContent = titleOf(thing);
    kind.textContent = kindOf(thing);
  });
  const open = make('button', { type: 'button', className: 'name', onclick }, name, kind);
  const element = make('div', { className: 'head' }, open, ...itemActions(thing));
  element.dataset.pointer = thing.pointer;
  return element;
}

let filter = '';

function thingList(list: Field, heading: string): HTMLElement {
  const { editor } = list;
  editor.dependsOn(() => list.list.length);
  const entries = make('div');
  const more = button('', () => showMore());
  let waiting: Field[] = [];
  function showMore() {
    entries.append(...waiting.splice(0, LISTED).map(entry));
    more.textContent = `Show more (${waiting.length.toLocaleString('en')} left)`;
    more.hidden = waiting.length === 0;
  }
  const search = make('input', {
    type: 'search',
    ariaLabel: `Find by name in ${heading}`,
    placeholder: 'Find by name',
  });
  search.hidden = list.key === 'water' || list.list.length < MIN_TO_FILTER;
  function showMatches() {
    const wanted = search.hidden ? '' : filter.toLowerCase();
    waiting = list.items.filter((thing) => !wanted || titleOf(thing).toLowerCase().includes(wanted));
    entries.replaceChildren(...(waiting.length ? [] : [make('p', { className: 'hint' }, 'None')]));
    showMore();
  }
  search.value = filter;
  search.addEventListener('input', () => {
    filter = search.value;
    showMatches();
  });
  showMatches();
  const element = make('div', { className: 'things' }, make('h2', {}, heading), search, entries, buttons(more));
  element.dataset.group = list.pointer;
  return mark(element, list);
}

export const sceneList: Page = (body, editor) => {
  const scene = Field.scene(editor);
  body.append(thingList(scene.child('water'), 'Water'), thingList(scene.child('objects'), 'Objects'), addMenuButton());
};

export const inspector =
  (selection: string): Page =>
  (body, editor) => {
    const [list = '', index] = keysOf(selection);
    const thing = Field.scene(editor).child(list).child(Number(index));
    editor.dependsOn(() => thing.isSet);
    if (!thing.isSet) return;
    const back = iconButton('Back', ICONS.back, () => editor.workspace.select(null));
    const heading = make('h2');
    editor.onRefresh(() => {
      heading.textContent = titleOf(thing);
    });
    body.append(make('div', { className: 'head title' }, back, heading, ...itemActions(thing)), ...contentsOf(thing));
  };

/** A file that is put on the web and given its address here no longer weighs on links. */
function assetRow(editor: Editor, name: string): HTMLElement {
  const box = make('input', { type: 'text', ariaLabel: `Address of ${name}`, placeholder: 'Kept in the scene' });
  const read = () => editor.workspace.scene.assets?.[name]?.url ?? '';
  bindText(editor, box, read, (url) => editor.set(assetPointer(name), { url }));
  const controls = make('div', { className: 'controls' }, box);
  const element = make('div', { className: 'field wide' }, make('span', { className: 'caption' }, name), controls);
  element.dataset.parameter = 'Asset.url';
  element.dataset.help = 'Put the file on the web and give its address here, and links need no longer carry it.';
  return element;
}

function files(assets: Field): HTMLElement {
  const names = () => Object.keys(assets.value ?? {});
  assets.editor.dependsOn(() => JSON.stringify(names()));
  const fill = () => names().map((name) => assetRow(assets.editor, name));
  const summary = () => String(names().length || 'None');
  return mark(group(assets.editor, { id: assets.pointer, title: () => 'Files', summary, fill }), assets);
}

export const settings: Page = (body, editor) => {
  const scene = Field.scene(editor);
  const fields = [...new Set([...FIRST_SECTIONS, ...keysInUse(scene)])]
    .filter((key) => !['water', 'objects', 'assets'].includes(key))
    .map((key) => scene.child(key));
  const fill = () => fields.filter((field) => !isGroup(field)).flatMap(elementsFor);
  body.append(
    group(editor, { id: 'general', title: () => 'General', fill }),
    ...fields.filter(isGroup).flatMap(elementsFor),
    files(scene.child('assets')),
  );
};
