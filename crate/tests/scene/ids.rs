//! What an edit changes besides its own place: made-up ids that it would shift, and a snapshot.

use crate::{parse, written};
use serde_json::json;

#[test]
fn an_id_is_written_in_only_where_an_edit_would_change_it() {
    let scene = parse(r#"{"water":[{},{"level":1}],"objects":[{},{"mass":2},{"mass":3}],"gauges":[{},{}]}"#);
    let after = |pointer, value, list: &str| scene.with(pointer, value).unwrap().json()[list].clone();
    assert_eq!(after("/objects/2", None, "objects"), json!([{}, { "mass": 2 }]));
    assert_eq!(after("/objects/1", None, "objects"), json!([{}, { "mass": 3, "id": "object3" }]));
    assert_eq!(after("/objects/1/mass", Some(json!(5)), "objects"), json!([{}, { "mass": 5 }, { "mass": 3 }]));
    assert_eq!(after("/water/0", None, "water"), json!([{ "level": 1, "id": "ocean2" }]));
    assert_eq!(after("/gauges/0/id", Some(json!("pier")), "gauges"), json!([{ "id": "pier" }, {}]));
    assert_eq!(after("/gauges/0", None, "gauges"), json!([{ "id": "Gauge 2" }]));
    assert_eq!(after("/objects/0/id", Some(json!("raft")), "objects")[1], json!({ "mass": 2, "id": "object2" }));
}

#[test]
fn the_first_edit_gives_back_the_scene_that_a_snapshot_was_taken_of() {
    let scene = parse(r#"{"objects":[{}],"time":9,"snapshot":{"start":2,"bodies":[{"id":"object"}]}}"#);
    assert_eq!(written(&scene.with("/seed", Some(json!(4))).unwrap()), r#"{"objects":[{}],"time":2,"seed":4}"#);
    assert_eq!(written(&scene.with("/time", Some(json!(4))).unwrap()), r#"{"objects":[{}],"time":4}"#);
}

#[test]
fn a_part_of_an_anchor_that_was_left_out_can_be_set_and_keyed() {
    let scene = parse(r#"{"objects":[{"position":[100,0,7],"mooring":{}}]}"#);
    let edited = scene.with("/objects/0/mooring/anchor/1", Some(json!(-8))).unwrap();
    assert_eq!(edited.json()["objects"][0]["mooring"], json!({ "anchor": [100, -8, 7] }));
    let track = json!({ "target": "/objects/0/mooring/anchor/0", "keys": [{ "value": 3 }] });
    assert!(scene.with("/keyframes/numbers/-", Some(track)).is_ok());
}
