// Seeded edits of any part of a scene, drawn from its schema. Some break a rule that spans fields, and are refused.
import { readFileSync } from 'node:fs';
import { archipelago, everything } from './scenes.js';

const SCHEMA = JSON.parse(readFileSync(new URL('../../dist/scene.schema.json', import.meta.url), 'utf8'));
/** Most of the engine hangs on these, so they are chosen more often. */
const FAVOURED = [
  ...['water', 'water', 'water', 'water', 'objects', 'objects', 'objects', 'terrain', 'waves', 'waves', 'shape'],
  ...['live', 'wind', 'disturbances', 'sails', 'mooring'],
];
const TRACKED = ['/gravity', '/sky/sunElevation', '/water/0/level', '/water/0/waves/choppiness', '/objects/0/drag'];

/** Park and Miller's minimal standard generator. */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  between(low, high) {
    this.#state = (this.#state * 48271) % 2147483647;
    return low + ((high - low) * this.#state) / 2147483647;
  }

  chance(share) {
    return this.between(0, 1) < share;
  }

  pick(list) {
    return list[Math.floor(this.between(0, list.length))];
  }
}

const resolve = (schema) =>
  schema.$ref ? { ...SCHEMA.$defs[schema.$ref.split('/').at(-1)], name: schema.$ref.split('/').at(-1) } : schema;
const tagOf = ({ properties }) => Object.keys(properties).find((key) => properties[key].const);
const isAt = (pointer, key) => pointer.endsWith(`/${key}`);

/** What a thing needs before a scene will take it, by its name in the schema. */
function essentials(name, dice) {
  const [x, z] = [dice.between(-150, 0), dice.between(-50, 50)];
  const corners = [0, 1, 2, 3].map((at) => [x + 30 * Math.cos(1.6 * at), z + 30 * Math.sin(1.6 * at)]);
  const path = [0, 1, 2].map((at) => ({ position: [x - 25 * at, 3 - at, z + 4 * (at % 2)] }));
  const { graph } = archipelago().terrain;
  const known = {
    Water: { type: dice.pick(['ocean', 'lake', 'river']), outline: corners, path },
    Object: { position: [x, 2, z] },
    HullShape: { points: [[0, 1, 0], ...corners.map(([east, south]) => [(east - x) / 30, 0, (south - z) / 30])] },
    CompoundShape: { parts: [{}, { position: [0, 1, 0] }] },
    GridTerrain: everything().terrain,
    GraphTerrain: { graph },
    CustomWaves: { graph },
    Scatter: { area: [x, z, x + 60, z + 60] },
    Zone: { area: [x - 80, z - 80, x + 80, z + 80] },
    NumberTrack: { target: dice.pick(TRACKED), keys: [0, 2].map((time) => ({ time, value: dice.between(0.2, 3) })) },
  };
  return known[name];
}

function randomNumber({ type, minimum, maximum, 'x-slider': slider }, dice) {
  const [low, high] = slider ?? [Math.max(minimum, -50), Math.min(maximum, Math.max(minimum, 0) + 50)];
  const number = dice.chance(0.25) ? dice.pick([minimum, maximum]) : dice.between(low, high);
  return type === 'integer' ? Math.round(number) : number;
}

function randomValue(given, dice) {
  const schema = resolve(given);
  const forms = schema.oneOf ?? schema.anyOf;
  if (forms) return randomValue(dice.pick(forms), dice);
  if ('const' in schema) return schema.const;
  if (schema.enum) return dice.pick(schema.enum);
  if (schema.type === 'boolean') return dice.chance(0.5);
  if (schema.type === 'string') return `name-${Math.round(dice.between(0, 99))}`;
  if (schema.type === 'array') {
    return Array.from({ length: schema.minItems ?? dice.between(0, 5) }, () => randomValue(schema.items, dice));
  }
  if (schema.type !== 'object') return randomNumber(schema, dice);
  const fields = Object.entries(schema.properties ?? {}).filter(([, field]) => field.const || dice.chance(0.1));
  const drawn = fields.map(([key, field]) => [key, randomValue(field, dice)]);
  return { ...Object.fromEntries(drawn), ...essentials(schema.name, dice) };
}

/** Walks down from `pointer`, and gives the arguments of `ocean.set`. */
function editWithin(given, value, pointer, dice) {
  const schema = resolve(given);
  const here = () => [pointer, value !== undefined && dice.chance(0.2) ? undefined : randomValue(schema, dice)];
  const into = (key, inner) => editWithin(inner, value?.[key], `${pointer}/${key}`, dice);
  if (schema.oneOf) {
    const variants = schema.oneOf.map(resolve);
    const tag = tagOf(variants[0]);
    if (value === undefined ? isAt(pointer, 'terrain') : dice.chance(0.15)) return here();
    // The tag alone, which keeps the fields of the other systems.
    if (tag === 'system' && dice.chance(0.15)) return [`${pointer}/${tag}`, dice.pick(variants).properties[tag].const];
    const held = variants.find(({ properties }) => properties[tag].const === value?.[tag]) ?? variants[0];
    return editWithin(held, value, pointer, dice);
  }
  if (schema.items) {
    if (!schema.items.$ref && (!value?.length || dice.chance(0.5))) return here();
    if (!schema.minItems && (!value?.length || dice.chance(0.15)))
      return [`${pointer}/-`, randomValue(schema.items, dice)];
    const index = dice.pick([...value.keys()]);
    return !schema.minItems && dice.chance(0.1) ? [`${pointer}/${index}`, undefined] : into(index, schema.items);
  }
  if (schema.properties && (pointer === '' || dice.chance(0.92))) {
    const keys = Object.keys(schema.properties).filter((key) => !schema.properties[key].const && key !== 'assets');
    const key = dice.pick([...keys, ...FAVOURED.filter((favoured) => keys.includes(favoured))]);
    return into(key, schema.properties[key]);
  }
  const named = typeof schema.additionalProperties === 'object' ? Object.keys(value ?? {}) : [];
  return named.length > 0 ? into(dice.pick(named), schema.additionalProperties) : here();
}

export const randomEdit = (scene, dice) => editWithin(SCHEMA, scene, '', dice);
