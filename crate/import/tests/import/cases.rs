//! A small file of each kind that people bring, and its right result in `cases.json`.

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/faults/files");

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}")).unwrap()
}

pub fn right(name: &str) -> Value {
    let cases: Vec<Value> = serde_json::from_slice(&bytes("cases.json")).unwrap();
    cases.into_iter().find(|case| case["file"] == name).unwrap()["right"].take()
}
