//! Seeded graphs of many shapes.

use crate::graphs::{Case, maths_cases, node, noise_cases, sources, wire, with};
use crate::valid;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use spindrift::graph::Role;
use spindrift::scene::{Document, link};

/// Cases in a row, whose scalar inputs are each rewired to a literal or to an earlier case, inside a subgraph.
fn tangle(picks: &[(Index, [Index; 4], f32, String)]) -> Value {
    let mut pool: Vec<Case> = maths_cases().into_iter().chain(noise_cases()).collect();
    let (mut nodes, mut scalars) = (sources(), vec![wire("s0")]);
    nodes.extend(pool.remove(0).nodes);
    for (pick, choices, number, name) in picks {
        let Case { id, nodes: mut added } = pool.remove(pick.index(pool.len()));
        let is_scalar =
            |input: &&mut Value| input["from"].as_str().is_some_and(|id| id.len() == 2 && id.starts_with('s'));
        let inputs = added.iter_mut().flat_map(|node| node["inputs"].as_object_mut().unwrap().values_mut());
        for (input, choice) in inputs.filter(is_scalar).zip(choices) {
            *input = scalars.get(choice.index(scalars.len() + 1)).cloned().unwrap_or(json!(number));
        }
        nodes.extend(added.into_iter().map(|node| with(with(node, "name", name.as_str()), "at", json!([number, 0]))));
        let total = format!("total {id}");
        nodes.push(node(&total, "add", json!({ "a": scalars.last(), "b": wire(&id) })));
        scalars.extend([wire(&id), wire(&total)]);
    }
    nodes.push(node("out", "output", json!({ "sum": scalars.last() })));
    nodes.reverse();
    let call = with(node("call", "subgraph", json!({})), "subgraph", "tangle");
    json!({ "nodes": [call, node("out", "output", json!({ "height": wire("call") }))], "subgraphs": { "tangle": { "nodes": nodes } } })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_graphs_compile_and_survive_saving_and_linking(
        picks in prop::collection::vec((any::<Index>(), any::<[Index; 4]>(), -99_f32..99.0, ".{0,6}"), 1..30),
    ) {
        let graph = tangle(&picks);
        valid(&graph, Role::Terrain);
        let scene = json!({ "terrain": { "type": "graph", "graph": graph } });
        let saved = Document::parse(&Document::from_json(scene.clone()).unwrap().json().to_string()).unwrap();
        prop_assert_eq!(link::decode(&link::encode(&saved)).unwrap().json().to_string(), scene.to_string());
    }
}
