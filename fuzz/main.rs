//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. `npm run fuzz` builds and runs it.

#![no_main]

#[allow(dead_code)]
#[path = "../crate/tests/common/made_up.rs"]
mod made_up;
#[path = "../crate/tests/strength/sound.rs"]
mod sound;
#[path = "../crate/tests/strength/targets.rs"]
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    targets::TARGETS.iter().find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
