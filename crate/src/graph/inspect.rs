//! All that an editor needs to know of a graph, whether or not it compiles.

use super::catalogue::kind_named;
use super::kind::Rule;
use super::plan::Plan;
use super::step::Step;
use super::types::Type;
use super::{Graph, GraphNode, Role, emit, role_of};
use crate::parameter::{Named, OceanError};

#[derive(Debug)]
pub struct Report {
    pub role: Role,
    pub own: Scope,
    pub subgraphs: Named<Scope>,
    pub problems: Vec<Finding>,
    /// `None` while a problem blocks.
    pub wgsl: Option<String>,
}

/// The nodes of a graph or of one subgraph.
#[derive(Debug, Default)]
pub struct Scope {
    /// By id.
    pub nodes: Named<Ports>,
    /// Ids of those that reach an output.
    pub used: Vec<String>,
}

/// A port's type is `None` where a fault hides it.
#[derive(Debug, Default)]
pub struct Ports {
    pub inputs: Named<Option<Type>>,
    pub outputs: Named<Option<Type>>,
}

#[derive(Debug)]
pub struct Finding {
    pub error: OceanError,
    /// False for an unfinished node that reaches no output.
    pub blocks: bool,
    pub node: Option<String>,
    /// The one that holds the node.
    pub subgraph: Option<String>,
}

/// `graph` is JSON text. With no role, it is inferred.
pub fn inspect(graph: &str, role: Option<Role>) -> Report {
    let graph = match Graph::parse(graph) {
        Ok(graph) => graph,
        Err(error) => {
            return Report {
                role: role.unwrap_or(Role::Terrain),
                own: Scope::default(),
                subgraphs: Named::default(),
                problems: vec![Finding { error, blocks: true, node: None, subgraph: None }],
                wgsl: None,
            };
        }
    };
    let plan = Plan::new(&graph, role.unwrap_or_else(|| role_of(&graph)));
    let subgraphs =
        graph.subgraphs.0.iter().map(|(name, inner)| (name.clone(), scope(&plan, Some(name), &inner.nodes)));
    Report {
        role: plan.role,
        own: scope(&plan, None, &graph.nodes),
        subgraphs: Named(subgraphs.collect()),
        problems: findings(&plan),
        wgsl: plan.verdict("").is_ok().then(|| emit::program(&plan).wgsl),
    }
}

fn scope(plan: &Plan, subgraph: Option<&str>, nodes: &[GraphNode]) -> Scope {
    let mut ports: Vec<Option<Ports>> = nodes.iter().map(|_| None).collect();
    for step in plan.steps.iter().chain(&plan.spare_steps).filter(|step| step.site.subgraph == subgraph) {
        add_ports(ports[step.site.index].get_or_insert_default(), step);
    }
    let named = nodes.iter().zip(ports).filter_map(|(node, ports)| Some((node.id.clone(), ports?)));
    Scope { nodes: Named(named.collect()), used: plan.used_ids(subgraph) }
}

fn findings(plan: &Plan) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    // A subgraph's faults come once for each use, so those that block go first and stand for the rest.
    for blocks in [true, false] {
        for found in plan.problems.iter().filter(|found| found.blocks == blocks).take(1000) {
            let error = found.error("");
            if findings.iter().all(|known| known.error.message != error.message) {
                let node = found.site.map(|site| site.node.id.clone());
                let subgraph = found.site.and_then(|site| site.subgraph).map(String::from);
                findings.push(Finding { error, blocks, node, subgraph });
            }
        }
    }
    findings
}

fn add_ports(Ports { inputs, outputs }: &mut Ports, step: &Step) {
    let Some(kind) = kind_named(&step.site.node.r#type) else { return };
    let is_call_input = step.rule == Rule::Subgraph && step.port.is_none();
    match step.port {
        Some(port) if step.rule != Rule::Output => outputs.insert(port, step.output),
        _ => {
            for arg in &step.args {
                inputs.insert(arg.name, (arg.given.is_some() || is_call_input).then_some(arg.wanted));
            }
            for (port, name) in kind.outputs().iter().enumerate().filter(|_| !is_call_input) {
                outputs.insert(name, step.type_of(port));
            }
        }
    }
}
