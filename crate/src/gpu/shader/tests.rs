//! Shortening and specialising a shader change nothing that it does.

use super::portability::{linked, parsed};
use crate::constants::{HAS_PATCHES, HAS_RIVERS, HAS_SOLIDS, HAS_TERRAIN, IS_PLAIN};
use crate::gpu::shaders::{ENTRIES, JOINS_CODE, render, water};
use naga::valid::{Capabilities, ValidationFlags, Validator};

#[test]
fn short_shaders_do_what_the_plain_ones_do() {
    // naga refers to everything by number, so its account of a function holds no name.
    let meaning = |path: &std::path::Path| {
        let module = parsed(path);
        let entry_points = module.entry_points.iter().map(|entry| &entry.function);
        let functions = module.functions.iter().map(|(_, function)| function).chain(entry_points);
        let names: Vec<_> = module.entry_points.iter().map(|entry| entry.name.clone()).collect();
        (names, functions.map(|function| format!("{:?}", function.expressions)).collect::<Vec<_>>())
    };
    for path in linked("short") {
        assert!(meaning(&path) == meaning(&path.with_extension("wgsl")), "{path:?}");
    }
}

#[test]
fn every_shader_is_valid_with_no_feature_and_with_all() {
    for entries in ENTRIES.chunk_by(|a, b| a.shader.name == b.shader.name) {
        for features in [0, !JOINS_CODE] {
            let (name, source) = (entries[0].shader.name, entries[0].shader.source(&features.into()));
            let module = naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{name}: {error}"));
            let outcome = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
            outcome.unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        }
    }
}

#[test]
fn a_variant_has_the_code_of_its_features_alone() {
    let calls = |features: u32, call: &str| {
        render::water::WATER_FRAGMENT.shader.source(&features.into()).matches(call).count() - 1
    };
    // One is in the block of `if has(…)`, and the other follows `if !has(…) { return …; }`.
    assert_eq!([0, HAS_SOLIDS].map(|features| calls(features, "look_below(")), [0, 1]);
    assert_eq!([0, HAS_PATCHES].map(|features| calls(features, "wake_coordinates(")), [0, 1]);
}

#[test]
fn an_entry_point_is_specialised_only_by_what_it_reaches() {
    assert_eq!(water::query::SAMPLE_TERRAIN.features, HAS_RIVERS);
    let features = water::query::SAMPLE_WATER.features;
    assert_eq!(features & (HAS_TERRAIN | JOINS_CODE | IS_PLAIN), HAS_TERRAIN | JOINS_CODE);
    assert_eq!(render::water::WATER_FRAGMENT.features & JOINS_CODE, 0);
}
