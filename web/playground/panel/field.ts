// A place in the scene together with what the schema says about it.
import sceneSchema from '../../generated/scene.schema.json';
import type { Editor } from './editor.ts';

/** The part of JSON Schema that the scene's schema uses. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  /** Not JSON Schema: the name under `$defs` that this came from. */
  name?: string;
  type?: string;
  title?: string;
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
  /** Not JSON Schema: the name of the definition and of its property, like `Sky.clouds`. */
  parameter?: string;
  /** Not JSON Schema: `default` holds only while all of this is absent, so an edit inside has to write it out. */
  isImplied?: boolean;
  /** Not JSON Schema: it has no default worth going back to. */
  isRequired?: boolean;
}

const root: Schema = { ...(sceneSchema as unknown as Schema), name: 'Scene' };
const STILL_RIVER: Schema = { default: { system: 'none' }, isImplied: true };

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
  readonly editor: Editor;
  readonly pointer: string;
  readonly schema: Schema;
  readonly parent: Field | undefined;

  private constructor(editor: Editor, pointer: string, schema: Schema, parent?: Field) {
    this.editor = editor;
    this.pointer = pointer;
    this.schema = resolve(schema);
    this.parent = parent;
  }

  /** A field reads the scene as it is at the time, so it stays current through edits. */
  static scene(editor: Editor): Field {
    return new Field(editor, '', root);
  }

  #read(): unknown {
    if (!this.parent) return this.editor.workspace.scene;
    return (this.parent.value as Record<string, unknown> | undefined)?.[this.key];
  }

  /** `undefined` unsets it, or takes it out of its list. */
  set(value: unknown): void {
    const { parent } = this;
    if (parent?.schema.isImplied && !parent.isSet) parent.set({ ...(parent.value as object), [this.key]: value });
    else this.editor.set(this.pointer, value);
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

  get items(): Field[] {
    return this.list.map((_, index) => this.child(index));
  }

  child(key: string | number): Field {
    const { name, items = {}, properties } = this.schema;
    const isRiversWaves = name === 'Water' && key === 'waves' && this.child('type').value === 'river';
    const schema =
      typeof key === 'number'
        ? items
        : { ...properties?.[key], parameter: `${name}.${key}`, ...(isRiversWaves && STILL_RIVER) };
    return new Field(this.editor, `${this.pointer}/${key}`, schema, this);
  }

  /** The same place, with more said about it. */
  as(schema: Schema): Field {
    return new Field(this.editor, this.pointer, { ...this.schema, ...schema }, this.parent);
  }

  get variants(): Schema[] {
    return (this.schema.oneOf ?? []).map(resolve);
  }

  /** This union as the variant that it now holds, which without a tag is the first. */
  get variant(): Field {
    const held = this.variants.find((variant) => {
      const tag = tagOf(variant);
      return tag && (this.value as Record<string, unknown> | undefined)?.[tag.key] === tag.value;
    });
    return this.as(held ?? this.variants[0] ?? {});
  }
}
