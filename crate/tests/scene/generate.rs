//! Seeded inputs for the property tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Rich in the characters that a tokeniser could mistake for structure.
fn text() -> impl Strategy<Value = String> {
    let tricky = prop::sample::select(vec!['"', '\\', '/', '*', ',', ']', '}', '~', '\n', '\u{feff}']);
    vec(prop_oneof![any::<char>(), tricky], 0..12).prop_map(String::from_iter)
}

pub fn json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        (0..12).prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 32, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec((text(), inner), 0..4).prop_map(Value::from_iter)
        ]
    })
}

pub fn scene() -> impl Strategy<Value = Value> {
    let field = (0.0..12.0, -360..360).prop_map(|(force, from)| json!({ "direction": from, "beaufort": force }));
    let object = prop::array::uniform3(-1e7..1e7).prop_map(|position| json!({ "position": position }));
    let water = vec(field, 0..4).prop_map(|sea| json!([{ "waves": { "sea": sea } }]));
    (text(), any::<u32>(), -4e9..4e9, water, vec(object, 0..4)).prop_map(|(title, seed, time, water, objects)| {
        json!({ "title": title, "water": water, "time": time, "seed": seed, "objects": objects })
    })
}
