// A place in the scene together with what the schema says about it.
import sceneSchema from '../../generated/scene.schema.json';

/** The part of JSON Schema that the scene's schema uses. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  /** Not JSON Schema: the name under `$defs` that this came from. */
  name?: string;
  type?: string;
  description?: string;
  default?: unknown;
  const?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  patternProperties?: object;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  oneOf?: Schema[];
  anyOf?: Schema[];
  'x-unit'?: string;
  'x-slider'?: number[];
}

const root = sceneSchema as unknown as Schema;

export function resolve(schema: Schema): Schema {
  const { $ref, ...own } = schema;
  if (!$ref) return schema;
  const name = $ref.replace('#/$defs/', '');
  return { ...root.$defs?.[name], ...own, name };
}

/** The property that tells a union's variants apart, and this variant's value of it. */
export function tagOf(variant: Schema): { key: string; value: string } | undefined {
  const [key, schema] = Object.entries(variant.properties ?? {}).find(([, property]) => property.const) ?? [];
  return key && schema?.const ? { key, value: schema.const } : undefined;
}

export class Field {
  readonly pointer: string;
  readonly schema: Schema;
  readonly #read: () => unknown;

  private constructor(pointer: string, schema: Schema, read: () => unknown) {
    this.pointer = pointer;
    this.schema = resolve(schema);
    this.#read = read;
  }

  /** `read` gives the scene as it is at the time, so a field stays current through edits. */
  static scene(read: () => unknown): Field {
    return new Field('', root, read);
  }

  get key(): string {
    return this.pointer.slice(this.pointer.lastIndexOf('/') + 1);
  }

  get isSet(): boolean {
    return this.#read() !== undefined && this.#read() !== null;
  }

  /** As authored, else the default. Undefined where the engine works it out. */
  get value(): unknown {
    return this.#read() ?? this.schema.default;
  }

  get keys(): string[] {
    return Object.keys(this.schema.properties ?? {});
  }

  get list(): unknown[] {
    return Array.isArray(this.value) ? this.value : [];
  }

  child(key: string | number): Field {
    const schema = (typeof key === 'number' ? this.schema.items : this.schema.properties?.[key]) ?? {};
    return new Field(`${this.pointer}/${key}`, schema, () => (this.value as Record<string, unknown>)?.[key]);
  }

  /** The same place, described by another schema. */
  as(schema: Schema): Field {
    return new Field(this.pointer, schema, this.#read);
  }

  get variants(): Schema[] {
    return (this.schema.oneOf ?? []).map(resolve);
  }

  /** This union as the variant that it now holds, which without a tag is the first. */
  get variant(): Field {
    const held = this.variants.find((variant) => {
      const tag = tagOf(variant);
      return tag && this.child(tag.key).value === tag.value;
    });
    return this.as(held ?? this.variants[0] ?? this.schema);
  }
}
