// Finds parameters by name, place and help, also those that the scene has no use for yet.
import { button, make } from '../shell/dom.ts';
import { toLabel } from '../words.ts';
import { drawnProfile } from './controls.ts';
import type { Page } from './editor.ts';
import { Field, tagOf } from './field.ts';
import { helpOf, labelOf, row, valueLabel } from './rows.ts';
import { starter } from './starters.ts';
import { adding, appending, isGroup, isList, isOptional, type Step, standingOf, switchVariant, titleOf } from './structure.ts';
import { elementsFor } from './tree.ts';

const MOST_RESULTS = 30;
/** Of a longer list, only these first items are searched, and those that are selected or that the query names. */
const SEARCHED_ITEMS = 12;

interface Hit {
  field: Field;
  trail: string[];
  /** The first thing that stands between the scene and this field's having an effect. */
  step: Step | undefined;
}

function* itemHits(list: Field, trail: string[], step: Step | undefined, words: string[]): Generator<Hit> {
  const { selection } = list.editor.workspace;
  const isSelected = ({ pointer }: Field) => `${selection}/`.startsWith(`${pointer}/`);
  const isNamed = ({ value }: Field) => words.some((word) => (value as { id?: string }).id?.toLowerCase() === word);
  const all = list.items;
  const items = new Set([...all.filter(isSelected), ...all.filter(isNamed), ...all.slice(0, SEARCHED_ITEMS)]);
  const above = list.parent?.pointer ? trail : [];
  for (const item of items) yield* hitsIn(item, [...above, titleOf(item)], step, words);
  if (items.size === 0) yield* hitsIn(list.child(0), trail, step ?? appending(list), words);
}

/** Every parameter inside a group. */
function* hitsIn(whole: Field, trail: string[], before: Step | undefined, words: string[]): Generator<Hit> {
  const step = before ?? (isOptional(whole) && !whole.isSet ? adding(whole) : undefined);
  const held = whole.variant;
  const others = whole.variants.filter(({ name }) => name !== held.schema.name).map((schema) => whole.as(schema));
  for (const group of [held, ...others]) {
    const kind = tagOf(group.schema)?.value ?? '';
    const switching = { label: `Switch to: ${valueLabel(kind)}`, take: () => switchVariant(whole, kind) };
    for (const key of group.keys) {
      const standing = standingOf(group, key);
      if (!standing || key === 'assets') continue;
      const field = group.child(key);
      const next = step ?? (group === held ? undefined : switching) ?? (standing === true ? undefined : standing);
      const inside = [...trail, labelOf(field)];
      if (!['/water', '/objects'].includes(field.pointer)) yield { field, trail, step: next };
      if (field.schema.items?.$ref) yield* itemHits(field, inside, next, words);
      else if (isGroup(field) && !isList(field)) yield* hitsIn(field, inside, next, words);
      else if (field.schema.name === 'Graph') {
        const names = field.child('parameters').items.map((item) => toLabel(String(item.child('name').value)));
        if (names.length > 0) yield { field: field.as({ title: names.join(', ') }), trail, step: next };
      } else if (key === 'profile' && typeof field.value !== 'object') {
        const drawn = drawnProfile(field);
        const drawing = { label: 'Switch to: Drawn by hand', take: () => field.set(starter(drawn)) };
        yield { field: drawn.child('points'), trail: inside, step: next ?? drawing };
      }
    }
  }
}

/** Zero unless every word is found. A word in the name counts for more than one in the place or the help. */
function scoreOf({ field, trail, step }: Hit, words: string[]): number {
  const name = labelOf(field).toLowerCase();
  const choices = field.schema.enum ?? field.variants.map((variant) => tagOf(variant)?.value);
  const texts = [`${helpOf(field)} ${choices}`, trail.join(' '), `${name} ${field.key}`].map((text) => text.toLowerCase());
  const scores = words.map((word) => 1 + texts.findLastIndex((text) => text.includes(word)));
  if (scores.includes(0)) return 0;
  return scores.reduce((sum, score) => sum + score) + Number(name === words.join(' ')) - (step ? 1.25 : 0) + 1;
}

function find(scene: Field, words: string[]): Hit[] {
  const ranked = [...hitsIn(scene, [], undefined, words)]
    .map((hit) => ({ hit, score: scoreOf(hit, words) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // A field shows once, and a parameter that needs a step only if it is not yet among the results.
  const seen = new Set<string | undefined>();
  return ranked.flatMap(({ hit }) => {
    const { pointer, schema } = hit.field;
    if (seen.has(hit.step ? schema.parameter : pointer)) return [];
    seen.add(schema.parameter).add(hit.step ? schema.parameter : pointer);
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
    for (const hit of found.slice(0, MOST_RESULTS)) {
      const place = hit.trail.join(' › ') || 'Settings';
      places.set(place, [...(places.get(place) ?? []), hit]);
    }
    for (const [place, inPlace] of places) body.append(make('h2', {}, place), ...inPlace.flatMap(elementsOf));
    if (found.length === 0) say(`No setting matches "${query}".`);
    if (found.length > MOST_RESULTS) say(`And ${found.length - MOST_RESULTS} more. Add a word to narrow it down.`);
  };
