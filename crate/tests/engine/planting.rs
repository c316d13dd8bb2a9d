//! Trees, shrubs and boulders, by how far what is drawn stands over the ground.

use crate::screen::change;
use crate::support::{World, block, largest, mean, terrain};
use glam::{DVec2, DVec3, UVec2};
use serde_json::{Value, json};
use spindrift::render::{Quality, Target};

const SIDE: u32 = 96;
const EYE_HEIGHT: f64 = 120.0;

/// A plane that is `height` over the sea at the origin, and rises by `slope` to the east.
fn land(height: f64, slope: f64, ground: Value) -> Value {
    json!({
        "water": [{ "waves": { "system": "none" } }], "ground": ground, "sky": { "clouds": 0 },
        "terrain": terrain(200.0, 10.0, |point| height + slope * point.x),
    })
}

/// For each pixel of a view from above: where it is, and how far over that plane.
fn standing(world: &World, height: f64, slope: f64) -> Vec<(DVec2, f64)> {
    let (eye, reach) = (DVec3::Y * (height + EYE_HEIGHT), 15.0_f64.to_radians().tan());
    world.look(eye, DVec3::new(0.0, -1.0, -1e-6), 30.0);
    world.picture(SIDE, SIDE);
    let texels = world.with(|engine| pollster::block_on(engine.read_target::<f32>(Target::OpaqueSurface))).unwrap();
    let of_pixel = |(index, distance): (u32, f32)| {
        let across = ((UVec2::new(index % SIDE, index / SIDE).as_dvec2() + 0.5) / f64::from(SIDE) * 2.0 - 1.0) * reach;
        let point = eye + DVec3::new(across.x, -1.0, across.y).normalize() * f64::from(distance);
        (DVec2::new(point.x, point.z), point.y - height - slope * point.x)
    };
    (0..).zip(texels).map(of_pixel).collect()
}

fn share_over(pixels: &[(DVec2, f64)], least: f64) -> f64 {
    mean(&pixels.iter().map(|(_, over)| f64::from(*over > least)).collect::<Vec<_>>())
}

#[test]
fn a_wood_is_as_dense_and_as_tall_as_the_ground_says() {
    let world = World::load(json!({}));
    let grown = |ground: Value| {
        world.reload(land(30.0, 0.0, ground));
        standing(&world, 30.0, 0.0)
    };
    let [low, tall] = [6, 14].map(|height| grown(json!({ "growth": 1, "treeHeight": height, "boulders": 0 })));
    for (wood, height) in [(&low, 6.0), (&tall, 14.0)] {
        let top = largest(wood.iter().map(|(_, over)| *over));
        assert!(share_over(wood, 0.4 * height) > 0.15 && (height..2.5 * height).contains(&top), "{top} for {height}");
    }
    assert_eq!(share_over(&grown(json!({ "growth": 1, "trees": 0, "boulders": 0 })), 3.5), 0.0);
    assert_eq!(share_over(&grown(json!({ "growth": 0, "boulders": 0 })), 0.05), 0.0);
}

#[test]
fn nothing_grows_on_the_beach_and_a_steep_shore_has_boulders() {
    let world = World::load(land(0.0, 0.03, json!({ "growth": 1, "boulders": 0 })));
    let by_the_water = |pixels: Vec<(DVec2, f64)>| pixels.into_iter().filter(|(at, _)| at.x < 6.0).collect::<Vec<_>>();
    assert_eq!(share_over(&by_the_water(standing(&world, 0.0, 0.03)), 0.05), 0.0);

    world.reload(land(0.0, 0.55, json!({ "growth": 0, "boulders": 1 })));
    let shore: Vec<_> = standing(&world, 0.0, 0.55).into_iter().filter(|(at, _)| at.x.abs() < 4.0).collect();
    assert!(share_over(&shore, 0.2) > 0.05, "{}", share_over(&shore, 0.2));
}

#[test]
fn a_wood_repeats_at_ultra_and_a_pick_goes_through_it() {
    let world = World::load(land(8.0, 0.0, json!({ "growth": 1, "conifers": 0.3, "palms": 0.3 })));
    let from = |x: f64| {
        world.look(DVec3::new(x, 25.0, 0.0), DVec3::new(0.0, -0.8, -1.0), 50.0);
        world.still_of(UVec2::new(64, 48), Quality::Ultra, 1)
    };
    // The eye's cell changes at x = 0, and the trees must not.
    let (first, beside) = (from(1e-4), from(-1e-4));
    assert!(from(1e-4) == first && change(&first, &beside) < 1.0);
    let picked = world.pick(DVec2::splat(0.5)).unwrap();
    assert!(picked.kind == "terrain" && (picked.position.y - 8.0).abs() < 0.01, "{picked:?}");
}

#[test]
fn nothing_grows_through_a_fixed_object_however_high_the_land() {
    let mut scene = land(30.0, 0.0, json!({ "growth": 1, "treeHeight": 8, "boulders": 0 }));
    let under_roof = |world: &World| {
        let pixels = standing(world, 30.0, 0.0).into_iter().filter(|(at, _)| at.abs().max_element() < 17.0);
        share_over(&pixels.collect::<Vec<_>>(), 2.1)
    };
    let world = World::load(scene.clone());
    assert!(under_roof(&world) > 0.15);
    scene["objects"] = json!([block([50.0, 2.0, 50.0], json!({ "position": [0, 31, 0], "fixed": true }))]);
    world.reload(scene);
    assert_eq!(under_roof(&world), 0.0);
}
