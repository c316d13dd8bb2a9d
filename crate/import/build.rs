#[path = "../build/reference.rs"]
mod reference;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    reference::look_for_files("../..");
}
