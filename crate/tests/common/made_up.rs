//! Makes up scenes from the schema and graphs from the catalogue, so that a new field or node is tried by itself.

use serde_json::{Map, Value, json};
use spindrift::graph::{Role, catalogue};
use spindrift::scene::{Document, schema};
use spindrift::sea::random::uniform;
use std::sync::LazyLock;

static SCHEMA: LazyLock<Value> = LazyLock::new(schema);
static CATALOGUE: LazyLock<Value> = LazyLock::new(catalogue);
const FLOATS: [&str; 4] = ["f32", "vec2", "vec3", "vec4"];
const NAMES: [&str; 8] = ["", "a", "a.0", "sea", "Nazaré 🌊", "a/b~\"\\", "fn", "node_1_d"];
/// A wave field is given in one of these ways.
const SEA_FORMS: [&str; 4] =
    ["beaufort", "height period", "windSpeed fetch", "frequencies densities directions spreads"];

/// The choices to make, one a byte. A fuzzer can steer them; when they run out, each is the first.
pub struct Dice(std::vec::IntoIter<u8>);

impl Dice {
    pub fn of(bytes: Vec<u8>) -> Self {
        Self(bytes.into_iter())
    }

    pub fn seeded(seed: u64) -> Self {
        Self::of((0..8192).map(|index| (256.0 * uniform(&[seed, index])) as u8).collect())
    }

    fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) % count
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Half the time an everyday value, and otherwise one at an end of the range or next to zero.
    fn number(&mut self, schema: &Value) -> Value {
        let [least, most] = ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
        let [low, high] = [(0, least.max(-60.0)), (1, most.min(60.0))]
            .map(|(end, otherwise)| schema["x-slider"][end].as_f64().unwrap_or(otherwise));
        let usual = low + (high - low) * self.below(256) as f64 / 255.0;
        let number = *self.pick(&[usual, usual, usual, usual, usual, least, most, 0.0, 1e-300, -1e-7]);
        let number = number.clamp(least, most);
        if schema["type"] == "integer" { json!(number as u64) } else { json!(number) }
    }

    /// The lists of one object have one `length` and rise, as most rules want.
    fn value(&mut self, schema: &Value, length: usize, role: Role) -> Value {
        if let Some(name) = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix("#/$defs/")) {
            let role = if name == "CustomWaves" { Role::Waves } else { role };
            return if name == "Graph" { self.graph(role) } else { self.value(&SCHEMA["$defs"][name], length, role) };
        }
        if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
            let choice = self.pick(choices);
            return self.value(choice, length, role);
        }
        match schema["type"].as_str().unwrap_or_default() {
            _ if schema.get("const").is_some() => schema["const"].clone(),
            "string" => schema["enum"].as_array().map_or(json!(self.pick(&NAMES)), |names| self.pick(names).clone()),
            "boolean" => json!(self.below(2) == 1),
            "array" if schema["minItems"].is_u64() => {
                (0..schema["minItems"].as_u64().unwrap()).map(|_| self.number(&schema["items"])).collect()
            }
            "array" => {
                let mut items: Vec<_> = (0..length).map(|_| self.value(&schema["items"], 4, role)).collect();
                let rank = |item: &Value| item.as_f64().or(item["time"].as_f64()).unwrap_or(0.0);
                items.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
                items.into()
            }
            "object" => self.object(schema, role),
            _ => self.number(schema),
        }
    }

    fn object(&mut self, schema: &Value, role: Role) -> Value {
        let (length, form, mut object) = (1 + self.below(4), self.pick(&SEA_FORMS), Map::new());
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            let is_in = |form: &&str| form.split(' ').any(|name| name == key);
            let is_other_form =
                schema["properties"]["beaufort"].is_object() && SEA_FORMS.iter().any(is_in) && !is_in(form);
            let is_needed = field.get("const").is_some() || ["water", "outline", "path", "position"].contains(&&**key);
            if !is_other_form && (is_needed || self.below(2) == 1) {
                object.insert(key.clone(), self.value(field, length, role));
            }
        }
        object.into()
    }

    /// What a rule that spans several fields blames is taken out, until the scene is accepted.
    pub fn scene(&mut self) -> Document {
        let mut json = self.object(&SCHEMA, Role::Terrain);
        let mut places = Vec::new();
        find_numbers(&json, "", &mut places);
        let tracks = json.pointer_mut("/keyframes/numbers").and_then(Value::as_array_mut);
        for track in tracks.into_iter().flatten() {
            track["target"] = json!(self.pick(&places));
        }
        loop {
            match Document::from_json(json.clone()) {
                Ok(document) => return document,
                Err(refusal) => remove_nearest(&mut json, refusal.path.as_deref().expect("a refusal has a path")),
            }
        }
    }

    /// Nodes of any kind that the role allows, wired by type. Every one reaches the output, and half lie in a subgraph.
    pub fn graph(&mut self, role: Role) -> Value {
        let parameters = json!([{ "name": "gain", "type": "vec3", "value": self.literal("vec3") }]);
        let mut inner = self.nodes(role, "sum");
        inner.rotate_left(1);
        let mut nodes = self.nodes(role, "height");
        nodes[0] = json!({ "id": "total 0", "type": "subgraph", "subgraph": "inner" });
        let subgraphs = json!({ "inner": { "parameters": parameters, "nodes": inner } });
        json!({ "parameters": parameters, "nodes": nodes, "subgraphs": subgraphs })
    }

    fn literal(&mut self, r#type: &str) -> Value {
        let range = json!({ "minimum": -1e18, "maximum": 1e18, "x-slider": [-2, 2] });
        match FLOATS.iter().position(|float| *float == r#type) {
            Some(0) => self.number(&range),
            Some(last) => (0..=last).map(|_| self.number(&range)).collect(),
            None if r#type == "bool" => json!(self.below(2) == 1),
            None if r#type == "i32" => json!(self.pick(&[3, 0, 1, -1, i32::MAX, i32::MIN])),
            None => (0..self.below(7)).map(|_| self.number(&range)).collect(),
        }
    }

    fn nodes(&mut self, role: Role, output: &str) -> Vec<Value> {
        let computes = |kind: &&Value| {
            let has_outputs = kind["outputs"][0].is_object() && kind["type"] != "parameter";
            has_outputs && kind["roles"].as_array().unwrap().contains(&role.name().into())
        };
        let kinds: Vec<&Value> = CATALOGUE.as_array().unwrap().iter().filter(computes).collect();
        let mut nodes = vec![
            json!({ "id": "total 0", "type": "pi" }),
            json!({ "id": "gain", "type": "parameter", "parameter": "gain" }),
            json!({ "id": "start", "type": if role == Role::Kernel { "threadId" } else { "position" } }),
        ];
        let start_type = if role == Role::Kernel { "i32" } else { "vec3" };
        let mut wires = vec![("vec3", json!({ "from": "gain" })), (start_type, json!({ "from": "start" }))];
        let count = self.below(8);
        for index in 0..count {
            let (id, kind) = (index.to_string(), *self.pick(&kinds));
            let ports = kind["inputs"].as_array().unwrap();
            let is_vector = ports.iter().any(|port| port["type"] == "vector");
            let shared = *self.pick(if is_vector { &FLOATS[1..] } else { &FLOATS });
            let mut node = json!({ "id": id, "type": kind["type"], "name": self.pick(&NAMES), "inputs": {} });
            for port in ports {
                let r#type =
                    port["type"].as_str().filter(|name| !["number", "vector"].contains(name)).unwrap_or(shared);
                let mut choices = vec![self.literal(r#type)];
                choices.extend(wires.iter().filter(|(given, _)| *given == r#type).map(|(_, wire)| wire.clone()));
                node["inputs"][port["name"].as_str().unwrap()] = self.pick(&choices).clone();
            }
            nodes.push(node);
            for (at, port) in kind["outputs"].as_array().unwrap().iter().enumerate() {
                let r#type = match port["type"].as_str().unwrap() {
                    _ if kind["type"] == "swizzle" || kind["type"] == "arrayRead" => "f32",
                    "number" => shared,
                    fixed => fixed,
                };
                wires.insert(wires.len() - at * self.below(2), (r#type, json!({ "from": id, "port": port["name"] })));
            }
            let (kind, inputs) = match wires.last().unwrap() {
                ("bool", wire) => ("select", json!({ "condition": wire, "a": 1, "b": 0 })),
                ("f32" | "i32", wire) => ("constant", json!({ "value": wire })),
                (_, wire) => ("length", json!({ "value": wire })),
            };
            let terms = json!({ "a": { "from": format!("total {index}") }, "b": { "from": format!("term {index}") } });
            nodes.push(json!({ "id": format!("term {index}"), "type": kind, "inputs": inputs }));
            nodes.push(json!({ "id": format!("total {}", index + 1), "type": "add", "inputs": terms }));
        }
        let name = if role == Role::Kernel { "sum" } else { output };
        nodes.push(json!({ "id": "out", "type": "output", "inputs": { name: { "from": format!("total {count}") } } }));
        nodes
    }
}

fn find_numbers(json: &Value, pointer: &str, places: &mut Vec<String>) {
    let mut enter = |key: &dyn std::fmt::Display, inner| find_numbers(inner, &format!("{pointer}/{key}"), places);
    match json {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| enter(&index, item)),
        Value::Object(entries) => entries.iter().for_each(|(key, entry)| enter(key, entry)),
        _ => {}
    }
    places.extend((json.is_number() || pointer.is_empty()).then(|| pointer.to_owned()));
}

/// Removes the place, or the nearest thing around it that exists.
fn remove_nearest(json: &mut Value, pointer: &str) {
    let (parent, key) = pointer.rsplit_once('/').expect("an empty scene is accepted");
    let removed = match json.pointer_mut(parent) {
        Some(Value::Object(entries)) => entries.shift_remove(key),
        Some(Value::Array(items)) => key.parse().ok().filter(|index| *index < items.len()).map(|at| items.remove(at)),
        _ => None,
    };
    if removed.is_none() {
        remove_nearest(json, parent);
    }
}
