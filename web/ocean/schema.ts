// The scene's JSON Schema. It is large, so only code that loads on first use may import this.
import sceneSchema from '../generated/scene.schema.json';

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

export const root: Schema = { ...(sceneSchema as unknown as Schema), name: 'Scene' };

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
