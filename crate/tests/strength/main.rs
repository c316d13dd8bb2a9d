//! Input at its worst: the fuzzer's targets and cases, made-up scenes, every limit, and growth. Needs no GPU.

mod growth;
#[path = "../common/large.rs"]
mod large;
mod limits;
#[path = "../common/made_up.rs"]
mod made_up;
mod memory;
mod properties;
mod sound;
mod targets;
