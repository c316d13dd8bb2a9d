//! Open hulls: the air that they enclose, flooding, and the dry inside in the picture.

use crate::reference::assert_near;
use crate::screen::change;
use crate::support::{World, calm};
use glam::{DQuat, DVec2, DVec3};
use serde_json::{Value, json};

const WALL: f64 = 0.04;

/// A box with no lid, made of five slabs. Its origin is under the middle of its floor.
fn tub(size: [f64; 3], mut object: Value) -> Value {
    let [x, y, z] = size;
    let slab =
        |size: [f64; 3], position: [f64; 3]| json!({ "shape": { "type": "box", "size": size }, "position": position });
    let mut parts = vec![slab([x, WALL, z], [0.0, WALL / 2.0, 0.0])];
    for side in [-0.5, 0.5] {
        parts.push(slab([WALL, y - WALL, z], [side * (x - WALL), (y + WALL) / 2.0, 0.0]));
        parts.push(slab([x - 2.0 * WALL, y - WALL, WALL], [0.0, (y + WALL) / 2.0, side * (z - WALL)]));
    }
    object["shape"] = json!({ "type": "compound", "parts": parts });
    object
}

const SKIP: [f64; 3] = [2.0, 1.0, 3.0];
const ROOM: f64 = (2.0 - 2.0 * WALL) * (1.0 - WALL) * (3.0 - 2.0 * WALL);

fn loaded(draft: f64) -> Value {
    let ballast = json!([{ "mass": 1025.0 * 6.0 * draft - 1000.0, "position": [0, 0.1, 0] }]);
    tub(SKIP, json!({ "id": "skip", "mass": 1000, "ballast": ballast, "position": [0, -draft, 0] }))
}

#[test]
fn a_steel_tub_floats_dry_at_the_draft_of_a_closed_box() {
    let world = World::load(calm([tub(SKIP, json!({ "material": "steel", "position": [0, -0.7, 0] }))]));
    world.step(20.0);
    let (body, mass) = (&world.objects()[0], 7850.0 * (6.0 - ROOM));
    assert_near(-body.position.y, mass / 1025.0 / 6.0, 0.004, "draft");
    assert_near(body.submerged_volume, mass / 1025.0, 0.01, "displacement");
    assert_eq!(body.flooded_volume, 0.0);
}

#[test]
fn loaded_past_its_rim_it_floods_and_sinks() {
    let world = World::load(calm([loaded(0.9)]));
    world.step(5.0);
    assert_eq!(world.objects()[0].flooded_volume, 0.0);
    world.set("/objects/0/ballast/0/mass", 5400);
    world.step(20.0);
    let body = &world.objects()[0];
    assert!(body.position.y < -10.0, "{body:?}");
    assert_near(body.flooded_volume, ROOM, 0.02 * ROOM, "water inside");
    assert_near(body.submerged_volume, 6.0 - ROOM, 0.005, "only its walls displace");
}

#[test]
fn it_starts_full_under_water_and_a_wooden_one_comes_up_swamped() {
    let world = World::load(calm([tub(SKIP, json!({ "position": [0, -3, 0] }))]));
    assert_near(world.objects()[0].submerged_volume, 6.0 - ROOM, 1e-4, "at the start");
    world.step(40.0);
    let body = &world.objects()[0];
    assert!(body.flooded_volume > 0.4 * ROOM && body.position.y > -1.5 && body.velocity.length() < 0.05, "{body:?}");
}

#[test]
fn loose_water_tips_a_crate_that_the_same_weight_of_ballast_would_not() {
    let size = [1.0, 1.0, 2.0];
    let heeled = |degrees: f64, y: f64| json!({ "mass": 150, "position": [0, y, 0], "rotation": DQuat::from_rotation_z(degrees.to_radians()).to_array() });
    // With one side of its rim dipped, it starts with a pool inside.
    let world = World::load(calm([tub(size, heeled(35.0, -0.56))]));
    let taken = world.objects()[0].flooded_volume;
    assert!((0.4 * 1.77..0.75 * 1.77).contains(&taken), "{taken} m³");
    world.step(30.0);
    let tilt = |world: &World| (world.objects()[0].rotation * DVec3::Y).angle_between(DVec3::Y).to_degrees();
    assert!(tilt(&world) > 10.0, "{:?}", world.objects());

    let mut ballasted = tub(size, heeled(10.0, -0.6));
    let depth = taken / (0.92 * 1.92);
    ballasted["ballast"] = json!([{ "mass": 1025.0 * taken, "position": [0, WALL + depth / 2.0, 0] }]);
    world.reload(calm([ballasted]));
    world.step(30.0);
    assert!(tilt(&world) < 2.0, "{:?}", world.objects());
}

#[test]
fn a_loaded_open_boat_is_dry_from_above_and_from_within() {
    let world = World::load(json!({}));
    let views = [(DVec3::new(0.0, 2.0, 0.1), DVec3::NEG_Y), (DVec3::new(0.0, -0.3, 0.5), DVec3::new(0.0, 0.0, -1.0))];
    for (eye, along) in views {
        let mut scene = calm([loaded(0.8)]);
        // Shadows are mapped about the sea's level, so there must be none.
        scene["sky"] = json!({ "clouds": 1 });
        let [afloat, ashore] = [0, -50].map(|level| {
            scene["water"][0]["level"] = json!(level);
            world.reload(scene.clone());
            world.objects();
            world.look(eye, along, 30.0);
            let picture = world.picture(48, 48);
            for point in [DVec2::splat(0.5), DVec2::new(0.1, 0.9), DVec2::new(0.9, 0.6)] {
                assert_eq!(world.pick(point).map(|picked| picked.kind), Some("object"), "from {eye}");
            }
            picture
        });
        assert!(change(&afloat, &ashore) < 2.0, "from {eye}: {}", change(&afloat, &ashore));
    }
    world.reload(calm([loaded(0.8)]));
    world.objects();
    world.look(views[1].0, DVec3::new(0.0, 1.0, -0.1), 30.0);
    let [red, _, blue, _] = world.picture(8, 8)[36];
    assert!(world.pick(DVec2::splat(0.5)).is_none() && blue > 100 && red > 40, "no sky overhead");
}
