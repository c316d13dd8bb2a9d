//! Compiling graphs, which needs no device, and running them. A role that is not named is inferred.

use super::convert::{settle, typed};
use super::viewer::Viewer;
use crate::graph::{self, Finding, Graph, PortType, Ports, Role, Scope};
use crate::parameter::{Named, OceanError};
use js_sys::{Array, Float32Array, Promise};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const NAMES: &str = "
import type { GraphParameter } from './scene.d.ts';
export type GraphRole = 'terrain' | 'waves' | 'kernel';
export type PortType = NonNullable<GraphParameter['type']>;
";

#[derive(Serialize, Tsify)]
pub struct CompiledGraph {
    wgsl: String,
    /// Ids of the nodes that reach an output.
    used: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct GraphReport {
    #[tsify(type = "GraphRole")]
    role: &'static str,
    nodes: Named<NodePorts>,
    used: Vec<String>,
    subgraphs: Named<ScopeReport>,
    problems: Vec<GraphProblem>,
    /// Absent while a problem blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    wgsl: Option<String>,
}

/// The nodes of a graph or of one subgraph.
#[derive(Serialize, Tsify)]
pub struct ScopeReport {
    nodes: Named<NodePorts>,
    /// Ids of those that reach an output.
    used: Vec<String>,
}

/// A port's type is null where a fault hides it.
#[derive(Serialize, Tsify)]
pub struct NodePorts {
    #[tsify(type = "Named<PortType | null>")]
    inputs: Named<Option<&'static str>>,
    #[tsify(type = "Named<PortType | null>")]
    outputs: Named<Option<&'static str>>,
}

#[derive(Serialize, Tsify)]
pub struct GraphProblem {
    #[tsify(type = "'invalid-scene' | 'invalid-argument' | 'limit'")]
    code: &'static str,
    path: String,
    message: String,
    /// False for an unfinished node that reaches no output.
    blocks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<String>,
    /// The subgraph that holds the node.
    #[serde(skip_serializing_if = "Option::is_none")]
    subgraph: Option<String>,
}

fn map_named<T, U>(named: Named<T>, describe: fn(T) -> U) -> Named<U> {
    Named(named.0.into_iter().map(|(name, value)| (name, describe(value))).collect())
}

fn describe_scope(Scope { nodes, used }: Scope) -> ScopeReport {
    let describe = |Ports { inputs, outputs }| {
        let [inputs, outputs] = [inputs, outputs].map(|ports| map_named(ports, |port| port.map(PortType::name)));
        NodePorts { inputs, outputs }
    };
    ScopeReport { nodes: map_named(nodes, describe), used }
}

fn describe_problem(Finding { error, blocks, node, subgraph }: Finding) -> GraphProblem {
    let crate::parameter::Refusal { code, path, message } = *error.0;
    GraphProblem { code: code.as_str(), path: path.unwrap_or_default(), message, blocks, node, subgraph }
}

fn role_named(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|role| role.name() == name)
}

#[wasm_bindgen(js_name = compileGraph)]
pub fn compile_graph(text: &str, role: &str) -> Result<Ts<CompiledGraph>, OceanError> {
    let graph = Graph::parse(text)?;
    let program = graph::compile(&graph, role_named(role).unwrap_or_else(|| graph::role_of(&graph)))?;
    Ok(typed(CompiledGraph { wgsl: program.wgsl, used: program.used }))
}

#[wasm_bindgen(js_name = inspectGraph)]
pub fn inspect_graph(text: &str, role: &str) -> Ts<GraphReport> {
    let report = graph::inspect(text, role_named(role));
    let ScopeReport { nodes, used } = describe_scope(report.own);
    typed(GraphReport {
        role: report.role.name(),
        nodes,
        used,
        subgraphs: map_named(report.subgraphs, describe_scope),
        problems: report.problems.into_iter().map(describe_problem).collect(),
        wgsl: report.wgsl,
    })
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(js_name = runGraph, unchecked_return_type = "Promise<[string, Float32Array][]>")]
    pub fn run_graph(&mut self, text: &str, threads: f64) -> Result<Promise, OceanError> {
        let arrays = self.engine.run_graph(&Graph::parse(text)?, threads as u32)?;
        Ok(settle(Box::pin(async move {
            let entries = Array::new();
            for (name, numbers) in arrays.await? {
                entries.push(&Array::of2(&name.into(), &Float32Array::from(&numbers[..])));
            }
            Ok(entries.into())
        })))
    }
}
