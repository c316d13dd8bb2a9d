//! What the generated WGSL is like.

use crate::graphs::{maths_cases, node, noise_cases, picking, wire, with};
use crate::valid;
use serde_json::{Value, json};
use spindrift::graph::{self, Graph, Role};

pub fn slope(tilt: f64, octaves: u32) -> Value {
    json!({
        "parameters": [{ "name": "tilt", "type": "f32", "value": tilt }],
        "nodes": [
            node("p", "position", json!({})),
            with(node("x", "swizzle", json!({ "value": wire("p") })), "mask", "x"),
            with(node("t", "parameter", json!({})), "parameter", "tilt"),
            with(node("m", "multiply", json!({ "a": wire("x"), "b": wire("t") })), "name", "slope"),
            node("n", "fbm", json!({ "position": wire("p"), "octaves": octaves })),
            node("s", "add", json!({ "a": wire("m"), "b": wire("n") })),
            node("spare", "simplexNoise", json!({})),
            node("out", "output", json!({ "height": wire("s") })),
        ],
    })
}

#[test]
fn every_node_compiles_for_terrain_and_waves() {
    for cases in [maths_cases(), noise_cases()] {
        valid(&picking(&cases, 0), Role::Terrain);
        valid(&picking(&cases, 0), Role::Waves);
    }
}

#[cfg(feature = "schema")]
#[test]
fn the_cases_cover_every_node_that_computes() {
    let graphs = [picking(&maths_cases(), 0), picking(&noise_cases(), 0)];
    let nodes: Vec<&Value> = graphs.iter().flat_map(|graph| graph["nodes"].as_array().unwrap()).collect();
    let elsewhere = ["time", "threadId", "threadCount", "input", "arrayAssign", "subgraph"];
    for kind in graph::catalogue().as_array().unwrap().iter().map(|kind| kind["type"].as_str().unwrap()) {
        assert!(elsewhere.contains(&kind) || nodes.iter().any(|node| node["type"] == kind), "{kind}");
    }
}

#[test]
fn only_what_reaches_the_output_is_written_under_its_name() {
    let program = valid(&slope(0.02, 8), Role::Terrain);
    assert_eq!(program.used, ["p", "x", "t", "m", "n", "s", "out"]);
    assert!(program.wgsl.contains("let slope = x * settings.tilt;"), "{}", program.wgsl);
    assert!(program.wgsl.contains("fn node_fbm") && !program.wgsl.contains("simplex"));
}

#[test]
fn numbers_change_the_settings_and_not_the_code() {
    let before = valid(&slope(0.02, 8), Role::Terrain);
    let mut edited = slope(-3.0, 2);
    edited["nodes"][4]["inputs"]["seed"] = 5.into();
    edited["nodes"][4]["inputs"]["scale"] = json!([1, 2, 3]);
    let after = valid(&edited, Role::Terrain);
    assert_eq!(before.wgsl, after.wgsl);
    let word = |name: &str| after.members.iter().find(|member| member.name == name).unwrap().word;
    assert_eq!(after.settings[word("tilt")], (-3.0_f32).to_bits());
    assert_eq!([after.settings[word("n_octaves")], after.settings[word("n_seed")]], [2, 5]);
    assert_eq!(after.settings[word("n_scale")..][..3], [1.0_f32, 2.0, 3.0].map(f32::to_bits));
}

#[test]
fn any_name_is_made_safe_and_unique() {
    let mut graph = picking(
        &[maths_cases().into_iter().take(60).collect(), noise_cases()].into_iter().flatten().collect::<Vec<_>>(),
        0,
    );
    let every_node = valid(&picking(&maths_cases(), 0), Role::Terrain).wgsl + &valid(&graph, Role::Waves).wgsl;
    let words = every_node.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut names: Vec<&str> =
        words.filter(|word| !word.contains(|c: char| c.is_ascii_digit()) || word.len() < 8).collect();
    names.sort_unstable();
    names.dedup();
    names.extend([
        "",
        "_",
        "__x",
        "9 lives",
        "höhe",
        "高さ",
        "a\n}*/ fn",
        "x",
        "x",
        "x_d",
        "x_2",
        "x_t",
        "self",
        "Self",
        "in",
    ]);
    let mut last = wire("p");
    for (index, name) in names.into_iter().enumerate() {
        let id = format!("named {index}");
        graph["nodes"].as_array_mut().unwrap().push(with(
            node(&id, "constant", json!({ "value": last })),
            "name",
            name,
        ));
        last = wire(&id);
    }
    // All else reads the position through that chain, so every name is in scope there.
    for user in graph["nodes"].as_array_mut().unwrap().iter_mut().filter(|node| node["name"].is_null()) {
        user["inputs"]
            .as_object_mut()
            .unwrap()
            .values_mut()
            .filter(|input| **input == wire("p"))
            .for_each(|input| *input = last.clone());
    }
    valid(&graph, Role::Terrain);
}

pub fn nested() -> Value {
    let call = |id: &str, name: &str, x: Value| with(node(id, "subgraph", json!({ "x": x })), "subgraph", name);
    let parameters = json!([{ "name": "x", "type": "f32" }, { "name": "by", "type": "f32", "value": 2 }]);
    let given = |port: &str| json!({ "from": "in", "port": port });
    json!({
        "subgraphs": {
            "scaled": { "parameters": parameters, "nodes": [
                node("in", "input", json!({})),
                node("product", "multiply", json!({ "a": given("x"), "b": given("by") })),
                node("wave", "sin", json!({ "value": given("x") })),
                node("out", "output", json!({ "product": wire("product"), "wave": wire("wave") })),
            ] },
            "twice": { "parameters": parameters, "nodes": [
                node("in", "input", json!({})),
                call("first", "scaled", given("x")),
                call("second", "scaled", wire("first")),
                node("out", "output", json!({ "value": wire("second") })),
            ] },
        },
        "nodes": [
            node("i", "threadId", json!({})),
            call("four", "twice", wire("i")),
            node("out", "output", json!({ "fourfold": wire("four") })),
        ],
    })
}

#[test]
fn subgraphs_nest_and_leave_out_what_is_not_asked_for() {
    let program = valid(&nested(), Role::Kernel);
    assert!(program.wgsl.contains("let four_second_product = four_first_product * "), "{}", program.wgsl);
    assert!(!program.wgsl.contains("sin("));
    let report = graph::inspect(&nested().to_string(), None);
    assert_eq!(report.role, Role::Kernel);
    assert_eq!(report.subgraphs.get("scaled").unwrap().used, ["in", "product", "out"]);
    let ports = report.subgraphs.get("twice").unwrap().nodes.get("first").unwrap();
    for (found, names) in [(&ports.inputs, ["x", "by"]), (&ports.outputs, ["product", "wave"])] {
        assert_eq!(found.0.len(), 2);
        assert_eq!(names.map(|name| found.get(name)), [Some(&Some(graph::PortType::F32)); 2]);
    }
}

#[test]
fn the_role_follows_from_the_outputs() {
    let role = |source: &str, output: &str| {
        let nodes = json!([node("a", source, json!({})), node("out", "output", json!({ output: wire("a") }))]);
        graph::role_of(&Graph::parse(&json!({ "nodes": nodes }).to_string()).unwrap())
    };
    assert_eq!(role("pi", "height"), Role::Terrain);
    assert_eq!([role("time", "height"), role("position", "displacement")], [Role::Waves; 2]);
    assert_eq!([role("threadId", "height"), role("pi", "circles")], [Role::Kernel; 2]);
}
