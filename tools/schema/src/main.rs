//! Prints the JSON Schema that the scene's Rust types declare or, given `nodes`, the catalogue of graph nodes.

fn main() {
    let wants_nodes = std::env::args().nth(1).is_some_and(|argument| argument == "nodes");
    println!("{:#}", if wants_nodes { spindrift::graph::catalogue() } else { spindrift::scene::schema() });
}
