//! What is selected shows as such, and nothing else changes.

use crate::screen::Pixel;
use crate::support::{World, block};
use serde_json::json;
use spindrift::engine::Selection;

const SIDE: u32 = 96;

#[test]
fn a_selected_lake_or_object_is_tinted_and_outlined_until_it_is_gone() {
    let still = json!({ "system": "none" });
    let outline = [[-20, -20], [0, -20], [0, 20], [-20, 20]];
    // From straight above, a pixel is a metre.
    let world = World::load(json!({
        "camera": { "position": [0, 480, 0], "target": [0, 0, 0], "fov": 2.0 * 0.1f64.atan().to_degrees() },
        "render": { "debug": "foam" },
        "water": [{ "id": "sea", "waves": still }, { "id": "pond", "type": "lake", "outline": outline, "waves": still }],
        "objects": [block([10.0, 1.0, 10.0], json!({ "id": "raft", "position": [25, 0, 0], "fixed": true }))],
    }));
    let select = |selection: Option<Selection>| world.with(move |engine| engine.select(selection));
    let plain = world.picture(SIDE, SIDE);
    let changes = |xs: [i32; 4]| {
        let picture = world.picture(SIDE, SIDE);
        let at = |picture: &[Pixel], x: i32| picture[(SIDE * SIDE / 2 + SIDE / 2).strict_add_signed(x) as usize];
        xs.map(|x| match at(&picture, x).iter().zip(at(&plain, x)).map(|(a, b)| a.abs_diff(b)).max() {
            Some(0) => "same",
            Some(..50) => "tint",
            _ => "line",
        })
    };

    assert!(select(Some(Selection::Water("pond".into()))));
    assert_eq!(changes([-23, -20, -10, 25]), ["same", "line", "tint", "same"]);
    assert!(!select(Some(Selection::Object("pond".into()))));
    assert_eq!(world.with(|engine| engine.selected().cloned()), Some(Selection::Water("pond".into())));
    assert!(select(Some(Selection::Object("raft".into()))));
    assert_eq!(changes([-10, 16, 19, 25]), ["same", "same", "line", "tint"]);

    world.with(|engine| engine.shows_selection = false);
    let hidden = world.picture(SIDE, SIDE);
    world.with(|engine| engine.shows_selection = true);
    assert!(hidden == plain);
    world.set("/objects/0/id", "other");
    assert_eq!(world.with(|engine| engine.selected().cloned()), None);
}
