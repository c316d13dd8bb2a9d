// What a JSON Pointer names in a scene, with what the schema says about it.

import type { GraphParameter, Scene } from '../../generated/scene.d.ts';
import { keysOf, pointerTo, withValue } from '../../ocean/pointer.ts';
import { resolve, root, type Schema, tagOf } from '../../ocean/schema.ts';
import { keyLabel, toLabel } from '../../ocean/words.ts';
import { mistake } from './part.ts';

type Branch = Record<string, unknown>;

export interface Parameter {
  schema: Schema;
  label: string;
  /** As authored, else the default. Undefined where the engine works it out. */
  value: unknown;
  /** The edit that gives it a value. */
  edit(value: unknown): [pointer: string, value: unknown];
}

/** Of a union, the member that holds this value. A tagged one that names none is the first. */
function memberFor(schema: Schema, value: unknown): Schema {
  const members = (schema.oneOf ?? schema.anyOf)?.map(resolve);
  const held = members?.find((member) => {
    const tag = schema.oneOf && tagOf(member);
    if (tag) return (value as Branch | undefined)?.[tag.key] === tag.value;
    return member.type?.replace('integer', 'number') === (Array.isArray(value) ? 'array' : typeof value);
  });
  return { ...schema, ...(held ?? members?.[0]) };
}

function itemLabel({ minItems }: Schema, list: string, index: number): string {
  if (/colour$/i.test(list)) return `${list}, ${['red', 'green', 'blue'][index]}`;
  return `${list} ${minItems === 3 ? 'xyz'[index] : index + 1}`;
}

export function findParameter(scene: Scene, pointer: string): Parameter {
  const refuse = (why: string) => mistake(`Cannot expose "${pointer}": ${why}`, pointer);
  if (!pointer.startsWith('/')) throw refuse('a JSON Pointer starts with "/", as in "/sky/clouds".');
  const keys = keysOf(pointer);
  const upTo = (depth: number) => pointerTo(...keys.slice(0, depth));

  let [schema, label] = [root, ''];
  let value: unknown = scene;
  let edit: Parameter['edit'] | undefined;
  for (const [depth, key] of keys.entries()) {
    const [parent, holder] = [schema, value as Branch | undefined];
    const { items, properties = {} } = parent;
    const place = depth > 0 ? upTo(depth) : 'the scene';
    if (items) {
      const count = Array.isArray(holder) ? holder.length : 0;
      if (!/^\d+$/.test(key) || Number(key) >= count) {
        throw refuse(`${place} has no item ${key}. It has ${count}, counted from 0.`);
      }
    } else if (!Object.hasOwn(properties, key)) {
      const known = Object.keys(properties).join(', ');
      throw refuse(`${place} has no "${key}".${known && ` It has: ${known}.`}`);
    }

    const own = resolve(items ?? (properties[key] as Schema));
    value = holder?.[key] ?? own.default;
    schema = memberFor(own, value);
    label = items ? itemLabel(parent, label, Number(key)) : (own.title ?? keyLabel(key));
    if (holder?.[key] === undefined && Array.isArray(value)) {
      // A list that the scene leaves to its default has to be written whole.
      const list = value;
      edit ??= (to) => [upTo(depth + 1), withValue(list, keys.slice(depth + 1), to)];
    }
    if (parent.name === 'GraphParameter' && key === 'value') {
      const { name = label, type, slider } = holder as GraphParameter;
      const manner = { ...(slider && { 'x-slider': slider }), ...(type === 'i32' && { type: 'integer' }) };
      [label, schema] = [toLabel(name), { ...schema, ...manner }];
    }
  }

  if (!schema.enum && !['number', 'integer', 'boolean'].includes(schema.type ?? '')) {
    const inside = schema.items ? '0' : Object.keys(schema.properties ?? {}).at(-1);
    throw refuse(
      `it is not a number, a switch or a choice.${inside ? ` Name a part, like "${pointer}/${inside}".` : ''}`,
    );
  }
  return { schema, label, value, edit: edit ?? ((to) => [pointer, to]) };
}
