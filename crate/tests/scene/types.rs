//! The typed scene: defaults, and refusals that give the place and the cause.

use crate::{assert_refused, parse};
use serde_json::{Value, json};
use spindrift::scene::{Code, Document, Waves};

#[track_caller]
fn assert_invalid(json: Value, path: &str, cause: &str) {
    assert_refused(Document::from_json(json.clone()), Code::InvalidScene, Some(path), cause);
    assert_refused(Document::from_json(json), Code::InvalidScene, Some(path), path);
}

fn with_waves(waves: Value) -> Value {
    json!({ "water": [{ "waves": waves }] })
}

#[test]
fn an_empty_scene_has_nothing_in_it() {
    let document = parse("{}");
    let scene = document.scene();
    assert_eq!((scene.version, scene.gravity, scene.time), (1, 9.81, 0.0));
    assert!(scene.terrain.is_none() && scene.water.is_empty() && scene.objects.is_empty() && scene.zones.is_empty());
}

#[test]
fn water_has_the_published_defaults() {
    let document = parse(r#"{"version":1,"water":[{"type":"ocean"},{"type":"lake","outline":[[0,0],[9,0],[0,9]]}]}"#);
    let [ocean, lake] = &document.scene().water[..] else { panic!("two bodies were given") };
    assert_eq!((ocean.density(), ocean.depth(), ocean.current), (1025.0, 4000.0, [0.0; 3]));
    assert_eq!(lake.density(), 1000.0);
    let Waves::Spectral(waves) = &ocean.waves else { panic!("the default system is spectral") };
    assert_eq!((waves.components, waves.sea.len(), waves.sea[0].spread), (128, 1, 30.0));
}

#[test]
fn the_settings_of_another_wave_system_are_kept_and_still_checked() {
    let waves = |force: u32| with_waves(json!({ "system": "legacy", "sea": [{ "beaufort": force }], "waves": [{}] }));
    let document = Document::from_json(waves(5)).unwrap();
    assert!(matches!(&document.scene().water[0].waves, Waves::Legacy(legacy) if legacy.displacement == [1.0; 3]));
    assert_eq!(document.json(), waves(5));
    assert_invalid(waves(13), "/water/0/waves/sea/0/beaufort", "from 0 to 12, not 13");
}

#[test]
fn things_without_an_id_get_one_that_is_free() {
    let document =
        parse(r#"{"objects":[{},{"id":"object"},{"id":"object2"},{},{"id":"crate","scatter":{"count":2}}]}"#);
    let ids: Vec<String> = document.scene().objects.iter().flat_map(|object| object.body_ids()).collect();
    assert_eq!(ids, ["object3", "object", "object2", "object4", "crate.0", "crate.1"]);
}

#[test]
fn an_unknown_field_is_refused_with_the_nearest_name() {
    for (json, path, nearest) in [
        (json!({ "waters": [] }), "/waters", "water"),
        (json!({ "Gravity": 9 }), "/Gravity", "gravity"),
        (json!({ "sky": { "sun_elevation": 9 } }), "/sky/sun_elevation", "sunElevation"),
        (json!({ "objects": [{ "centreOfMass": [0, 0, 0] }] }), "/objects/0/centreOfMass", "centerOfMass"),
        (with_waves(json!({ "sytem": "none" })), "/water/0/waves/sytem", "system"),
        (with_waves(json!({ "sea": [{ "beufort": 5 }] })), "/water/0/waves/sea/0/beufort", "beaufort"),
        (json!({ "assets": { "a/b~": { "uri": "" } } }), "/assets/a~1b~0/uri", "url"),
    ] {
        assert_invalid(json, path, &format!("\"{nearest}\""));
    }
}

#[test]
fn a_value_of_the_wrong_kind_or_size_is_refused() {
    for (json, path, cause) in [
        (json!([]), "", "must be an object"),
        (json!({ "version": 3, "moons": 3 }), "/version", "newer"),
        (json!({ "gravity": "9.81" }), "/gravity", "a number, not the text \"9.81\""),
        (json!({ "gravity": null }), "/gravity", "a number, not null"),
        (json!({ "gravity": 0 }), "/gravity", "m/s², not 0"),
        (json!({ "seed": 1.5 }), "/seed", "whole number"),
        (json!({ "water": {} }), "/water", "a list"),
        (json!({ "water": [{ "type": "sea" }] }), "/water/0/type", "ocean, lake"),
        (json!({ "camera": { "target": [0, 0] } }), "/camera/target", "3 numbers, not a list of 2"),
        (json!({ "objects": [{ "fixed": 1 }] }), "/objects/0/fixed", "true or false"),
        (json!({ "objects": [{ "shape": { "size": [1, -1, 1] } }] }), "/objects/0/shape/size/1", "not -1"),
        (with_waves(json!({ "components": 513 })), "/water/0/waves/components", "to 512"),
    ] {
        assert_invalid(json, path, cause);
    }
}

#[test]
fn fields_that_contradict_each_other_are_refused() {
    for (json, path, cause) in [
        (json!({ "camera": { "position": [0, 0, 0] } }), "/camera/target", "differ"),
        (json!({ "terrain": { "columns": 2, "heights": [0, 0, 0, 0, 0] } }), "/terrain/heights", "full rows of 2"),
        (json!({ "water": [{ "type": "lake" }] }), "/water/0/outline", "3 points"),
        (json!({ "water": [{ "holes": [[[0, 0]]] }] }), "/water/0/holes/0", "3 points"),
        (json!({ "water": [{ "type": "river", "path": [{}] }] }), "/water/0/path", "2 points"),
        (json!({ "water": [{ "type": "river", "path": [{}, {}] }] }), "/water/0/path/1/position", "1 cm aside"),
        (json!({ "water": [{ "flow": {} }] }), "/water/0/flow", "only for a river"),
        (json!({ "water": [{ "zone": "bay" }] }), "/water/0/zone", "\"bay\""),
        (json!({ "water": [{ "id": "a" }, { "id": "a" }] }), "/water/1/id", "repeats"),
        (json!({ "zones": [{ "area": [5, 0, 0, 5] }] }), "/zones/0/area", "[x0, z0, x1, z1]"),
        (json!({ "objects": [{ "rotation": [0, 0, 0, 0] }] }), "/objects/0/rotation", "all zero"),
        (json!({ "assets": { "hull": {} } }), "/assets/hull", "url or data"),
        (with_waves(json!({ "minWavelength": 9, "maxWavelength": 1 })), "/water/0/waves/minWavelength", "exceed"),
        (with_waves(json!({ "foamThreshold": [1, 0] })), "/water/0/waves/foamThreshold", "[low, high]"),
    ] {
        assert_invalid(json, path, cause);
    }
}

#[test]
fn a_wave_field_has_one_complete_form() {
    for (field, place, cause) in [
        (json!({ "beaufort": 5, "height": 2 }), "", "both by beaufort and by height"),
        (json!({ "densities": [1, 1] }), "/frequencies", "at least 2"),
        (json!({ "frequencies": [0.1, 0.2] }), "/densities", "must be given"),
        (json!({ "frequencies": [0.2, 0.1], "densities": [1, 1] }), "/frequencies/1", "higher"),
        (json!({ "frequencies": [0.1, 0.2], "densities": [1, 1], "spreads": [9] }), "/spreads", "each of the 2"),
    ] {
        assert_invalid(with_waves(json!({ "sea": [field] })), &format!("/water/0/waves/sea/0{place}"), cause);
    }
}

#[test]
fn an_id_may_not_be_that_of_a_scattered_copy() {
    let scene = parse(r#"{ "objects": [{ "id": "crate.3" }, { "id": "crate", "scatter": { "count": 3 } }] }"#);
    let one_more = scene.with("/objects/1/scatter/count", Some(json!(4)));
    assert_refused(one_more, Code::InvalidScene, Some("/objects/0/id"), "\"crate.3\"");
}
