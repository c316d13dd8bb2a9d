//! What tracks may say, their curves, and how they follow edits.

use crate::assert_refused;
use serde_json::{Value, json};
use spindrift::scene::{Code, Document};

fn scene(tracks: Value) -> Value {
    json!({
        "water": [{ "id": "sea", "waves": { "sea": [{ "beaufort": 3 }] } }],
        "objects": [{ "id": "a" }, { "id": "b" }, { "mass": 5 }],
        "keyframes": { "numbers": tracks },
    })
}

fn track(target: &str, values: &[f64]) -> Value {
    let keys: Vec<Value> = (0..).zip(values).map(|(time, value)| json!({ "time": time, "value": value })).collect();
    json!({ "target": target, "keys": keys })
}

#[test]
fn a_track_is_refused_with_its_fault() {
    let backward = json!({ "target": "/gravity", "keys": [{ "time": 2, "value": 9 }, { "time": 2, "value": 9 }] });
    for (track, place, cause) in [
        (track("/water/0/levle", &[1.0]), "target", "not a number of this scene"),
        (track("/water/1/level", &[1.0]), "target", "not a number of this scene"),
        (track("/water/0/id", &[1.0]), "target", "not a number of this scene"),
        (track("/water/0/current", &[1.0]), "target", "not a number of this scene"),
        (track("level", &[1.0]), "target", "not a JSON Pointer"),
        (track("/time", &[1.0]), "target", "cannot change with time"),
        (track("/water/0/waves/sea/0/beaufort", &[1.0, 13.0]), "keys/1/value", "from 0 to 12, not 13"),
        (track("/water/0/waves/sea/0/height", &[1.0]), "target", "both by beaufort and by height"),
        (backward, "keys/1/time", "later than the key before"),
    ] {
        let path = format!("/keyframes/numbers/0/{place}");
        assert_refused(Document::from_json(scene(json!([track]))), Code::InvalidScene, Some(&path), cause);
    }
    let twice = scene(json!([track("/sky/haze", &[0.0]), track("/sky/haze", &[1.0])]));
    assert_refused(Document::from_json(twice), Code::InvalidScene, Some("/keyframes/numbers/1/target"), "already");
}

#[test]
fn easings_follow_their_formulas() {
    let sine = 0.5 * (1.0 - std::f64::consts::FRAC_1_SQRT_2);
    for (easing, share) in
        [("linear", 0.25), ("smooth", 0.15625), ("sine", sine), ("in", 0.0625), ("out", 0.4375), ("hold", 0.0)]
    {
        let keys = json!([{ "time": 2, "value": 1, "easing": easing }, { "time": 6, "value": 3 }]);
        let document = Document::from_json(scene(json!([{ "target": "/gravity", "keys": keys }]))).unwrap();
        let curve = document.scene().keyframes.curves().remove(0);
        assert!((curve.value_at(3.0) - (1.0 + 2.0 * share)).abs() < 1e-12, "{easing}");
        assert_eq!([0.0, 2.0, 6.0, 99.0].map(|time| curve.value_at(time)), [1.0, 1.0, 3.0, 3.0]);
    }
}

#[test]
fn smooth_runs_through_a_key_without_stopping_or_overshooting() {
    let document = Document::from_json(scene(json!([track("/gravity", &[1.0, 2.0, 3.0, 30.0, 30.5])]))).unwrap();
    let curve = document.scene().keyframes.curves().remove(0);
    assert!(((curve.value_at(1.0001) - curve.value_at(0.9999)) / 0.0002 - 1.0).abs() < 1e-3);
    let values: Vec<f64> = (0..=400).map(|step| curve.value_at(f64::from(step) / 100.0)).collect();
    assert!(values.is_sorted_by(|a, b| a < b));
}

#[test]
fn tracks_move_and_go_with_their_owners() {
    let tracks = (0..3).map(|index| track(&format!("/objects/{index}/drag"), &[f64::from(index)]));
    let document = Document::from_json(scene(tracks.collect())).unwrap();
    // Each track that is left, as its first owner's index and its owner's index now.
    let owners = |pointer: &str, value: Option<Value>| -> Vec<(f64, char)> {
        let edited = document.with(pointer, value).unwrap();
        let tracks = edited.scene().keyframes.numbers.iter();
        tracks.map(|track| (track.keys[0].value, track.target.chars().nth("/objects/".len()).unwrap())).collect()
    };
    assert_eq!(owners("/objects/0", None), [(1.0, '0'), (2.0, '1')]);
    assert_eq!(owners("/objects", None), []);
    assert_eq!(owners("/objects", Some(json!([{ "mass": 5 }, { "id": "a" }]))), [(0.0, '1'), (2.0, '0')]);
    let inserted = json!([{ "id": "a" }, { "id": "a2" }, { "id": "b", "mass": 1 }, { "mass": 5 }]);
    assert_eq!(owners("/objects", Some(inserted)), [(0.0, '0'), (1.0, '2'), (2.0, '3')]);
    for (pointer, value) in [("/objects/1/id", json!("renamed")), ("/objects/2/mass", json!(6))] {
        assert_eq!(owners(pointer, Some(value)), [(0.0, '0'), (1.0, '1'), (2.0, '2')]);
    }
}

#[test]
fn a_track_outlasts_another_wave_system_but_not_another_form_of_sea() {
    let document = Document::from_json(scene(json!([track("/water/0/waves/sea/0/beaufort", &[2.0, 8.0])]))).unwrap();
    let left =
        |pointer: &str, value: Value| document.with(pointer, Some(value)).unwrap().scene().keyframes.numbers.len();
    assert_eq!(left("/water/0/waves/system", json!("none")), 1);
    assert_eq!(left("/water/0/waves/sea/0", json!({ "height": 2 })), 0);
}

#[test]
fn keys_that_all_but_coincide_give_values_between_them() {
    let keys =
        [(-1e-300, 1), (0.0, 2), (1e-300, 3), (1.0, 4)].map(|(time, value)| json!({ "time": time, "value": value }));
    let document = Document::from_json(scene(json!([{ "target": "/gravity", "keys": keys }]))).unwrap();
    assert_eq!(document.scene().keyframes.curves()[0].value_at(0.0), 2.0);
}
