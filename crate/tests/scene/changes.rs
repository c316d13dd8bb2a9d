//! What an edit dirties, by the flags that are declared with the parameters.

use crate::parse;
use serde_json::{Value, json};
use spindrift::parameter::pointer::keys;
use spindrift::scene::{Dirty, Document};
use spindrift_model::Heights;
use std::sync::Arc;

const FLAGS: [Dirty; 4] = [Dirty::WATER, Dirty::SURFACE, Dirty::BODIES, Dirty::STEPS];
const SEA: Dirty = Dirty::WATER.union(Dirty::SURFACE);

fn dirtied(before: &Document, after: &Document) -> Dirty {
    FLAGS.into_iter().filter(|&flag| after.dirties(before, flag)).fold(Dirty::NOTHING, Dirty::union)
}

#[test]
fn an_edit_dirties_what_is_declared_at_its_place() {
    let before = parse(
        r#"{ "terrain": { "heights": [0, 1, 2, 3] }, "water": [{}], "objects": [{}], "assets": { "a": { "data": "AA" } } }"#,
    );
    let cases: [(&str, Value, Dirty); 24] = [
        ("/title", json!("Reef"), Dirty::NOTHING),
        ("/time", json!(5), Dirty::NOTHING),
        ("/camera/position/1", json!(20), Dirty::NOTHING),
        ("/sky/haze", json!(0.9), Dirty::NOTHING),
        ("/render/debug", json!("foam"), Dirty::NOTHING),
        ("/ground/growth", json!(0.1), Dirty::NOTHING),
        ("/gauges", json!([{}]), Dirty::NOTHING),
        ("/keyframes/camera/keys", json!([{}]), Dirty::NOTHING),
        ("/keyframes/numbers", json!([{ "target": "/gravity" }]), Dirty::SURFACE),
        ("/events/minRelativeSpeed", json!(2), Dirty::STEPS),
        ("/loop", json!(10), SEA),
        ("/zones", json!([{}]), SEA),
        ("/terrain/heights/3", json!(4), SEA),
        ("/water/1", json!({}), SEA),
        ("/water/0/waves/system", json!("fft"), SEA),
        ("/water/0/waves/sea/0/beaufort", json!(7), SEA),
        ("/water/0/surf/baked", json!(2048), SEA),
        ("/water/0/id", json!("bay"), Dirty::WATER),
        ("/water/0/look/absorption", json!([1, 1, 1]), Dirty::WATER),
        ("/objects/0/mass", json!(3), Dirty::BODIES),
        ("/objects/0/shape", json!({ "type": "sphere" }), Dirty::BODIES),
        ("/assets/a/data", json!("BB"), Dirty::BODIES.union(Dirty::SURFACE)),
        ("/gravity", json!(3.7), SEA.union(Dirty::BODIES)),
        ("/seed", json!(2), SEA.union(Dirty::BODIES)),
    ];
    for (pointer, value, expected) in cases {
        let after = before.with(pointer, Some(value)).unwrap();
        assert_eq!(dirtied(&before, &after), expected, "{pointer}");
        assert_eq!(dirtied(&after, &before), expected, "undoing {pointer}");
        for document in [&before, &after] {
            assert_eq!(document.scene().dirty_at(&keys(pointer)), expected, "at {pointer}");
        }
    }
    assert_eq!(before.scene().dirty_at(&[]), Dirty::ALL);
}

#[test]
fn writing_out_a_default_dirties_nothing() {
    let written = r#"{ "gravity": 9.81, "water": [{ "id": "ocean", "waves": { "sea": [{ "spread": 30 }] } }] }"#;
    assert_eq!(dirtied(&parse(r#"{ "water": [{}] }"#), &parse(written)), Dirty::NOTHING);
}

#[test]
fn other_heights_dirty_what_their_terrain_does() {
    let before =
        parse(r#"{ "terrain": { "type": "heightmap", "asset": "a" }, "assets": { "a": { "url": "a.png" } } }"#);
    let mut after = before.clone();
    after.supply_heights(Arc::new(Heights { columns: 2, values: vec![0.0; 4], cell: 1.0, file_cell: 1.0 })).unwrap();
    assert_eq!(dirtied(&before, &after), SEA);
    assert_eq!(dirtied(&after, &after.clone()), Dirty::NOTHING);
}
