//! Live edits by JSON Pointer.

use crate::{assert_refused, generate, parse, written};
use proptest::prelude::*;
use serde_json::{Value, json};
use spindrift::scene::{Code, Document};

const OCEAN: &str = r#"{"water":[{"type":"ocean"}]}"#;

fn set(scene: &str, pointer: &str, value: Value) -> Value {
    parse(scene).with(pointer, Some(value)).unwrap_or_else(|refusal| panic!("{refusal}")).json()
}

#[test]
fn a_value_is_replaced_where_it_stands_and_reaches_the_scene() {
    let edited = parse(r#"{"time":1,"seed":2,"gravity":3.0}"#).with("/seed", Some(json!(7))).unwrap();
    assert_eq!(written(&edited), r#"{"time":1,"seed":7,"gravity":3.0}"#);
    assert_eq!(edited.scene().seed, 7);
}

#[test]
fn missing_parents_are_made() {
    let stormy = json!({ "water": [{ "type": "ocean", "waves": { "sea": [{ "beaufort": 7 }] } }] });
    assert_eq!(set(OCEAN, "/water/0/waves/sea/0/beaufort", json!(7)), stormy);
    assert_eq!(set("{}", "/water/0/level", json!(2)), json!({ "water": [{ "level": 2 }] }));
    assert_eq!(set(r#"{"terrain":null}"#, "/terrain/cell", json!(2)), json!({ "terrain": { "cell": 2 } }));
    assert_eq!(set("{}", "/assets/0/url", json!("a")), json!({ "assets": { "0": { "url": "a" } } }));
}

#[test]
fn a_missing_list_starts_as_its_default() {
    assert_eq!(set("{}", "/camera/position/1", json!(2)), json!({ "camera": { "position": [0, 2, 30] } }));
    assert_eq!(set("{}", "/objects/-/shape/size/0", json!(4))["objects"], json!([{ "shape": { "size": [4, 1, 1] } }]));
    for second in ["1", "-"] {
        let edited = set(OCEAN, &format!("/water/0/waves/sea/{second}/height"), json!(2));
        assert_eq!(edited["water"][0]["waves"]["sea"], json!([{}, { "height": 2 }]));
    }
}

#[test]
fn a_named_profile_gives_way_to_points() {
    let points = json!([[0, 0], [0.5, 1], [1, 0]]);
    let edited = set(r#"{"water":[{"surf":{"profile":"auto"}}]}"#, "/water/0/surf/profile/points", points.clone());
    assert_eq!(edited["water"][0]["surf"]["profile"], json!({ "points": points }));
}

#[test]
fn a_dash_appends_and_choices_are_lower_cased() {
    assert_eq!(set(OCEAN, "/water/-", json!({ "type": "Ocean" }))["water"][1], json!({ "type": "ocean" }));
}

#[test]
fn names_are_unescaped() {
    assert_eq!(set("{}", "/assets/a~1b~01/url", json!("c")), json!({ "assets": { "a/b~1": { "url": "c" } } }));
}

#[test]
fn the_empty_pointer_is_the_whole_scene() {
    assert_eq!(set(OCEAN, "", json!({ "seed": 3 })), json!({ "seed": 3 }));
    assert_eq!(written(&parse(OCEAN).with("", None).unwrap()), "{}");
}

#[test]
fn none_removes_and_keeps_the_order_of_the_rest() {
    let scene = r#"{"time":1,"seed":2,"objects":[{"id":"a"},{"id":"b"},{"id":"c"}],"water":[{}]}"#;
    let without = |pointer| written(&parse(scene).with(pointer, None).unwrap());
    assert_eq!(without("/time"), scene.replace(r#""time":1,"#, ""));
    assert_eq!(without("/objects/0"), scene.replace(r#"{"id":"a"},"#, ""));
    assert_eq!(without("/water/0/waves/sea/0"), scene.replace("[{}]", r#"[{"waves":{"sea":[]}}]"#));
    for absent in ["/gravity", "/sky/haze", "/objects/3", "/objects/-", "/water/0/waves/sea/0/beaufort"] {
        assert_eq!(without(absent), scene);
    }
}

#[test]
fn a_bad_edit_is_refused_at_its_place() {
    for (pointer, path, cause) in [
        ("/water/0/waves/sea/0/beaufort", Some("/water/0/waves/sea/0/beaufort"), "from 0 to 12"),
        ("/water/0/levle", Some("/water/0/levle"), "\"level\""),
        ("/water/2/level", Some("/water/2"), "list of 1"),
        ("/water/00/level", Some("/water/00"), "list of 1"),
        ("/water/sea/level", Some("/water/sea"), "list of 1"),
        ("/camera/position/3", Some("/camera/position"), "3 numbers"),
        ("/camera/fov/0", Some("/camera/fov"), "a number"),
        ("water/0/level", None, "not a JSON Pointer"),
        ("/assets/a~b", None, "not a JSON Pointer"),
    ] {
        assert_refused(parse(OCEAN).with(pointer, Some(json!(13))), Code::InvalidScene, path, cause);
    }
}

proptest! {
    #![proptest_config(generate::config(4000))]

    #[test]
    fn any_edit_is_refused_or_gives_a_scene_that_holds_it(
        start in prop::sample::select(vec!["", "/water/0", "/water/0/waves", "/water/0/waves/sea/0", "/camera"]),
        tokens in prop::collection::vec(
            prop::sample::select(vec!["0", "1", "-", "", "~1", "sea", "level", "position", "spread", "assets", "url"]),
            0..4,
        ),
        value in prop::option::weighted(0.8, generate::json()),
    ) {
        let pointer = tokens.iter().fold(start.to_owned(), |pointer, token| format!("{pointer}/{token}"));
        match parse(OCEAN).with(&pointer, value.clone()) {
            Ok(edited) => {
                prop_assert_eq!(edited.scene().clone(), Document::parse(&written(&edited)).unwrap().scene().clone());
                if value.is_some() && !tokens.contains(&"-") {
                    prop_assert_eq!(edited.json().pointer(&pointer).cloned(), value);
                }
            }
            Err(refusal) => prop_assert!(refusal.code == Code::InvalidScene && refusal.path.is_some()),
        }
    }
}

#[test]
fn the_camera_stays_with_its_object_through_a_rename_and_lets_go_when_it_is_removed() {
    let read = |scene| spindrift::scene::Document::from_json(scene);
    let scene =
        read(json!({ "camera": { "follow": "boat" }, "objects": [{ "id": "buoy" }, { "id": "boat" }] })).unwrap();
    let followed = |pointer, value| scene.with(pointer, value).unwrap().scene().camera.follow.clone();
    assert_eq!(followed("/objects/0", None).as_deref(), Some("boat"));
    assert_eq!(followed("/objects/1/id", Some(json!("yacht"))).as_deref(), Some("yacht"));
    assert_eq!(followed("/objects/1/mass", Some(json!(9))).as_deref(), Some("boat"));
    assert_eq!([followed("/objects/1", None), followed("/objects", None)], [None, None]);
    assert_eq!(read(json!({ "camera": { "follow": "boat" } })).unwrap_err().path.as_deref(), Some("/camera/follow"));
}
