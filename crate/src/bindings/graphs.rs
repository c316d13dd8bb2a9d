//! Compiling graphs, which needs no device, and running them. A role that is not named is inferred.

use super::viewer::Viewer;
use crate::graph::{self, Graph, Role};
use crate::scene::Refusal;
use js_sys::{Array, Float32Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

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

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(js_name = runGraph, unchecked_return_type = "Promise<[string, Float32Array][]>")]
    pub fn run_graph(&mut self, text: &str, threads: f64) -> Result<Promise, Refusal> {
        let arrays = self.engine.run_graph(&Graph::parse(text)?, threads as u32)?;
        Ok(future_to_promise(async move {
            let entries = Array::new();
            for (name, numbers) in arrays.await? {
                entries.push(&Array::of2(&name.into(), &Float32Array::from(&numbers[..])));
            }
            Ok(entries.into())
        }))
    }
}
