//! The waves and foam that bodies leave in the picture.

use crate::reference::assert_near;
use crate::screen::{Pixel, change};
use crate::solids::sphere;
use crate::support::{GRAVITY, World, calm};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use std::f64::consts::TAU;

const SIDE: usize = 160;
/// Metres across the picture.
const SPAN: f64 = 32.0;
const SPEED: f64 = 1.8;
const FOAMING_SPEED: f64 = 2.5;

/// A ball that keeps its place, or its course: too heavy for drag to tell, and half under.
fn towed(speed: f64, current: f64, view: &str) -> Value {
    let ball = json!({ "shape": sphere(0.5), "mass": 1e9, "density": 512.5, "velocity": [speed, 0, 0] });
    let mut scene = calm([ball]);
    scene["water"][0]["current"] = json!([current, 0, 0]);
    (scene["render"], scene["sky"]) = (json!({ "debug": view }), json!({ "clouds": 0 }));
    scene
}

/// From above, with the ball 2 m inside the right edge.
fn picture(world: &World) -> Vec<Pixel> {
    let middle = world.objects()[0].position.with_y(0.0) - DVec3::X * (SPAN / 2.0 - 2.0);
    world.look(middle + DVec3::Y * 25.0, DVec3::NEG_Y * 25.0, 2.0 * (SPAN / 50.0).atan().to_degrees());
    world.picture(SIDE as u32, SIDE as u32)
}

/// The tilt of the water along x and z, in levels of the normals' view, at a point `astern` of the ball and `abeam`.
fn tilt(picture: &[Pixel], astern: f64, abeam: f64) -> [f64; 2] {
    let [column, row] = [SPAN - 2.0 - astern, SPAN / 2.0 + abeam].map(|metres| (metres / SPAN * SIDE as f64) as usize);
    [0, 2].map(|channel| f64::from(picture[row * SIDE + column][channel]) - f64::from(picture[0][channel]))
}

#[test]
fn a_towed_ball_leaves_kelvins_wake() {
    let world = World::load(towed(SPEED, 0.0, "normals"));
    world.step(10.0);
    let picture = picture(&world);
    let along = |abeam: f64| (40..120).map(|step| f64::from(step) / 20.0).map(move |astern| (astern, abeam * astern));
    let strength = |degrees: f64| {
        let tilts = along(degrees.to_radians().tan()).map(|(astern, abeam)| tilt(&picture, astern, abeam));
        tilts.map(|[x, z]| x.hypot(z)).sum::<f64>() / 80.0
    };
    // Waves fill a wedge of 19.5 degrees each side, and die away outside it.
    assert!(strength(16.0) > 4.0 && strength(45.0) < 0.15 * strength(16.0), "{} {}", strength(16.0), strength(45.0));
    // Those straight astern keep up with the ball.
    let amplitude = |wavelength: f64| {
        let phasor = |(astern, _)| tilt(&picture, astern, 0.0)[0] * DVec2::from_angle(TAU * astern / wavelength);
        along(0.0).map(phasor).sum::<DVec2>().length()
    };
    let wavelengths = (20..100).map(|step| f64::from(step) / 20.0);
    let wavelength = wavelengths.max_by(|a, b| amplitude(*a).total_cmp(&amplitude(*b))).unwrap();
    assert_near(wavelength, TAU * SPEED * SPEED / GRAVITY, 0.2, "transverse wavelength");
}

#[test]
fn a_body_held_in_a_stream_makes_the_wake_of_one_that_is_towed() {
    let world = World::load(json!({}));
    for view in ["normals", "foam"] {
        let [still, through, held] =
            [(0.0, 0.0), (FOAMING_SPEED, 0.0), (0.0, -FOAMING_SPEED)].map(|(speed, current)| {
                world.reload(towed(speed, current, view));
                world.step(10.0);
                picture(&world)
            });
        let total = |picture: &[Pixel]| change(picture, &still);
        assert!(total(&through) > 0.3, "no wake in {view}");
        // The lace of the foam is fixed to the ground, so only its amount can agree.
        let gap = if view == "foam" { (total(&through) - total(&held)).abs() } else { change(&through, &held) };
        assert!(gap < 0.15 * total(&through), "{view}: {gap} of {}", total(&through));
    }
}

#[test]
fn a_wake_is_the_same_at_any_frame_rate() {
    let world = World::load(json!({}));
    let [slow, usual, fast] = [30, 60, 240].map(|rate| {
        world.reload(towed(SPEED, 0.0, "normals"));
        for frame in 0..3 * rate {
            world.with(move |engine| engine.advance(1.0 / f64::from(rate)));
            if frame % 50 == 0 {
                world.picture(16, 16);
            }
        }
        picture(&world)
    });
    assert!(change(&slow, &usual) < 0.02 && change(&fast, &usual) < 0.02);
}

#[test]
#[ignore = "soak"]
fn ripples_stay_bounded_after_ten_minutes_at_the_controls_extremes() {
    let motor = json!({ "throttle": 1, "rudder": 1, "thrust": 40_000 });
    let mut scene = calm([crate::boats::boat(json!({ "motor": motor }))]);
    scene["sky"] = json!({ "clouds": 0 });
    let world = World::load(scene);
    world.step(600.0);
    picture(&world);
    for point in crate::support::strewn(12, 1.0) {
        let picked = world.pick(point + 0.5).unwrap();
        assert!(picked.kind == "object" || picked.position.y.abs() <= 1.0, "{picked:?}");
    }
}
