//! The graph compiler, which needs no device. A role that is not named is inferred.

use crate::graph::{self, Graph, Role};
use crate::scene::Refusal;
use wasm_bindgen::prelude::*;

fn role_named(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|role| role.name() == name)
}

/// The WGSL, and then the ids of the nodes that are used.
#[wasm_bindgen(js_name = compileGraph)]
pub fn compile_graph(text: &str, role: &str) -> Result<String, Refusal> {
    let graph = Graph::parse(text)?;
    let program = graph::compile(&graph, role_named(role).unwrap_or_else(|| graph::role_of(&graph)))?;
    Ok(serde_json::Value::Array(vec![program.wgsl.into(), program.used.into()]).to_string())
}

#[wasm_bindgen(js_name = inspectGraph)]
pub fn inspect_graph(text: &str, role: &str) -> String {
    graph::inspect(text, role_named(role)).to_string()
}
