// Controls for any part of the scene, from its schema: groups for objects, unions and lists, and rows for the rest.
import { keysOf, pointerTo } from '../../ocean/pointer.ts';
import { drawHole } from '../editing/offer.ts';
import { askForFile } from '../shell/commands.ts';
import { button, iconButton, make } from '../shell/dom.ts';
import { keepView } from '../viewport/view.ts';
import { waveFileButton } from '../wave-file.ts';
import { controlsFor, ownerOf, variantRow } from './controls.ts';
import { type Field, tagOf } from './field.ts';
import { group } from './group.ts';
import { ICONS } from './icons.ts';
import { addPontoon } from './pontoons.ts';
import { rideRow } from './ride.ts';
import { labelOf, mark, valueLabel } from './rows.ts';
import { formRow } from './sea-forms.ts';
import { starter } from './starters.ts';
import {
  adding,
  appending,
  drawnProfile,
  isGroup,
  isList,
  isOptional,
  keysInUse,
  nounOf,
  titleOf,
} from './structure.ts';
import { duplicate, remove } from './things.ts';

/** A long list shows in groups of this many. */
const PAGE_SIZE = 32;
const pageId = (list: string, index: number) => `${list} from ${index - (index % PAGE_SIZE)}`;

/** What few people need is one more click down. */
const TUCKED: Record<string, [title: string, keys: string]> = {
  Object: [
    'Motion and drag',
    'velocity angularVelocity hold centerOfMass gyration drag lift addedMass damping windage animation animationSpeed shadowOnly',
  ],
  Water: ['Depth and current', 'density depth maskDepth current zone'],
  SpectralWaves: [
    'Fine tuning',
    'foamThreshold components minWavelength maxWavelength minHeight maxHeight smallWaveThreshold energyDistribution resolution',
  ],
};
/** Groups that come first among their kind. */
const LEADING = ['shape', 'pontoons', 'path', 'outline'];
const STARTS_OPEN = /^\/terrain$|\/waves$|\/sea(\/0)?$|\/pontoons(\/\d+)?$/;

export const buttons = (...all: HTMLElement[]) => make('div', { className: 'buttons' }, ...all);

/** Opens every group that holds this place. */
export function openDownTo(opened: Map<string, boolean>, pointer: string): void {
  const keys = keysOf(pointer);
  for (const [depth, key] of keys.entries()) {
    const parent = pointerTo(...keys.slice(0, depth));
    opened.set(parent + pointerTo(key), true);
    if (/^\d+$/.test(key)) opened.set(pageId(parent, Number(key)), true);
  }
}

/** Buttons to duplicate and to remove an item of a list. */
export function itemActions(item: Field): HTMLElement[] {
  const { workspace } = item.editor;
  const copy = iconButton('', ICONS.duplicate, () => duplicate(workspace, item.pointer));
  const drop = iconButton('', ICONS.remove, () => remove(workspace, item.pointer));
  item.editor.onRefresh(() => {
    copy.title = copy.ariaLabel = `Duplicate ${titleOf(item)}`;
    drop.title = drop.ariaLabel = `Remove ${titleOf(item)}`;
  });
  return [copy, drop];
}

function summaryOf(field: Field): string {
  if (field.key === 'sails' && !field.isSet && field.parent?.child('shape').variant.schema.name === 'SailboatShape')
    return 'Its own';
  if (isList(field)) return field.list.length > 0 ? field.list.length.toLocaleString('en') : 'None';
  if (isOptional(field) && !field.isSet) return 'None';
  return field.schema.oneOf ? valueLabel(tagOf(field.variant.schema)?.value ?? '') : '';
}

export function elementsFor(field: Field): HTMLElement[] {
  const { editor, pointer, schema } = field;
  if (schema.parameter === 'Surf.profile' && !schema.properties) {
    const isDrawn = () => typeof field.value === 'object';
    editor.dependsOn(isDrawn);
    return [...controlsFor(field), ...(isDrawn() ? elementsFor(drawnProfile(field).child('points')) : [])];
  }
  if (schema.parameter === 'Object.mooring') editor.dependsOn(() => Array.isArray(field.value));
  if (!isGroup(field)) return controlsFor(field);
  const isItem = Boolean(field.parent?.schema.items);
  const element = group(editor, {
    id: pointer,
    title: () => (isItem ? titleOf(field) : labelOf(field)),
    summary: () => summaryOf(field),
    actions: isItem ? itemActions(field) : [],
    startsOpen: STARTS_OPEN.test(pointer),
    fill: () => (isList(field) ? listContents(field) : contentsOf(field)),
  });
  return [mark(element, field)];
}

/** What a group holds: rows first, and then further groups. */
export function contentsOf(whole: Field): HTMLElement[] {
  const { editor, schema } = whole;
  if (isOptional(whole)) editor.dependsOn(() => whole.isSet);
  if (isOptional(whole) && !whole.isSet) {
    const { label, take } = adding(whole);
    return [
      buttons(button(label, take), ...(whole.key === 'terrain' ? [button('Open a heightmap…', askForFile)] : [])),
    ];
  }
  editor.dependsOn(() => `${whole.variant.schema.name} ${keysInUse(whole.variant)}`);
  const field = whole.variant;
  const [title = '', tuckedKeys = ''] = TUCKED[field.schema.name ?? ''] ?? [];
  const isTucked = ({ key }: Field) => tuckedKeys.split(' ').includes(key);
  const rank = (child: Field) => (isGroup(child) ? (LEADING.includes(child.key) ? 1 : 2) : 0);
  const children = keysInUse(field)
    .map((key) => field.child(key))
    .sort((a, b) => rank(a) - rank(b));
  const fill = () => children.filter(isTucked).flatMap(elementsFor);
  const rowsFor = (child: Field) => [
    ...elementsFor(child),
    ...(child.schema.parameter === 'Object.fixed' ? [rideRow(field)] : []),
  ];
  const removal = `Remove ${nounOf(whole).toLowerCase()}`;
  return [
    ...(schema.oneOf ? [variantRow(whole)] : []),
    ...(schema.name === 'SeaField' ? [formRow(field), buttons(waveFileButton('Pick from a wave file…'))] : []),
    ...children.filter((child) => !isTucked(child)).flatMap(rowsFor),
    ...(schema.name === 'Camera' ? [buttons(button('Start from this view', () => keepView(editor.workspace)))] : []),
    ...(schema.parameter === 'Object.mooring'
      ? [buttons(button('Add another line', () => whole.set([whole.value, starter(whole)])))]
      : []),
    ...(title ? [group(editor, { id: `${field.pointer} more`, title: () => title, fill })] : []),
    ...(isOptional(whole) ? [buttons(button(removal, () => whole.set(undefined)))] : []),
  ];
}

function listContents(list: Field): HTMLElement[] {
  const { editor, pointer } = list;
  const { length } = list.list;
  editor.dependsOn(() => list.list.length);
  const itemsFrom = (first: number) =>
    list.items.slice(first, first + PAGE_SIZE).flatMap((item) => elementsFor(item.as({ title: titleOf(item) })));
  const pages = Array.from({ length: Math.ceil(length / PAGE_SIZE) }, (_, page) => page * PAGE_SIZE);
  const pageGroup = (first: number) =>
    group(editor, {
      id: pageId(pointer, first),
      title: () => `${first + 1} to ${Math.min(length, first + PAGE_SIZE)}`,
      fill: () => itemsFrom(first),
    });

  const { label, take } = appending(list);
  const ways = [button(label, take, { disabled: length >= (list.schema.maxItems ?? Infinity) })];
  if (list.key === 'holes') ways.push(button('Draw a hole', () => drawHole(editor.workspace, ownerOf(list))));
  if (list.key === 'pontoons' && length === 0) {
    ways.push(button('One at each corner', () => addPontoon(editor.workspace, ownerOf(list), 4)));
  }
  const items = pages.length > 1 ? pages.map(pageGroup) : itemsFrom(0);
  // Pontoons are added several in a row, so their button stays where it is.
  return list.key === 'pontoons' ? [buttons(...ways), ...items] : [...items, buttons(...ways)];
}
