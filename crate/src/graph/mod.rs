//! Compiles a node graph to WGSL, with derivatives. It needs no GPU.
//!
//! `expand` flattens the nodes and their subgraphs into typed steps, `plan` finds the steps that reach an output, and
//! `emit` writes those out. Numbers never enter the code: `settings` lays them out in a buffer.

mod catalogue;
#[cfg(feature = "schema")]
mod describe;
mod emit;
mod expand;
mod formula;
mod inspect;
mod kind;
mod library;
mod names;
mod order;
mod plan;
mod problem;
mod settings;
mod step;
mod types;
mod work;
mod written;

#[cfg(feature = "schema")]
pub use describe::catalogue;
pub use inspect::{Finding, Ports, Report, Scope, inspect};
pub use library::library_for;
pub use settings::Setting;
pub use written::*;

use crate::parameter::OceanError;
use plan::Plan;

/// What a graph is for. Each role's WGSL reads its settings from `@group(2) @binding(0) var<storage>`, except a
/// kernel's, which has them in group 0 with its results at binding 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `fn terrain_at(position: vec3f) -> vec4f`: the height, then its gradient. It is always finite.
    Terrain,
    /// `fn waves_at(position: vec3f, time: f32) -> mat4x3f`: the displacement, then its derivatives by x, time and z.
    Waves,
    /// The compute entry point `run_graph`, in workgroups of 64.
    Kernel,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Terrain, Self::Waves, Self::Kernel];

    pub fn name(self) -> &'static str {
        ["terrain", "waves", "kernel"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// A whole module. It stays the same while only numbers change. Outside a kernel it declares
    /// `var<private> finest_wavelength: f32`: noise fades out between twice that and that, and 0 keeps it all.
    pub wgsl: String,
    /// The contents of the settings buffer: the struct, then the numbers of its arrays.
    pub settings: Vec<u32>,
    /// Ids of the graph's own nodes that reach an output.
    pub used: Vec<String>,
    /// The role's function alone, and the members of `settings`, for a module that joins several programs.
    pub function: String,
    pub members: Vec<Setting>,
    /// What a kernel writes.
    pub arrays: Vec<ResultArray>,
    /// Arithmetic operations for one sample, roughly.
    pub work: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResultArray {
    pub name: String,
    /// Numbers in an item.
    pub width: u32,
    /// In items; `None` is one for each thread.
    pub length: Option<u32>,
    /// The word of the settings that takes its first number's place in the results. The next takes its length.
    pub span_word: usize,
}

/// A refusal's path starts at the graph.
pub fn compile(graph: &Graph, role: Role) -> Result<Program, OceanError> {
    let plan = Plan::new(graph, role);
    plan.verdict("")?;
    Ok(emit::program(&plan))
}

/// Whether the graph at `pointer` in a scene would compile.
pub fn check(graph: &Graph, role: Role, pointer: &str) -> Result<(), OceanError> {
    Plan::new(graph, role).verdict(pointer)
}

/// The role that a graph's outputs suggest.
pub fn role_of(graph: &Graph) -> Role {
    let inner = graph.subgraphs.0.iter().flat_map(|(_, subgraph)| &subgraph.nodes);
    let has = |kind: &str| graph.nodes.iter().chain(inner.clone()).any(|node| node.r#type == kind);
    let outputs = graph.nodes.iter().filter(|node| node.r#type == "output").flat_map(|node| &node.inputs.0);
    let gives = |name: &str| outputs.clone().any(|(given, _)| given == name);
    let fits = |role: Role| check(graph, role, "").is_ok();
    let gives_arrays = outputs.clone().any(|(name, _)| name != "height" && name != "displacement");
    if has("arrayAssign") || gives_arrays || (has("threadId") && !fits(Role::Terrain) && fits(Role::Kernel)) {
        Role::Kernel
    } else if gives("displacement") || (has("time") && !fits(Role::Terrain)) {
        Role::Waves
    } else {
        Role::Terrain
    }
}
