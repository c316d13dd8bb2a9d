//! Makes a panic a bare trap, so that wasm-opt can drop the messages' code. Stable Rust has no switch for that.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

/// The ends of the names of functions that never return.
const FAILURES: [&str; 13] = [
    "::slice_index_fail",
    "::slice_error_fail",
    "::slice_error_fail_rt",
    "::len_mismatch_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::assert_failed",
    "::capacity_overflow",
    "::handle_alloc_error",
    "::handle_error",
    "::panic_already_borrowed",
    "::panic_already_mutably_borrowed",
    "::panic_access_error",
];

/// Only a panic's message spells these types with `Debug`.
fn is_for_panics(name: &str) -> bool {
    let is_debug = name.ends_with(" as core::fmt::Debug>::fmt");
    let is_std = ["core::", "alloc::", "std::"].iter().any(|root| name.starts_with(root));
    ["core::panicking::", "console_error_panic_hook::hook"].iter().any(|start| name.starts_with(start))
        || is_std && FAILURES.iter().any(|end| name.ends_with(end))
        || is_debug
            && ["<f32 ", "<f64 ", "<core::", "<serde_json::", "<wgpu_types::"]
                .iter()
                .any(|start| name.starts_with(start))
}

pub fn strip(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if let (Some(name), FunctionKind::Local(body)) = (&function.name, &mut function.kind)
            && is_for_panics(&without_hashes(name))
        {
            let mut body = body.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    let segments: Vec<_> = module.data.iter().map(walrus::Data::id).collect();
    for segment in segments {
        let segment = module.data.get_mut(segment);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            blank_locations(&mut segment.value, address as usize);
        }
    }
}

/// Names come as `core[1f2e]::cell::…` or as `core::cell::…::h1f2e`.
fn without_hashes(name: &str) -> String {
    let is_hash = |text: &str| text.len() >= 12 && text.chars().all(|digit| digit.is_ascii_hexdigit());
    let name = name.rsplit_once("::h").filter(|(_, hash)| is_hash(hash)).map_or(name, |(name, _)| name);
    name.split(['[', ']']).filter(|part| !is_hash(part)).collect()
}

/// Zeroes each `core::panic::Location`: a file name's address and length, a line and a column. The name goes too, and with
/// it the paths of the machine that built the module.
fn blank_locations(data: &mut [u8], address: usize) {
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| data[at + byte])) as usize;
    let mut blanks = Vec::new();
    for at in (address.next_multiple_of(4) - address..data.len().saturating_sub(15)).step_by(4) {
        let Some(start) = word(at).checked_sub(address) else { continue };
        let name = start..start + word(at + 4);
        let is_path = |text: &[u8]| text.ends_with(b".rs") && !text.iter().any(u8::is_ascii_control);
        if name.len() < 1000 && data.get(name.clone()).is_some_and(is_path) {
            blanks.extend([at..at + 16, name]);
        }
    }
    blanks.into_iter().for_each(|range| data[range].fill(0));
}
