// Controls for any part of the scene, from its schema: folders for objects, unions and lists, and rows for the rest.
import type { FolderApi } from 'tweakpane';
import { toLabel } from '../words.ts';
import type { Editor } from './editor.ts';
import { type Field, resolve, tagOf } from './field.ts';
import { addGraph } from './graph-rows.ts';
import { addBoolean, addChoice, addData, addEnum, addNumber, addText, addVector, optionsOf, type Row } from './rows.ts';
import { addFormSwitch, IMPLIED_BEAUFORT, keysInUse } from './sea-forms.ts';
import { lakeOutline, NONE_WHEN_ABSENT, starterObject, starterVector } from './starters.ts';

/** A scene may hold 65,536 objects, and a list shows this many at a time. */
const PAGE_SIZE = 64;

/** A folder that is filled when it is first opened, so that a large scene costs no more than a small one. */
export function addFolder(parent: FolderApi, editor: Editor, id: string, title: string, fill: (f: FolderApi) => void) {
  const folder = parent.addFolder({ title, expanded: editor.openFolders.has(id) });
  folder.element.dataset.folder = id;
  let filled = folder.expanded;
  if (filled) fill(folder);
  folder.on('fold', ({ expanded }) => {
    if (expanded) editor.openFolders.add(id);
    else editor.openFolders.delete(id);
    if (expanded && !filled) fill(folder);
    filled ||= expanded;
  });
  return folder;
}

export function addField(row: Row): void {
  const { editor, field } = row;
  const { schema } = field;
  const isFixed = schema.const !== undefined || (schema.minimum !== undefined && schema.minimum === schema.maximum);
  if (isFixed) return;
  if (schema.name === 'Graph') addGraph(row);
  else if (schema.properties || schema.oneOf) addGroup(row, addContents);
  else if (schema.items?.$ref) addGroup(row, addList);
  else if (schema.anyOf?.[0]?.type === 'boolean') addOffOrSize(row);
  else if (schema.anyOf) addNameOrObject(row);
  else if (schema.enum) addEnum(row);
  else if (schema.minimum !== undefined) addNumber(row, field.key === 'beaufort' ? IMPLIED_BEAUFORT : undefined);
  else if (schema.type === 'boolean') addBoolean(row);
  else if (schema.type === 'string') addText(row);
  else if (schema.minItems) addVector(row, starterVector(field, editor.focus()));
  else if (schema.type === 'array') addData(row);
}

function addGroup({ folder, editor, field, label }: Row, fill: (row: Row) => void): FolderApi {
  const title = label ?? toLabel(field.key);
  const group = addFolder(folder, editor, field.pointer, title, (inner) => fill({ folder: inner, editor, field }));
  group.element.dataset.help = field.schema.description?.replaceAll('`', '') ?? '';
  return group;
}

function addButton(folder: FolderApi, title: string, act: () => void): void {
  folder.addButton({ title }).on('click', act);
}

function addContents(row: Row): void {
  const { folder, editor, field } = row;
  const isOptional = NONE_WHEN_ABSENT.includes(field.schema.name ?? '');
  if (isOptional) editor.dependsOn(() => field.isSet);
  if (isOptional && !field.isSet) {
    addButton(folder, `Add ${field.key}`, () => editor.set(field, starterObject(field, editor.focus())));
    return;
  }
  if (field.schema.oneOf) addVariantSwitch(row);
  addProperties({ folder, editor, field: field.variant });
  if (isOptional) addButton(folder, `Remove ${field.key}`, () => editor.set(field, undefined));
}

function addProperties({ folder, editor, field }: Row): void {
  const isSea = field.schema.name === 'SeaField';
  if (isSea) addFormSwitch({ folder, editor, field, label: 'Given by' });
  for (const key of isSea ? keysInUse(field) : field.keys) {
    const row = { folder, editor, field: field.child(key) };
    if (field.schema.name === 'Water' && key === 'type') addWaterType(row, field);
    else addField(row);
  }
}

/** A lake without an outline is refused, so becoming one brings an outline along. */
function addWaterType(row: Row, water: Field): void {
  addEnum(row, (type) => {
    const lacksOutline = type === 'lake' && water.child('outline').list.length === 0;
    const outline = lacksOutline && { outline: lakeOutline(row.editor.focus()) };
    row.editor.set(water, { ...(water.value as object), type, ...outline });
  });
}

function addVariantSwitch({ folder, editor, field }: Row): void {
  const tags = field.variants.flatMap((variant) => tagOf(variant) ?? []);
  const key = tags[0]?.key;
  if (!key || tags.length < 2) return;
  const read = () => tagOf(field.variant.schema)?.value ?? '';
  editor.dependsOn(read);
  // Where a variant tolerates the others' fields, they are kept, and switching back loses nothing.
  const kept = () => (field.variant.schema.patternProperties ? (field.value as object) : {});
  addChoice(
    { folder, editor, field: field.child(key).as({ description: field.schema.description ?? '' }) },
    {
      options: optionsOf(tags.map(({ value }) => value)),
      read,
      // The graph editor asks before a graph takes the place of other land.
      write: (value) =>
        value === 'graph' ? editor.editGraph(field.pointer) : editor.set(field, { ...kept(), [key]: value }),
    },
  );
}

/** A value that is `false` or a size, which is offered in powers of two. */
function addOffOrSize(row: Row): void {
  const { editor, field } = row;
  const { minimum = 1, maximum = 1 } = field.schema.anyOf?.[1] ?? {};
  const sizes = typeof field.value === 'number' ? [field.value] : [];
  for (let size = minimum; size <= maximum; size *= 2) sizes.push(size);
  addChoice(row, {
    options: { Off: '', ...Object.fromEntries(sizes.map((size) => [`${size} texels`, String(size)])) },
    read: () => String(field.value || ''),
    write: (size) => editor.set(field, Number(size) || false),
  });
}

/** A value that is either one of several names or an object written out by hand. */
function addNameOrObject(row: Row): void {
  const { editor, field } = row;
  const alternatives = (field.schema.anyOf ?? []).map(resolve);
  const custom = field.as(alternatives.find((schema) => schema.properties) ?? {});
  const isCustom = () => typeof field.value === 'object';
  editor.dependsOn(isCustom);
  addChoice(row, {
    options: { ...optionsOf(alternatives.flatMap((schema) => schema.enum ?? [])), Custom: '' },
    read: () => (isCustom() ? '' : (field.value as string)),
    write: (name) => editor.set(field, name || starterObject(custom, editor.focus())),
  });
  if (isCustom()) addProperties({ ...row, field: custom });
}

function addList(row: Row): void {
  const { folder, editor, field } = row;
  const { length } = field.list;
  const next = field.child(length);
  const noun = toLabel(next.schema.name ?? 'item');
  editor.dependsOn(() => field.list.length);

  if (length <= PAGE_SIZE) addItems(row, noun, 0);
  else {
    for (let first = 0; first < length; first += PAGE_SIZE) {
      const title = `${first + 1} to ${Math.min(length, first + PAGE_SIZE)}`;
      const fill = (page: FolderApi) => addItems({ ...row, folder: page }, noun, first);
      addFolder(folder, editor, `${field.pointer} from ${first}`, title, fill);
    }
  }
  if (length >= (field.schema.maxItems ?? Infinity)) return;
  addButton(folder, `Add ${noun.toLowerCase()}`, () => {
    editor.openFolders.add(next.pointer);
    editor.set(field, [...field.list, starterObject(next, editor.focus())]);
  });
}

function addItems({ folder, editor, field }: Row, noun: string, first: number): void {
  for (let index = first; index < Math.min(field.list.length, first + PAGE_SIZE); index++) {
    const item = field.child(index);
    const group = addGroup({ folder, editor, field: item }, (inner) => {
      addContents(inner);
      addButton(inner.folder, `Remove ${noun.toLowerCase()}`, () => editor.set(field, field.list.toSpliced(index, 1)));
    });
    editor.onRefresh(() => {
      group.title = String(item.child('id').value || `${noun} ${index + 1}`);
    });
  }
}
