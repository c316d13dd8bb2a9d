//! Turns a stage's list of edits into cases, by the schema.

use super::stages::Stage;
use serde_json::{Value, json};
use std::sync::LazyLock;

static SCHEMA: LazyLock<Value> = LazyLock::new(spindrift::scene::schema);

pub struct Case {
    pub pointer: String,
    pub value: Value,
    /// The parameter, like `Sky.haze`, after those of the groups that hold it.
    pub through: Vec<String>,
}

fn properties(definition: &Value) -> impl Iterator<Item = (&String, &Value)> {
    definition["properties"].as_object().into_iter().flatten().filter(|(_, schema)| schema.get("const").is_none())
}

pub fn parameters() -> Vec<String> {
    let definitions = SCHEMA["$defs"].as_object().unwrap().iter().map(|(name, schema)| (name.as_str(), schema));
    let of = |(name, definition)| properties(definition).map(move |(key, _)| format!("{name}.{key}"));
    definitions.chain([("Scene", &*SCHEMA)]).flat_map(of).collect()
}

/// `names` has spaces between, and each is a parameter or a whole definition.
pub fn is_among(parameter: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == parameter || parameter.split('.').next() == Some(name))
}

/// The definition that describes this value: of a union, the variant that it holds.
fn definition(schema: &'static Value, value: &Value) -> (&'static str, &'static Value) {
    if let Some(reference) = schema["$ref"].as_str() {
        let name = reference.trim_start_matches("#/$defs/");
        let target = &SCHEMA["$defs"][name];
        return if target.get("oneOf").is_some() { definition(target, value) } else { (name, target) };
    }
    let choices = schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten();
    let variants: Vec<_> =
        choices.filter(|choice| choice.get("$ref").is_some()).map(|it| definition(it, value)).collect();
    let is_held = |variant: &Value| {
        variant["properties"].as_object().unwrap().iter().any(|(key, tag)| tag.get("const") == Some(&value[key]))
    };
    variants.iter().find(|(_, variant)| is_held(variant)).or(variants.first()).copied().unwrap_or(("Scene", schema))
}

/// The schema of a place in a scene, and the parameters on the way there.
fn locate(scene: &Value, pointer: &str) -> (&'static Value, Vec<String>) {
    let (mut schema, mut value, mut through): (&'static Value, _, _) = (&SCHEMA, scene, Vec::new());
    for key in pointer.split('/').skip(1) {
        if let Ok(index) = key.parse::<usize>() {
            (schema, value) = (&schema["items"], &value[index]);
        } else if schema["additionalProperties"].is_object() {
            (schema, value) = (&schema["additionalProperties"], &value[key]);
        } else {
            let (name, group) = definition(schema, value);
            through.push(format!("{name}.{key}"));
            (schema, value) = (&group["properties"][key], &value[key]);
        }
        assert!(!schema.is_null(), "{pointer} is not in the schema");
    }
    (schema, through)
}

/// A value well away from `now`, such as a hand would drag a slider to. `None` for groups, lists and text.
fn another(schema: &Value, now: &Value) -> Option<Value> {
    if let Some(names) = schema["enum"].as_array() {
        return names.iter().rev().find(|name| *name != now).cloned();
    }
    if let Some(count) = schema["minItems"].as_u64() {
        return (0..count as usize).map(|index| another(&schema["items"], &now[index])).collect();
    }
    if schema["type"] == "boolean" {
        return Some(json!(!now.as_bool().unwrap_or(true)));
    }
    let end = |index: usize, limit: &str| schema["x-slider"][index].as_f64().or(schema[limit].as_f64());
    let (low, high) = (end(0, "minimum")?, end(1, "maximum")?);
    let now = now.as_f64().unwrap_or(low.max(0.0));
    // A place may be anywhere, and so has no slider.
    let share = if now < low.midpoint(high) { 0.7 } else { 0.3 };
    let value =
        if high - low > 1e6 && schema.get("x-slider").is_none() { now + 1.5 } else { low + share * (high - low) };
    Some(if schema["type"] == "integer" { json!(value.round() as i64) } else { json!(value) })
}

/// An edit whose value is null gets `another`. One that ends in `/*` stands for every single value in that group,
/// but for those named in its value and those that have an edit of their own.
pub fn cases(Stage { scene, edits, .. }: &Stage) -> Vec<Case> {
    let case = |pointer: String, given: &Value| {
        let (schema, through) = locate(scene, &pointer);
        let now = scene.pointer(&pointer).unwrap_or(&schema["default"]);
        let value = if given.is_null() { another(schema, now)? } else { given.clone() };
        Some(Case { pointer, value, through })
    };
    let mut cases = Vec::new();
    for (pointer, given) in edits.as_object().unwrap() {
        let Some(group) = pointer.strip_suffix("/*") else {
            cases.push(case(pointer.clone(), given).unwrap_or_else(|| panic!("{pointer} needs a value")));
            continue;
        };
        let (_, schema) = definition(locate(scene, group).0, scene.pointer(group).unwrap_or(&Value::Null));
        let left_out: Vec<&str> = given.as_str().unwrap_or_default().split(' ').collect();
        let keys = properties(schema).map(|(key, _)| key).filter(|key| !left_out.contains(&key.as_str()));
        let pointers = keys.map(|key| format!("{group}/{key}")).filter(|pointer| edits.get(pointer).is_none());
        cases.extend(pointers.filter_map(|pointer| case(pointer, &Value::Null)));
    }
    cases
}
