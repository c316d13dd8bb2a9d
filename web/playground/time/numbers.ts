// The numbers of a scene that can be keyed, named in plain words.
import { impliedSea } from '../../generated/spindrift.js';
import type { Editor } from '../panel/editor.ts';
import { Field } from '../panel/field.ts';
import { isOptional, keysInUse, titleOf } from '../panel/structure.ts';
import { isOtherName } from '../panel/synonyms.ts';
import { inWords, keyLabel } from '../words.ts';
import type { Workspace } from '../workspace.ts';

export interface Keyable {
  pointer: string;
  label: string;
  help: string;
  unit: string;
  value: number;
}

const MAX_FOUND = 8;
/** Longer lists are data, such as a terrain's heights. */
const MAX_ITEMS = 64;
const UNKEYED =
  /^\/(version|time|loop|keyframes|assets|gauges|camera\/(position|target))$|^\/water\/\d+\/flow$|\/(nodes|reading)$/;
/** Keys that would only lengthen a name. */
const SILENT = ['water', 'objects', 'waves', 'sea', 'graph', 'parameters', 'value'];

function partName(vector: Field, index: number): string {
  const isColor = /color|absorption|scattering|^\/ground/i.test(vector.pointer);
  const isPlace = vector.schema.items?.['x-unit']?.startsWith('m') && vector.list.length === 2;
  const names = isColor ? ['red', 'green', 'blue'] : isPlace ? ['x', 'z'] : ['x', 'y', 'z', 'w'];
  return isPlace || vector.list.length > 2 ? (names[index] ?? '') : String(index + 1);
}

function* walk(place: Field, names: string[], help: string): Generator<Keyable> {
  if (UNKEYED.test(place.pointer)) return;
  const field = place.schema.oneOf ? place.variant : place;
  const { schema, value, pointer } = field;
  const about = inWords(schema.description ?? help);
  if (typeof value === 'number' || schema.type === 'number' || schema.type === 'integer') {
    // Where the engine works a number out, its key starts from the low end of the slider.
    const low =
      field.key === 'beaufort' ? impliedSea().beaufort : (schema['x-slider']?.[0] ?? Math.max(schema.minimum ?? 0, 0));
    const start = typeof value === 'number' ? value : low;
    if (!schema.anyOf || pointer.endsWith('/value')) {
      yield { pointer, label: names.join(' › '), help: about, unit: schema['x-unit'] ?? '', value: start };
    }
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.length > MAX_ITEMS ? [] : value.entries()) {
      const isAlone = value.length === 1 && field.key === 'sea';
      const own = typeof item === 'number' ? partName(field, index) : item?.name;
      const name = own || titleOf(field.child(index));
      yield* walk(field.child(index), isAlone ? names : [...names, name], about);
    }
  } else if (field.isSet || !isOptional(field)) {
    for (const key of keysInUse(field)) {
      yield* walk(field.child(key), SILENT.includes(key) ? names : [...names, keyLabel(key)], about);
    }
  }
}

/** Fields that are only read need nothing of an editor but its workspace. */
export const numbersOf = (workspace: Workspace): Keyable[] => [...walk(Field.scene({ workspace } as Editor), [], '')];

/** Those that have every word: first by another name for them, then by their own, then by their help. */
export function findNumbers(numbers: Keyable[], search: string): Keyable[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const rank = ({ pointer, label, help }: Keyable) => {
    const isIn = (text: string) => (word: string) => text.toLowerCase().includes(word) || isOtherName(pointer, word);
    if (words.every(isIn(label))) return words.some((word) => isOtherName(pointer, word)) ? 0 : 1;
    return words.every(isIn(`${label} ${help}`)) ? 2 : -1;
  };
  const found = words.length === 0 ? [] : numbers.filter((number) => rank(number) >= 0);
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_FOUND);
}
