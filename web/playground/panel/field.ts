// A place in the scene together with what the schema says about it.
import { resolve, root, type Schema, tagOf } from '../../ocean/schema.ts';
import { withKeyed } from '../time/keyed.ts';
import type { Editor } from './editor.ts';

export { resolve, type Schema, tagOf };

const STILL_RIVER: Schema = { default: { system: 'none' }, isImplied: true };

/** Of what may be one thing or a list of them, the form that it has. */
function formOf(schema: Schema | undefined, value: unknown): Schema | undefined {
  const { anyOf: [one, list] = [], ...rest } = schema ?? {};
  return one?.$ref && list?.items?.$ref === one.$ref ? { ...rest, ...(Array.isArray(value) ? list : one) } : schema;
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

  /** What a control shows: the same, but as keyframes have it at this time. */
  get now(): unknown {
    return withKeyed(this.editor.workspace, this.pointer, this.value);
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
        : {
            ...formOf(properties?.[key], (this.value as Record<string, unknown> | undefined)?.[key]),
            parameter: `${name}.${key}`,
            ...(isRiversWaves && STILL_RIVER),
          };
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
