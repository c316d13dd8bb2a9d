//! Real files and what `tests/reference/files.json` says of them. The files are not part of the repository: they are
//! read from `../shared/reference/files` beside it, and tests say so when they are not there.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

const TABLE: &str = include_str!("../../../../tests/reference/files.json");

pub struct Case {
    pub name: String,
    pub bytes: Vec<u8>,
    pub expected: Value,
    pub tolerance: Value,
}

/// The cases of one kind whose files are present.
pub fn cases(kind: &str) -> Vec<Case> {
    let table: Value = serde_json::from_str(TABLE).unwrap();
    let listed: Vec<&Value> = table["cases"].as_array().unwrap().iter().filter(|case| case["kind"] == kind).collect();
    assert!(!listed.is_empty(), "the table has no case of kind {kind}");
    let load = |case: &Value| {
        let file = case["file"].as_str().unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference").join(file);
        if !path.exists() {
            // Straight to the stream, since the test harness hides `eprintln!` for a test that passes.
            std::io::stderr().write_all(format!("skipped: ../shared/reference/{file} is absent\n").as_bytes()).unwrap();
            return None;
        }
        let (name, bytes) = (file.trim_start_matches("files/").to_owned(), std::fs::read(path).unwrap());
        assert_eq!(case["size"], bytes.len(), "{file} is not the file that the table describes");
        Some(Case { name, bytes, expected: case["expected"].clone(), tolerance: case["tolerance"].clone() })
    };
    listed.into_iter().filter_map(load).collect()
}
