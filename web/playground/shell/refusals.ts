// The engine names a place by its JSON Pointer. The playground names it as the panel does.

import { describeError } from '../../ocean/errors.ts';
import { keysOf } from '../../ocean/pointer.ts';
import { inWords, keyLabel, nameOf, nounOfList, partLabel, partNames, toLabel } from '../words.ts';

type Labels = Record<string, string>;

/** What is in quotes is the user's own text, and a slash inside a word is part of a unit or an address. */
const POINTERS = /("[^"]*"|(?<=^|[\s(])(?:\/[a-z]\w*)(?:\/[^\s/,;:()"]*[^\s/,;:()".])*)/;

/** What an item of a list of things is called. Undefined for a field, and for one number of a vector. */
function thingName(list: string, key: string, item: unknown): string | undefined {
  if (list === 'assets') return key;
  if (!/^\d+$/.test(key)) return undefined;
  if (list === 'parameters') return toLabel((item as { name?: string } | undefined)?.name ?? 'parameter');
  const noun = nounOfList(list);
  return noun && nameOf(item, noun, Number(key));
}

/** `/water/0/path/2/width` becomes "Width (river, point 3)". `labels` replace those of the last key. */
export function placeInWords(scene: object, pointer: string, labels: Labels = {}): string {
  const keys = keysOf(pointer);
  const last = keys.at(-1) ?? '';
  if (Object.hasOwn(labels, last)) return labels[last] as string;
  const steps: string[] = [];
  /** Only what lies inside a thing of a list needs its place told. */
  let firstThing = Infinity;
  let value: unknown = scene;
  for (const [depth, key] of keys.entries()) {
    const [list = '', owner] = [keys[depth - 1], value];
    value = (value as Record<string, unknown> | undefined)?.[key];
    const thing = thingName(list, key, value);
    if (thing) {
      steps.splice(-1, 1, thing);
      firstThing = Math.min(firstThing, steps.length - 1);
    } else if (/^\d+$/.test(key)) {
      const part = partNames(list, Array.isArray(owner) ? owner.length : 3)[Number(key)];
      steps.push(partLabel(steps.pop() ?? '', part ?? `Number ${Number(key) + 1}`));
    } else if (key !== 'value' || keys[depth - 2] !== 'parameters') steps.push(keyLabel(key).toLowerCase());
  }
  const name = steps.pop() ?? '';
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}${firstThing < steps.length ? ` (${steps.join(', ')})` : ''}`;
}

/** A message of the engine's, with every pointer and every field's name as the panel has it. */
export function placesInWords(scene: object, message: string, labels?: Labels): string {
  // A key that is refused is not in the scene, and the cause names the number that it is for.
  const pieces = message.replace(/^\/keyframes\/\S+\/keys\/\d+ does not fit/, 'That key does not fit').split(POINTERS);
  const spelled = (piece: string, index: number) =>
    index % 2 === 1 && piece.startsWith('/') ? placeInWords(scene, piece, labels) : inWords(piece);
  return pieces.map(spelled).join('');
}

export const refusalInWords = (scene: object, error: unknown, labels?: Labels): string =>
  placesInWords(scene, describeError(error), labels);
