//! Bodies do the same whatever the frame rate or the place, and carry on through edits.

use crate::reference::assert_near;
use crate::support::{World, calm, ocean, swell};
use glam::DVec3;
use serde_json::{Value, json};

fn crates_at_sea() -> Value {
    let mut scene = ocean(json!({ "sea": [{ "beaufort": 6 }] }));
    scene["objects"] = json!([{ "id": "crate", "position": [0, 2, 0], "scatter": { "count": 5 } }, { "id": "lone" }]);
    scene
}

#[test]
fn bodies_are_identical_at_any_frame_rate_whoever_is_asking() {
    let world = World::load(crates_at_sea());
    let start = world.objects();
    world.step(3.0);
    let stepped = world.objects();
    assert_ne!(stepped, start);
    for rate in [30, 60, 144, 240] {
        world.reload(crates_at_sea());
        for _ in 0..3 {
            world.with(move |engine| (0..rate).for_each(|_| engine.advance(1.0 / f64::from(rate))));
            world.objects();
        }
        assert_eq!(world.objects(), stepped, "{rate} Hz");
    }
}

#[test]
fn a_minute_in_a_hidden_tab_is_four_steps() {
    let world = World::load(crates_at_sea());
    world.step(4.0 / 60.0);
    let stepped = world.objects();
    world.reload(crates_at_sea());
    world.with(|engine| engine.advance(60.0));
    assert_eq!(world.objects(), stepped);
}

#[test]
fn a_crate_moves_the_same_a_thousand_kilometres_out() {
    let world = World::load(json!({}));
    // Whole wavelengths away, and not whole cells, it meets the same wave.
    let [near, far] = [DVec3::ZERO, DVec3::new(1_000_100.0, 0.0, -1_000_000.7)].map(|origin| {
        let mut scene = ocean(swell(2.0, 270.0));
        scene["water"][0]["waves"]["waves"][0]["wavelength"] = json!(50);
        let position = (origin + DVec3::new(0.3, 2.0, 0.0)).to_array();
        scene["objects"] = json!([{ "density": 150, "position": position, "velocity": [1, 0, 0] }]);
        world.reload(scene);
        world.step(8.0);
        let body = world.objects().remove(0);
        (body.position - origin, body.velocity)
    });
    assert_near(far.0.distance(near.0), 0.0, 2e-3, "position");
    assert_near(far.1.distance(near.1), 0.0, 2e-3, "velocity");
}

#[test]
fn an_edit_restarts_only_the_body_whose_start_it_changes() {
    let world = World::load(crates_at_sea());
    world.step(1.0);
    let states = || world.objects().into_iter().map(|body| (body.id, body.position, body.rotation, body.velocity));
    let before: Vec<_> = states().collect();
    world.set("/water/0/waves/sea/0/beaufort", 3);
    world.set("/objects/0/material", "oak");
    world.set("/objects/0/scatter/count", 7);
    world.set("/objects/-", json!({ "id": "late" }));
    let after: Vec<_> = states().collect();
    assert!(after.len() == 9 && before.iter().all(|state| after.contains(state)), "{before:?}\n{after:?}");
    assert_eq!(world.objects()[0].mass, 750.0);

    world.set("/objects/1/position", [4, 9, 0]);
    let moved: Vec<_> =
        states().filter(|state| !after.contains(state)).map(|(id, position, ..)| (id, position)).collect();
    assert_eq!(moved, [("lone".to_owned(), DVec3::new(4.0, 9.0, 0.0))]);
}

#[test]
fn scattered_copies_are_numbered_seeded_and_inside_their_area() {
    let scatter = json!({ "count": 40, "area": [100, -30, 140, -10] });
    let world = World::load(calm([json!({ "id": "crate", "position": [0, 3, 0], "scatter": scatter })]));
    let first = world.objects();
    assert_eq!(first.len(), 40);
    world.set("/seed", 2);
    for (index, (body, reseeded)) in first.iter().zip(world.objects()).enumerate() {
        assert_eq!(body.id, format!("crate.{index}"));
        assert_eq!(body.position, body.position.clamp(DVec3::new(100.0, 3.0, -30.0), DVec3::new(140.0, 3.0, -10.0)));
        assert!(
            reseeded.position != body.position && first[..index].iter().all(|other| other.position != body.position)
        );
    }
    world.set("/seed", 1);
    assert_eq!(world.objects(), first);
}
