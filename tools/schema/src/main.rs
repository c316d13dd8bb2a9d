//! Prints the JSON Schema that the scene's Rust types declare.

fn main() {
    println!("{:#}", spindrift::scene::schema());
}
