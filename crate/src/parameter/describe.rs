//! Turns the declared parameters into a JSON Schema (draft 2020-12).

use super::{ANY, Field, Named, Rule, json_name, plain};
use serde_json::{Map, Value, json};

pub type Defs = Map<String, Value>;

pub trait Describe: Field {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value;
}

pub fn property<T: Describe>(field: &str, help: &str, default: &T, rule: &Rule, defs: &mut Defs) -> (String, Value) {
    let mut schema = T::describe(rule, defs);
    schema["description"] = help.trim().into();
    if let Some(default) = default.as_default() {
        schema["default"] = default;
    }
    (json_name(field).collect(), schema)
}

fn define(name: &str, schema: Value, defs: &mut Defs) -> Value {
    defs.insert(name.into(), schema);
    json!({ "$ref": format!("#/$defs/{name}") })
}

pub fn object(name: &str, about: &str, properties: Vec<(String, Value)>, defs: &mut Defs) -> Value {
    let properties = Map::from_iter(properties);
    let schema = json!({ "type": "object", "description": about.trim(), "properties": properties, "additionalProperties": false });
    define(name, schema, defs)
}

pub fn union(
    name: &str,
    about: &str,
    tag: &str,
    variants: Vec<(&str, Value)>,
    kept: &[&[&str]],
    defs: &mut Defs,
) -> Value {
    let kept: Vec<String> = kept.concat().iter().map(|field| json_name(field).collect()).collect();
    for (index, (text, reference)) in variants.iter().enumerate() {
        let variant = &mut defs[reference["$ref"].as_str().unwrap_or_default().trim_start_matches("#/$defs/")];
        let mut properties = Map::from_iter([(tag.to_string(), json!({ "const": text }))]);
        properties.extend(variant["properties"].as_object().cloned().unwrap_or_default());
        variant["properties"] = properties.into();
        if index > 0 {
            variant["required"] = json!([tag]);
        }
        if !kept.is_empty() {
            variant["patternProperties"] = json!({ format!("^({})$", kept.join("|")): {} });
        }
    }
    let references: Vec<Value> = variants.into_iter().map(|(_, reference)| reference).collect();
    define(name, json!({ "description": about.trim(), "oneOf": references }), defs)
}

fn number(kind: &str, rule: &Rule) -> Value {
    let mut schema = json!({ "type": kind, "minimum": plain(rule.range[0]), "maximum": plain(rule.range[1]) });
    if !rule.unit.is_empty() {
        schema["x-unit"] = rule.unit.into();
    }
    if let Some(slider) = rule.slider {
        schema["x-slider"] = json!(slider.map(plain));
    }
    schema
}

macro_rules! describe_scalar {
    ($( $type:ty: |$rule:pat_param| $schema:expr; )+) => {$(
        impl Describe for $type {
            fn describe($rule: &Rule, _: &mut Defs) -> Value {
                $schema
            }
        }
    )+};
}

describe_scalar! {
    f64: |rule| number("number", rule);
    u32: |rule| number("integer", rule);
    bool: |_| json!({ "type": "boolean" });
    String: |_| json!({ "type": "string" });
}

impl<T: Describe> Describe for Option<T> {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value {
        T::describe(rule, defs)
    }
}

impl<const N: usize> Describe for [f64; N] {
    fn describe(rule: &Rule, _: &mut Defs) -> Value {
        json!({ "type": "array", "items": number("number", rule), "minItems": N, "maxItems": N })
    }
}

impl<T: Describe> Describe for Vec<T> {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value {
        let mut schema = json!({ "type": "array", "items": T::describe(rule, defs) });
        if rule.max_items != ANY.max_items {
            schema["maxItems"] = rule.max_items.into();
        }
        schema
    }
}

impl<T: Describe> Describe for Named<T> {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value {
        json!({ "type": "object", "additionalProperties": T::describe(rule, defs) })
    }
}
