//! Real files and what `tests/reference/files.json` says of them. The files are not part of the repository: they are
//! read from `../shared/reference/files` beside it, and the tests that need them are ignored without them.

use std::path::Path;

use serde_json::Value;

const TABLE: &str = include_str!("../../../../tests/reference/files.json");

pub struct Case {
    pub name: String,
    pub bytes: Vec<u8>,
    pub expected: Value,
    pub tolerance: Value,
}

/// The cases of one kind.
pub fn cases(kind: &str) -> Vec<Case> {
    let table: Value = serde_json::from_str(TABLE).unwrap();
    let listed: Vec<&Value> = table["cases"].as_array().unwrap().iter().filter(|case| case["kind"] == kind).collect();
    assert!(!listed.is_empty(), "the table has no case of kind {kind}");
    let load = |case: &Value| {
        let file = case["file"].as_str().unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference").join(file);
        let (name, bytes) = (file.trim_start_matches("files/").to_owned(), std::fs::read(path).unwrap());
        assert_eq!(case["size"], bytes.len(), "{file} is not the file that the table describes");
        Case { name, bytes, expected: case["expected"].clone(), tolerance: case["tolerance"].clone() }
    };
    listed.into_iter().map(load).collect()
}
