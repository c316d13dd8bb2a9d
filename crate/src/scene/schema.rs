//! The scene's JSON Schema.

use super::{Baked, Profile, ProfileKind, ProfilePoints, Scene};
use crate::parameter::describe::{Defs, Describe};
use crate::parameter::{ANY, Rule};
use serde_json::{Value, json};

pub fn schema() -> Value {
    let mut defs = Defs::new();
    Scene::describe(&ANY, &mut defs);
    let mut schema = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Scene" });
    for (key, value) in defs.shift_remove("Scene").iter().filter_map(Value::as_object).flatten() {
        schema[key] = value.clone();
    }
    schema["$defs"] = defs.into();
    schema
}

impl Describe for Baked {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value {
        json!({ "anyOf": [{ "type": "boolean", "const": false }, u32::describe(rule, defs)] })
    }
}

impl Describe for Profile {
    fn describe(rule: &Rule, defs: &mut Defs) -> Value {
        json!({ "anyOf": [ProfileKind::describe(rule, defs), ProfilePoints::describe(rule, defs)] })
    }
}
