//! Graphs run as kernels.

use crate::graphs::{node, wire, with};
use crate::support::World;
use serde_json::{Value, json};
use spindrift::graph::Graph;
use spindrift::scene::{Code, OceanError};

fn run(world: &World, graph: &Value, threads: u32) -> Result<Vec<(String, Vec<f32>)>, OceanError> {
    let graph = Graph::parse(&graph.to_string()).unwrap();
    world.with(move |engine| pollster::block_on(engine.run_graph(&graph, threads)?))
}

fn assign(array: &str, index: &str, value: Value) -> Value {
    with(node(&format!("to {array}"), "arrayAssign", json!({ "index": wire(index), "value": value })), "array", array)
}

fn graph() -> Value {
    let given = |port: &str| json!({ "from": "in", "port": port });
    json!({
        "parameters": [
            { "name": "gain", "type": "f32", "value": 10 },
            { "name": "pairs", "type": "vec2[]", "value": [1, 2, 3, 4, 5, 6] },
            { "name": "none", "type": "f32[]" },
        ],
        "nodes": [
            node("in", "input", json!({})),
            node("i", "threadId", json!({})),
            node("count", "threadCount", json!({})),
            node("pair", "arrayRead", json!({ "array": given("pairs"), "index": wire("i") })),
            node("scaled", "multiply", json!({ "a": wire("pair"), "b": given("gain") })),
            node("left", "subtract", json!({ "a": wire("count"), "b": wire("i") })),
            node("before", "subtract", json!({ "a": wire("i"), "b": 1 })),
            node("nothing", "arrayRead", json!({ "array": given("none"), "index": wire("i") })),
            assign("scaled", "i", wire("scaled")),
            assign("reversed", "left", wire("i")),
            with(assign("short", "before", wire("i")), "length", 2),
            node("out", "output", json!({ "zeros": wire("nothing") })),
        ],
    })
}

#[test]
fn a_kernel_reads_and_writes_arrays_within_their_ends() {
    let world = World::load(json!({}));
    let expected = [
        ("scaled", vec![10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 50.0, 60.0]),
        ("reversed", vec![0.0, 3.0, 2.0, 1.0]),
        ("short", vec![1.0, 2.0]),
        ("zeros", vec![0.0; 4]),
    ];
    assert_eq!(run(&world, &graph(), 4).unwrap(), expected.map(|(name, numbers)| (name.to_string(), numbers)));

    let (built, mut edited) = (world.with(|engine| engine.stats().pipelines), graph());
    edited["parameters"][1]["value"] = json!([7, 8]);
    assert_eq!(run(&world, &edited, 1000).unwrap()[0].1, [70.0, 80.0].repeat(1000));
    assert_eq!(run(&world, &edited, 0).unwrap()[0].1, [0.0; 0]);
    assert_eq!(world.with(|engine| engine.stats().pipelines), built);
}

#[test]
fn too_many_threads_or_results_are_refused() {
    let (world, mut wide) = (World::load(json!({})), graph());
    assert_eq!(run(&world, &wide, u32::MAX).unwrap_err().code, Code::Limit);
    wide["nodes"].as_array_mut().unwrap().push(assign("more", "i", json!([1, 2, 3, 4])));
    assert!(run(&world, &wide, 4_000_000).unwrap_err().message.contains("\"more\""));
}
