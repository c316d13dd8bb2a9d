//! All that an editor needs to know of a graph, sound or not. `GraphReport` in `web/ocean/graphs.ts` is its type.

use super::catalogue::kind_named;
use super::kind::Rule;
use super::plan::Plan;
use super::step::Step;
use super::types::Type;
use super::{Graph, Role, emit, role_of};
use crate::parameter::Refusal;
use serde_json::{Value, json};

/// `graph` is JSON text. With no role, it is inferred.
pub fn inspect(graph: &str, role: Option<Role>) -> Value {
    let mut report = json!({ "role": role.unwrap_or(Role::Terrain).name(), "nodes": {}, "used": [], "subgraphs": {} });
    let graph = match Graph::parse(graph) {
        Ok(graph) => graph,
        Err(refusal) => {
            report["problems"] = vec![problem(refusal, true)].into();
            return report;
        }
    };
    let plan = Plan::new(&graph, role.unwrap_or_else(|| role_of(&graph)));
    report["role"] = plan.role.name().into();
    report["used"] = plan.used_ids(None).into();
    for (name, _) in &graph.subgraphs.0 {
        report["subgraphs"][name] = json!({ "nodes": {} });
        report["subgraphs"][name]["used"] = plan.used_ids(Some(name)).into();
    }
    for step in plan.steps.iter().chain(&plan.spare_steps) {
        let scope = match step.site.subgraph {
            Some(name) => &mut report["subgraphs"][name],
            None => &mut report,
        };
        add_ports(&mut scope["nodes"][&step.site.node.id], step);
    }
    let mut problems: Vec<Value> = Vec::new();
    // A subgraph's faults come once for each use, so those that block go first and stand for the rest.
    for blocks in [true, false] {
        for found in plan.problems.iter().filter(|found| found.blocks == blocks).take(1000) {
            let mut entry = problem(found.refusal(""), blocks);
            if let Some(site) = found.site {
                entry["node"] = site.node.id.as_str().into();
                if let Some(name) = site.subgraph {
                    entry["subgraph"] = name.into();
                }
            }
            if problems.iter().all(|known| known["message"] != entry["message"]) {
                problems.push(entry);
            }
        }
    }
    report["problems"] = problems.into();
    if plan.verdict("").is_ok() {
        report["wgsl"] = emit::program(&plan).wgsl.into();
    }
    report
}

fn problem(refusal: Refusal, blocks: bool) -> Value {
    let mut entry = json!({});
    entry["code"] = refusal.code.as_str().into();
    entry["path"] = refusal.path.unwrap_or_default().into();
    entry["message"] = refusal.message.into();
    entry["blocks"] = blocks.into();
    entry
}

fn add_ports(node: &mut Value, step: &Step) {
    if node.is_null() {
        *node = json!({ "inputs": {}, "outputs": {} });
    }
    let named = |r#type: Option<Type>| Value::from(r#type.map(Type::name));
    let Some(kind) = kind_named(&step.site.node.r#type) else { return };
    let is_call_input = step.rule == Rule::Subgraph && step.port.is_none();
    match step.port {
        Some(port) if step.rule != Rule::Output => node["outputs"][port] = named(step.output),
        _ => {
            for arg in &step.args {
                node["inputs"][arg.name] = named((arg.given.is_some() || is_call_input).then_some(arg.wanted));
            }
            for (port, name) in kind.outputs().iter().enumerate().filter(|_| !is_call_input) {
                node["outputs"][*name] = named(step.type_of(port));
            }
        }
    }
}
