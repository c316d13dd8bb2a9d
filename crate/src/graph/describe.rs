//! The catalogue as JSON, for the editor and the node reference. `NodeType` in `web/ocean/graphs.ts` is an entry's type.

use super::Comparison;
use super::Role;
use super::catalogue::KINDS;
use super::kind::{Accepts, Kind, Port, Rule};
use serde_json::{Value, json};

pub fn catalogue() -> Value {
    KINDS.iter().map(describe).collect()
}

fn describe(kind: &Kind) -> Value {
    let roles = match kind.rule {
        Rule::Given(_, _, roles) => roles,
        Rule::Assign => 1 << Role::Kernel as u8,
        _ => u8::MAX,
    };
    let roles = Role::ALL.into_iter().filter(|role| roles >> *role as u8 & 1 == 1).map(Role::name);
    let first = match kind.rule {
        Rule::Given(only, ..) | Rule::Formula(Some(only), _) => only.name(),
        Rule::Field(_) => "f32",
        Rule::Warp => "vec3",
        Rule::Parameter => "any",
        _ => "number",
    };
    let fixed = if matches!(kind.rule, Rule::Parameters | Rule::Subgraph) { &[] } else { kind.outputs() };
    let outputs = fixed.iter().zip([first, "vec3"]).map(|(name, r#type)| json!({ "name": name, "type": r#type }));
    json!({
        "type": kind.name,
        "group": kind.group,
        "help": kind.help.trim(),
        "roles": roles.collect::<Value>(),
        "inputs": kind.inputs.iter().map(input).collect::<Value>(),
        "outputs": outputs.collect::<Value>(),
        "options": options(kind),
    })
}

fn input(port: &Port) -> Value {
    let r#type = match port.accepts {
        Accepts::Number => "number",
        Accepts::Vector => "vector",
        Accepts::Array => "array",
        Accepts::Only(only) => only.name(),
    };
    let mut entry = json!({ "name": port.name, "type": r#type, "help": port.help });
    match r#type {
        _ if !port.is_required => entry["default"] = port.value.into(),
        "number" | "f32" | "i32" => entry["start"] = port.value.into(),
        _ => {}
    }
    if let Some(slider) = port.slider {
        entry["slider"] = json!(slider);
    }
    entry
}

/// The fields of the node itself that it reads.
fn options(kind: &Kind) -> Value {
    match kind.rule {
        Rule::Parameter => json!([{ "name": "parameter" }]),
        Rule::Subgraph => json!([{ "name": "subgraph" }]),
        Rule::Swizzle => json!([{ "name": "mask", "default": "x" }]),
        Rule::Assign => json!([{ "name": "array" }, { "name": "length" }]),
        Rule::Formula(_, template) if template.contains("$o") => {
            json!([{ "name": "operator", "default": Comparison::NAMES[0], "choices": Comparison::NAMES }])
        }
        _ => json!([]),
    }
}
