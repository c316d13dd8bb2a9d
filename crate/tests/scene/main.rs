//! The scene room: its types, its text, edits and links. Needs no GPU.

mod assets;
mod changes;
mod edit;
mod generate;
mod ids;
mod keyframes;
mod limits;
mod link;
mod long_lists;
mod solids;
mod text;
mod types;

use spindrift::scene::{Code, Document, OceanError};

fn parse(text: &str) -> Document {
    Document::parse(text).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// Compact JSON, which unlike `Value`'s equality shows the order of keys.
fn written(document: &Document) -> String {
    document.text()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, OceanError>, code: Code, path: Option<&str>, cause: &str) {
    let Err(refusal) = result else { panic!("accepted, though \"{cause}\" was expected") };
    assert_eq!((refusal.code, refusal.path.as_deref()), (code, path), "{refusal}");
    assert!(refusal.message.contains(cause), "\"{cause}\" is not in: {refusal}");
}
