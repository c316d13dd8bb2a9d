// Which fields apply to what, and the edits that bring the others into play. The tree and the search both go by it.
import type { Disturbance } from '../../index.ts';
import { openGraphEditor } from '../graph/open.ts';
import { askForFile } from '../shell/commands.ts';
import { nameOf, nounOfList, toLabel } from '../words.ts';
import { type Field, resolve, tagOf } from './field.ts';
import { addPontoon } from './pontoons.ts';
import { formWith, isInUse, switchForm } from './sea-forms.ts';
import { lakeOutline, riverPath, starter } from './starters.ts';

/** Groups whose absence means that there is none, not that the defaults apply. */
const NONE_WHEN_ABSENT = ['Terrain', 'Scatter', 'Mooring', 'Flow', 'RiverBehaviour', 'Alignment', 'Motor', 'Wind'];

/** The types of water that a field applies to, where that is not all of them. */
const WATER_TYPES: Record<string, string[]> = {
  level: ['ocean', 'lake'],
  surf: ['ocean', 'lake'],
  holes: ['ocean', 'lake'],
  outline: ['lake'],
  path: ['river'],
  flow: ['river'],
};

/** An edit that has to come before a field has any effect. */
export interface Step {
  label: string;
  take(): unknown;
}

export const isOptional = ({ schema }: Field) => NONE_WHEN_ABSENT.includes(schema.name ?? '');

/** A list of things, as against a vector or a list of plain numbers. */
export const isList = ({ schema: { items } }: Field) => Boolean(items?.$ref || items?.items);

export const isGroup = (field: Field) =>
  field.schema.name !== 'Graph' && Boolean(field.schema.properties || field.schema.oneOf || isList(field));

/** What a group, or an item of a list, is one of. */
export function nounOf({ schema: { name }, parent }: Field): string {
  const asItem = parent?.schema.items && nounOfList(parent.key);
  return toLabel(asItem || (name === 'RiverBehaviour' ? 'steering' : name) || 'point');
}

export const titleOf = (item: Field) => nameOf(item.value, nounOf(item), Number(item.key));

/** A profile as the points that it is drawn through. */
export const drawnProfile = (profile: Field) => profile.as(resolve(profile.schema.anyOf?.[1] ?? {}));

export function switchWaterType(water: Field, type: string): void {
  const lacks = (key: string) => water.child(key).list.length === 0;
  water.set({
    ...(water.value as object),
    type,
    ...(type === 'lake' && lacks('outline') && { outline: lakeOutline(water) }),
    ...(type === 'river' ? lacks('path') && { path: riverPath(water) } : { flow: undefined }),
  });
}

/** A disturbance of another type still happens where and when this one did. */
function placeAndTime(union: Field): object | undefined {
  if (union.parent?.key !== 'disturbances') return undefined;
  const { position, time, height = 0 } = (union.value ?? {}) as Disturbance;
  return { position, time, ...(height > 0 && { height }) };
}

export function switchVariant(union: Field, value: string): void {
  const { ocean } = union.editor.workspace;
  const key = tagOf(union.variant.schema)?.key ?? 'type';
  // Where a variant tolerates the others' fields, they are kept, and switching back loses nothing.
  const kept = union.variant.schema.patternProperties ? (union.value as object | undefined) : placeAndTime(union);
  // The graph editor brings a graph to start from, and asks before that takes the place of anything.
  if (value === 'graph' || (value === 'custom' && !union.child('graph').isSet)) openGraphEditor(ocean, union.pointer);
  else if (value === 'mesh' || value === 'heightmap') askForFile();
  else {
    const needsWave = value === 'legacy' && !union.child('waves').isSet;
    union.set({ ...kept, [key]: value, ...(needsWave && { waves: [{}] }) });
  }
}

/** Adds an optional group. */
export function adding(field: Field): Step {
  const label = `Add ${nounOf(field).toLowerCase()}`;
  return { label, take: () => (field.key === 'terrain' ? switchVariant(field, 'graph') : field.set(starter(field))) };
}

/** Those that an object has while its list of sails is unset. */
function stockSails(list: Field): object[] {
  const numbers = [...list.editor.workspace.ocean.engine.sailCorners(Number(list.parent?.key))];
  const corner = (first: number) => numbers.slice(first, first + 3).map((metres) => Number(metres.toFixed(3)));
  const sail = (first: number) => ({ tack: corner(first), head: corner(first + 3), clew: corner(first + 6) });
  return Array.from({ length: numbers.length / 9 }, (_, index) => sail(9 * index));
}

/** Adds an item to a list. */
export function appending(list: Field): Step {
  const next = () => list.child(list.list.length);
  function take() {
    const { workspace, opened } = list.editor;
    if (list.key === 'pontoons') return addPontoon(workspace, list.parent?.pointer ?? '');
    const own = list.key === 'sails' && !list.isSet ? stockSails(list) : [];
    if (own.length > 0) return list.set([...own, {}]);
    opened.set(next().pointer, true);
    if (!next().schema.minItems || list.key === 'course') return next().set(starter(next()));
    // Between the last two points, where it changes the shape of nothing.
    const [before = [], last = []] = list.list.slice(-2) as number[][];
    const middle = last.map((value, axis) => Number(((value + (before[axis] ?? 0)) / 2).toFixed(3)));
    list.set(list.list.toSpliced(-1, 0, middle));
  }
  return { label: `Add ${nounOf(next()).toLowerCase()}`, take };
}

/** True if this key of a group has an effect now; else the step that would give it one, if there is one. */
export function standingOf(group: Field, key: string): boolean | Step {
  const { schema } = group.child(key);
  const isFixed = schema.const !== undefined || (schema.minimum !== undefined && schema.minimum === schema.maximum);
  // A snapshot acts only as a scene opens.
  if (isFixed || schema.parameter === 'Scene.snapshot') return false;
  if (group.schema.name === 'SeaField' && !isInUse(group, key)) {
    const form = formWith(key);
    return form ? { label: `Switch to: ${form.label}`, take: () => switchForm(group, form) } : false;
  }
  const types = group.schema.name === 'Water' && WATER_TYPES[key];
  if (types && !types.includes(group.child('type').value as string)) {
    return {
      label: `Make it ${types[0] === 'ocean' ? 'an' : 'a'} ${types[0]}`,
      take: () => switchWaterType(group, types[0] ?? ''),
    };
  }
  return !(schema.parameter === 'Pontoon.position' && group.child('socket').isSet);
}

export const keysInUse = (group: Field) => group.keys.filter((key) => standingOf(group, key) === true);
