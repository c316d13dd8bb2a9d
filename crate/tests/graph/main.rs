//! The graph compiler, without a GPU.

mod code;
#[path = "../common/graphs.rs"]
mod graphs;
mod random;
mod refusals;

use serde_json::Value;
use spindrift::graph::{self, Graph, Program, Role};
use spindrift::scene::OceanError;

fn compile(graph: &Value, role: Role) -> Result<Program, OceanError> {
    graph::compile(&Graph::parse(&graph.to_string())?, role)
}

/// The graph's program, which naga has accepted.
fn valid(graph: &Value, role: Role) -> Program {
    let program = compile(graph, role).unwrap_or_else(|refusal| panic!("{refusal}\n{graph}"));
    let wgsl = &program.wgsl;
    let module = naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    program
}
