//! Faults, and the nodes that they are laid at.

use crate::code::{nested, slope};
use crate::graphs::{node, wire, with};
use crate::{compile, valid};
use serde_json::{Value, json};
use spindrift::graph::{self, Role};
use spindrift::scene::{Code, Document};

fn edited(mut graph: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match graph.pointer_mut(parent).unwrap() {
        Value::Array(items) => items.push(value),
        object => object[key] = value,
    }
    graph
}

#[test]
fn a_fault_names_its_node() {
    for (pointer, value, path, words) in [
        ("/nodes/3/inputs/b", wire("s"), "/nodes/5", "Node \"s\" is in a loop: s -> m -> s."),
        ("/nodes/6/inputs/position", wire("spare"), "/nodes/6", "loop: spare -> spare"),
        ("/nodes/3/inputs", json!({ "a": 1 }), "/nodes/3", "\"m\" (slope) has an input \"b\" that is missing"),
        ("/nodes/4/inputs/H", wire("p"), "/nodes/4", "\"n\" has an input \"H\" that must be f32, not vec3"),
        ("/nodes/3/inputs", json!({ "a": wire("p"), "b": [1, 2] }), "/nodes/3", "must be vec3, not vec2"),
        ("/nodes/4/inputs/octaves", json!(2.5), "/nodes/4", "whole number"),
        ("/nodes/5/inputs/a", json!(true), "/nodes/5", "not bool"),
        ("/nodes/5/inputs/a", wire("gone"), "/nodes/5", "\"gone\", which is not the id of a node"),
        ("/nodes/5/inputs/b/port", json!("slope"), "/nodes/5", "no output \"slope\""),
        ("/nodes/4/inputs/octave", json!(2), "/nodes/4", "the nearest is \"octaves\""),
        ("/nodes/6/type", json!("fmb"), "/nodes/6", "unknown type \"fmb\""),
        ("/nodes/6/id", json!("p"), "/nodes/6", "an id of its own"),
        ("/nodes/1/mask", json!("w"), "/nodes/1", "letters xyz"),
        ("/nodes/2/parameter", json!("tlt"), "/nodes/2", "the nearest is \"tilt\""),
        ("/nodes/2/type", json!("time"), "/nodes/2", "no meaning in a graph for terrain"),
        ("/nodes/7/inputs/height", wire("p"), "/nodes/7", "must be f32, not vec3"),
        ("/nodes/-", node("again", "output", json!({ "height": 0 })), "/nodes/8", "second output"),
        ("/parameters/0/value", json!([1, 2]), "", "parameter \"tilt\" that must be f32"),
        ("/nodes", json!([]), "", "no output"),
    ] {
        let scene = json!({ "terrain": { "type": "graph", "graph": edited(slope(0.1, 3), pointer, value) } });
        let refusal = Document::from_json(scene).expect_err(words);
        assert_eq!(
            (refusal.code, refusal.path.clone()),
            (Code::InvalidScene, Some(format!("/terrain/graph{path}"))),
            "{words}"
        );
        assert!(refusal.message.contains(words), "{}", refusal.message);
    }
}

#[test]
fn faults_in_subgraphs_are_laid_there() {
    let graph = edited(nested(), "/subgraphs/scaled/nodes/1/inputs/b", json!(false));
    let refusal = compile(&graph, Role::Kernel).unwrap_err();
    assert_eq!(refusal.0.path.unwrap(), "/subgraphs/scaled/nodes/1");
    let problems = graph::inspect(&graph.to_string(), None).problems;
    assert_eq!(problems.len(), 1);
    assert_eq!([problems[0].node.as_deref(), problems[0].subgraph.as_deref()], [Some("product"), Some("scaled")]);

    let again = with(node("again", "subgraph", json!({})), "subgraph", "twice");
    let recursive = edited(nested(), "/subgraphs/scaled/nodes/-", again);
    assert!(compile(&recursive, Role::Kernel).unwrap_err().message.contains("twice -> scaled -> twice"));

    let unused = json!({ "nodes": [node("a", "sin", json!({ "value": wire("a") }))] });
    let refusal = compile(&edited(nested(), "/subgraphs/unused", unused), Role::Kernel).unwrap_err();
    assert_eq!(refusal.0.path.unwrap(), "/subgraphs/unused/nodes/0");
}

#[test]
fn an_unfinished_node_is_reported_and_blocks_nothing() {
    let report = graph::inspect(&slope(0.1, 3).to_string(), None);
    assert_eq!((report.problems[0].node.as_deref(), report.problems[0].blocks), (Some("spare"), false));
    let outputs = [("value".into(), Some(graph::PortType::F32)), ("gradient".into(), Some(graph::PortType::Vec3))];
    assert_eq!(report.own.nodes.get("spare").unwrap().outputs.0, outputs);
    assert!(report.wgsl.is_some());
    assert!(graph::inspect("[", None).problems[0].blocks);
}

#[test]
fn two_thousand_nodes_are_the_limit() {
    let chain = |count: usize| {
        let link =
            |index: usize| node(&index.to_string(), "add", json!({ "a": wire(&(index + 1).to_string()), "b": 1 }));
        let ends =
            [node(&(count - 1).to_string(), "pi", json!({})), node("out", "output", json!({ "height": wire("1") }))];
        json!({ "nodes": (1..count - 1).map(link).chain(ends).collect::<Value>() })
    };
    assert_eq!(valid(&chain(2000), Role::Terrain).used.len(), 2000);
    assert_eq!(compile(&chain(2001), Role::Terrain).unwrap_err().code, Code::Limit);

    let long_name = edited(slope(0.1, 3), "/nodes/0/name", "x".repeat(257).into());
    assert_eq!(compile(&long_name, Role::Terrain).unwrap_err().code, Code::Limit);

    // Each level uses the next twice, for 2^30 nodes in all.
    let calls =
        |level: usize| ["a", "b"].map(|id| with(node(id, "subgraph", json!({})), "subgraph", level.to_string()));
    let subgraphs: Value = (0..30).map(|level| (level.to_string(), json!({ "nodes": calls(level + 1) }))).collect();
    assert_eq!(
        compile(&json!({ "nodes": calls(0), "subgraphs": subgraphs }), Role::Terrain).unwrap_err().code,
        Code::Limit
    );
}
