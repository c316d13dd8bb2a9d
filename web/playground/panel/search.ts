// Finds parameters by name, place and help.
import { button, make } from '../shell/dom.ts';
import type { Page } from './editor.ts';
import { Field, tagOf } from './field.ts';
import { helpOf, labelOf, row } from './rows.ts';
import { isOtherName } from './synonyms.ts';
import { elementsFor } from './tree.ts';
import { type Hit, walk } from './walk.ts';

const MAX_RESULTS = 30;
/** So that the same parameter of many objects does not crowd out the rest. A thing's name in the query picks it. */
const MAX_OF_A_KIND = 4;

/** Zero unless every word is found. A word counts most in the name, then as another name, in the place, and in the help. */
function scoreOf({ field, trail, step }: Hit, words: string[]): number {
  const name = labelOf(field).toLowerCase();
  const kind = tagOf(field.parent?.schema ?? {})?.value ?? '';
  const choices = field.schema.enum ?? field.variants.map((variant) => tagOf(variant)?.value);
  const texts = [`${helpOf(field)} ${choices}`, `${trail.join(' ')} ${kind}`, `${name} ${field.key}`].map((text) =>
    text.toLowerCase(),
  );
  const scores = words.map((word) => {
    const score = 1 + texts.findLastIndex((text) => text.includes(word));
    return score < texts.length && isOtherName(field.pointer, word) ? texts.length - 0.25 : score;
  });
  if (scores.includes(0)) return 0;
  return scores.reduce((sum, score) => sum + score) + Number(name === words.join(' ')) - (step ? 1.25 : 0) + 1;
}

function find(scene: Field, words: string[]): Hit[] {
  const ranked = walk(scene, words)
    .map((hit) => ({ hit, score: scoreOf(hit, words) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // A field shows once, and a parameter that needs a step only if it is not yet among the results.
  const pointers = new Set<string>();
  const counts = new Map<string | undefined, number>();
  return ranked.flatMap(({ hit }) => {
    const { pointer, schema } = hit.field;
    const count = counts.get(schema.parameter) ?? 0;
    if (pointers.has(pointer) || count >= (hit.step ? 1 : MAX_OF_A_KIND)) return [];
    pointers.add(pointer);
    counts.set(schema.parameter, count + 1);
    return hit;
  });
}

function elementsOf({ field, step }: Hit): HTMLElement[] {
  if (step) return [row(field.as({ isRequired: true }), [button(step.label, step.take)], 'pending')];
  return elementsFor(field);
}

export const results =
  (query: string): Page =>
  (body, editor) => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const say = (text: string) => body.append(make('p', { className: 'note hint', role: 'status' }, text));
    if (words.length === 0) return say('Try "foam", "colour", "mooring" or the name of an object.');
    const hits = () => find(Field.scene(editor), words);
    editor.dependsOn(() => JSON.stringify(hits().map(({ field, trail, step }) => [field.pointer, trail, step?.label])));
    const found = hits();
    const places = new Map<string, Hit[]>();
    for (const hit of found.slice(0, MAX_RESULTS)) {
      const place = hit.trail.join(' › ') || 'Settings';
      places.set(place, [...(places.get(place) ?? []), hit]);
    }
    for (const [place, inPlace] of places) body.append(make('h2', {}, place), ...inPlace.flatMap(elementsOf));
    if (found.length === 0) say(`No setting matches "${query}".`);
    if (found.length > MAX_RESULTS) say(`And ${found.length - MAX_RESULTS} more. Add a word to narrow it down.`);
  };
