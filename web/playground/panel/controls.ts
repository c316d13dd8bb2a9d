// Picks the control for a field that is not a group: by what it means where that is known, and else by its type.
import { impliedSea } from '../../generated/spindrift.js';
import { editProfile } from '../editing/offer.ts';
import { askForFile } from '../shell/commands.ts';
import { button, make } from '../shell/dom.ts';
import { placeInWords } from '../shell/refusals.ts';
import { Field, tagOf } from './field.ts';
import { graphRows } from './graph-rows.ts';
import { describeObject } from './pontoons.ts';
import { booleanRow, choiceRow, dataRow, labelOf, nameRow, namesRow, numberRow, optionsOf, textRow } from './rows.ts';
import { starter } from './starters.ts';
import { drawnProfile, switchVariant, switchWaterType } from './structure.ts';
import { colourRow, rotationRow, vectorRow } from './vector-rows.ts';
import { walk } from './walk.ts';

const LEVEL_REACH_M = 25;
const MASS_HELP =
  'Its weight without ballast. The density follows; type another after this to let water through, as slats do.';

/** The pointer of the water body or object that a field lies in. */
export const ownerOf = ({ pointer }: Field) => pointer.split('/', 3).join('/');

/** A choice among names that the scene itself supplies. */
function pickRow(field: Field, names: () => string[], unset?: string): HTMLElement {
  field.editor.dependsOn(() => JSON.stringify(names()));
  const options = names().map((name): [string, string] => [name, name]);
  return nameRow(field.as({ isRequired: !unset }), options, unset);
}

function socketRow(field: Field): HTMLElement {
  const sockets = () => Object.keys(describeObject(field.editor.workspace, ownerOf(field))?.sockets ?? {});
  return pickRow(field, sockets, sockets().length > 0 ? 'None' : 'Its shape has none');
}

/** A level may be kilometres up, so its slider is centred on where it is, and again when it leaves the ends. */
function levelRow(field: Field): HTMLElement {
  const middle = 10 * Math.round(Number(field.value) / 10);
  field.editor.dependsOn(() => Math.abs(Number(field.value) - middle) <= LEVEL_REACH_M);
  return numberRow(field.as({ 'x-slider': [middle - LEVEL_REACH_M, middle + LEVEL_REACH_M] }));
}

/** `false` or a size, which is offered in powers of two. */
function bakedRow(field: Field): HTMLElement {
  const { minimum = 1, maximum = 1 } = field.schema.anyOf?.[1] ?? {};
  const sizes = new Set(typeof field.value === 'number' ? [field.value] : []);
  for (let size = minimum; size <= maximum; size *= 2) sizes.add(size);
  field.editor.dependsOn(() => !field.value || sizes.has(field.value as number));
  const description = 'Off works the profile out from its curve. A size bakes it into textures that long.';
  return choiceRow(field.as({ description }), {
    options: [['', 'Off'], ...[...sizes].map((size): [string, string] => [String(size), `${size} texels`])],
    read: () => String(field.value || ''),
    write: (size) => field.set(Number(size) || false),
  });
}

function profileRows(field: Field): HTMLElement[] {
  const choice = choiceRow(field, {
    options: [...optionsOf(field.schema.anyOf?.[0]?.enum ?? []), ['', 'Drawn by hand']],
    read: () => (typeof field.value === 'string' ? field.value : ''),
    write: (name) => field.set(name || starter(drawnProfile(field))),
  });
  const edit = button('Edit the curve…', () => editProfile(field.editor.workspace, ownerOf(field)));
  return [choice, make('div', { className: 'buttons' }, edit)];
}

/** A file with a slash in its name belongs to the one before the slash. */
function mainAssets({ editor }: Field): string[] {
  const names = Object.keys(editor.workspace.scene.assets ?? {});
  return names.filter((name) => !names.some((other) => name.startsWith(`${other}/`)));
}

const assetRow = (field: Field) => pickRow(field, () => mainAssets(field));

function environmentRows(field: Field): HTMLElement[] {
  const panoramas = () => mainAssets(field).filter((name) => name === field.value || /\.hdr$/i.test(name));
  const open = make('div', { className: 'buttons' }, button('Open a panorama…', askForFile));
  return [pickRow(field, panoramas, 'The computed sky'), open];
}

function followRow(field: Field): HTMLElement {
  const { workspace } = field.editor;
  const single = ({ scatter }: { scatter?: unknown }, index: number) =>
    scatter ? [] : workspace.ocean.resolved.idOf('objects', index);
  return pickRow(field, () => (workspace.scene.objects ?? []).flatMap(single), 'Nothing');
}

function animationRow(field: Field): HTMLElement {
  const names = () => field.editor.workspace.ocean.engine.animations(Number(field.parent?.key));
  return pickRow(field, names, names().length > 0 ? 'All that fit together' : 'Its shape has none');
}

/** Which of the scene's numbers a track of keyframes moves. */
function targetRow(field: Field): HTMLElement {
  const numbers = walk(Field.scene(field.editor)).filter(
    ({ field: { schema, pointer }, step }) =>
      !step && schema.type === 'number' && !/^\/(keyframes|time|loop)/.test(pointer),
  );
  const options = new Map(numbers.map(({ field, trail }) => [field.pointer, [...trail, labelOf(field)].join(' › ')]));
  const target = String(field.value);
  if (!options.has(target)) options.set(target, placeInWords(field.editor.workspace.scene, target));
  field.editor.dependsOn(() => options.has(String(field.value)));
  return nameRow(field.as({ description: 'The number that changes.', isRequired: true }), [...options]);
}

const BY_PARAMETER: Record<string, (field: Field) => HTMLElement | HTMLElement[]> = {
  'Camera.follow': followRow,
  'Sky.environment': environmentRows,
  'Object.animation': animationRow,
  'Object.mass': (field) => numberRow(field.as({ description: MASS_HELP })),
  'SeaField.beaufort': (field) => numberRow(field.as({ default: impliedSea().beaufort })),
  'Surf.baked': bakedRow,
  'Surf.profile': profileRows,
  'Water.level': levelRow,
  'Water.type': (field) =>
    choiceRow(field.as({ isRequired: true }), {
      options: optionsOf(field.schema.enum ?? []),
      read: () => String(field.value),
      write: (type) => switchWaterType(field.parent as Field, type),
    }),
  'Water.zone': (field) =>
    pickRow(field, () => (field.editor.workspace.scene.zones ?? []).flatMap(({ id }) => id || []), 'The first'),
  'NumberTrack.target': targetRow,
  'Pontoon.socket': socketRow,
  'MeshShape.asset': assetRow,
  'HeightmapTerrain.asset': assetRow,
};

/** The switch among the variants of a union. */
export function variantRow(union: Field): HTMLElement {
  const tags = union.variants.flatMap((variant) => tagOf(variant) ?? []);
  const { description = '', parameter } = union.schema;
  return choiceRow(union.child(tags[0]?.key ?? 'type').as({ description, parameter, isRequired: true }), {
    options: optionsOf(tags.map(({ value }) => value)),
    read: () => tagOf(union.variant.schema)?.value ?? '',
    write: (value) => switchVariant(union, value),
  });
}

export function controlsFor(field: Field): HTMLElement[] {
  const { schema } = field;
  const special = BY_PARAMETER[schema.parameter ?? ''];
  if (special) return [special(field)].flat();
  if (schema.name === 'Graph') return graphRows(field);
  if (schema.enum) return [nameRow(field, optionsOf(schema.enum), schema.default ? undefined : 'Automatic')];
  if (schema.items?.enum) return [namesRow(field, schema.items.enum)];
  if (schema.minimum !== undefined) return [numberRow(field)];
  if (schema.type === 'boolean') return [booleanRow(field)];
  if (schema.type === 'string') return [textRow(field)];
  if (field.key === 'rotation') return [rotationRow(field)];
  if (schema.minItems === 3 && schema.items?.minimum === 0 && schema.items.maximum === 1) return [colourRow(field)];
  if (schema.minItems) return [vectorRow(field)];
  return schema.type === 'array' ? [dataRow(field)] : [];
}
