// Visits every parameter of the scene, also those that it has no use for yet.
import { toLabel } from '../words.ts';
import { type Field, tagOf } from './field.ts';
import { labelOf, valueLabel } from './rows.ts';
import { starter } from './starters.ts';
import {
  adding,
  appending,
  drawnProfile,
  isGroup,
  isList,
  isOptional,
  type Step,
  standingOf,
  switchVariant,
  titleOf,
} from './structure.ts';

/** Of a longer list, only these first items are searched, and those that are selected or that the query names. */
const SEARCHED_ITEMS = 12;

export interface Hit {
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
      const place = group === held ? trail : [...trail, valueLabel(kind)];
      const inside = [...place, labelOf(field)];
      if (!['/water', '/objects'].includes(field.pointer)) yield { field, trail: place, step: next };
      if (field.schema.items?.$ref) yield* itemHits(field, inside, next, words);
      else if (isGroup(field) && !isList(field)) yield* hitsIn(field, inside, next, words);
      else if (field.schema.name === 'Graph') {
        const names = field.child('parameters').items.map((item) => toLabel(String(item.child('name').value)));
        if (names.length > 0) yield { field: field.as({ title: names.join(', ') }), trail: place, step: next };
      } else if (key === 'profile' && typeof field.value !== 'object') {
        const drawn = drawnProfile(field);
        const drawing = { label: 'Switch to: Drawn by hand', take: () => field.set(starter(drawn)) };
        yield { field: drawn.child('points'), trail: inside, step: next ?? drawing };
      }
    }
  }
}

/** `words` are those of a query, which may name items. */
export const walk = (scene: Field, words: string[] = []): Hit[] => [...hitsIn(scene, [], undefined, words)];
