//! The waves and foam that moving bodies leave.

use crate::reference::assert_near;
use crate::screen::{change, root_mean_square};
use crate::solids::sphere;
use crate::support::{GRAVITY, World, apart, block, calm, fault, largest, largest_gap, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use std::f64::consts::TAU;

/// A ball that keeps its place, or its course: it is half under, and has no drag.
fn ball(radius: f64, speed: f64) -> Value {
    json!({ "shape": sphere(radius), "density": 512.5, "drag": 0, "damping": 0, "addedMass": 0, "velocity": [speed, 0, 0] })
}

/// Points astern of a body, on a line at so many degrees to its track.
fn ray(world: &World, body: usize, degrees: f64, distances: &[f64]) -> Vec<DVec2> {
    let (start, way) = (world.objects()[body].position.xz(), -DVec2::from_angle(degrees.to_radians()));
    distances.iter().map(|distance| start + way * *distance).collect()
}

fn span(from: f64, to: f64) -> Vec<f64> {
    (0..200).map(|step| from + (to - from) * f64::from(step) / 200.0).collect()
}

fn check_kelvins_wake(radius: f64) {
    let speed = (1.1 * GRAVITY * radius).sqrt();
    let expected = TAU * speed * speed / GRAVITY;
    let world = World::load(calm([ball(radius, speed)]));
    world.step(110.0 * radius / speed);
    let far = span(25.0 * radius, 46.0 * radius);
    let astern = world.heights(&ray(&world, 0, 0.0, &far));
    let amplitude = |wavelength: &f64| {
        let phasor = |(far, height): (&f64, &f64)| *height * DVec2::from_angle(TAU * far / wavelength);
        far.iter().zip(&astern).map(phasor).sum::<DVec2>().length()
    };
    let wavelength =
        span(0.5 * expected, 2.0 * expected).into_iter().max_by(|a, b| amplitude(a).total_cmp(&amplitude(b)));
    assert_near(wavelength.unwrap(), expected, 0.05 * expected, "transverse wavelength");

    // The wedge's edge is a caustic, where Airy's function has fallen to 0.66 of its peak.
    let strength = |degrees: f64| (degrees, root_mean_square(world.heights(&ray(&world, 0, degrees, &far))));
    let strengths: Vec<_> = (48..104).map(|quarter| strength(f64::from(quarter) / 4.0)).collect();
    let peak = largest(strengths.iter().map(|(_, strength)| *strength));
    let edge = strengths.iter().rfind(|(_, strength)| *strength > 0.66 * peak).unwrap().0;
    println!(
        "a wedge of {edge} degrees, and waves {:.3} times as long as they should be",
        wavelength.unwrap() / expected
    );
    assert_near(edge, (1.0_f64 / 3.0).asin().to_degrees(), 2.0, "half angle of the wedge");
}

#[test]
fn a_towed_ball_leaves_kelvins_wake() {
    check_kelvins_wake(1.5);
}

#[test]
#[ignore = "validate"]
fn so_does_a_pebble_and_a_ball_as_wide_as_a_ship() {
    check_kelvins_wake(0.06);
    check_kelvins_wake(22.0);
}

#[test]
fn a_body_held_in_a_stream_makes_the_wake_of_one_that_is_towed() {
    let world = World::load(json!({}));
    let [through, held] = [(2.5, 0.0), (0.0, -2.5)].map(|(speed, current)| {
        let mut scene = calm([ball(0.5, speed)]);
        scene["water"][0]["current"] = json!([current, 0, 0]);
        scene["objects"][0]["fixed"] = json!(speed == 0.0);
        world.reload(scene);
        world.step(4.0);
        world.heights(&ray(&world, 0, 0.0, &span(1.0, 8.0)))
    });
    let height = largest(through.clone());
    assert!(height > 0.02 && largest_gap(&through, &held) < 0.2 * height, "{height}");
}

#[test]
fn a_dinghy_rocks_in_a_passing_boats_wake_whatever_is_drawn_or_asked() {
    let world = World::load(fault("wake"));
    world.step(2.0);
    let heights: Vec<f64> = (0..18)
        .map(|_| {
            world.step(0.5);
            world.objects()[1].position.y
        })
        .collect();
    let unseen = world.objects();
    assert!(largest(heights.iter().map(|height| height - heights[0])) > 0.05);

    world.reload(fault("wake"));
    for frame in 0..11 * 40 {
        world.with(|engine| engine.advance(1.0 / 40.0));
        if frame % 101 == 0 {
            world.picture(16, 16);
            world.heights(&[DVec2::ZERO]);
        }
    }
    assert_eq!(world.objects(), unseen);
}

#[test]
fn a_wake_is_drawn_where_it_is() {
    let world = World::load(calm([ball(1.5, 4.0)]));
    world.step(5.0);
    world.look(DVec3::new(10.0, 9.0, 6.0), DVec3::new(0.0, -9.0, -6.0), 50.0);
    world.picture(160, 90);
    let picked: Vec<DVec3> = strewn(16, 0.6).iter().map(|point| world.pick(point + 0.5).unwrap().position).collect();
    let sampled = world.heights(&picked.iter().map(|point| point.xz()).collect::<Vec<_>>());
    let gap = largest_gap(&picked.iter().map(|point| point.y).collect::<Vec<_>>(), &sampled);
    println!("pick and sample differ by {gap:.4} m");
    assert!(gap < 0.02 && largest(sampled) > 0.15, "{gap} m");
}

#[test]
fn a_hull_is_not_pushed_by_its_own_waves() {
    let mut scene = calm([crate::boats::boat(json!({ "motor": { "throttle": 0.5 } }))]);
    let world = World::load(scene.clone());
    world.step(3.0);
    let with_waves = world.objects().remove(0);
    assert!(largest(world.heights(&strewn(400, 30.0))) > 0.05);
    scene["water"][0]["live"] = json!({ "enabled": false });
    world.reload(scene);
    world.step(3.0);
    assert_eq!(largest(world.heights(&strewn(400, 30.0))), 0.0);
    assert!(world.objects()[0].position.distance(with_waves.position) < 1e-4);
}

#[test]
fn bodies_far_apart_each_keep_a_wake_through_an_edit() {
    let world = World::load(calm(apart(vec![ball(2.0, 4.0); 12], 5000.0)));
    world.step(1.5);
    world.set("/objects/0/color", json!([1, 0, 0]));
    for body in 0..12 {
        assert!(largest(world.heights(&ray(&world, body, 0.0, &span(2.5, 8.0)))) > 0.05, "{body}");
    }
}

#[test]
fn in_a_sea_a_splash_keeps_its_rings_as_its_patch_grows() {
    let world = World::load(json!({}));
    // A swell so long that it changes nothing but the height that counts as lost.
    let swell = json!({ "system": "legacy", "waves": [{ "wavelength": 2000, "amplitude": 0.15, "steepness": 0, "direction": 0 }] });
    let [calm_wake, wake] = [json!({ "system": "none" }), swell].map(|waves| {
        let mut scene = calm([ball(0.5, 0.0)]);
        scene["water"][0]["waves"] = waves;
        world.reload(scene.clone());
        let level = world.heights(&[DVec2::ZERO])[0];
        scene["objects"][0] = block([1.0; 3], json!({ "position": [0, level + 1.0, 0], "drag": 0 }));
        world.reload(scene);
        world.step(2.0);
        let heights = world.heights(&ray(&world, 0, 0.0, &span(1.0, 3.5)));
        let level = world.heights(&[DVec2::X * 500.0])[0];
        heights.iter().map(|height| height - level).collect::<Vec<_>>()
    });
    let height = largest(calm_wake.clone());
    assert!(height > 0.02 && largest_gap(&calm_wake, &wake) < 0.3 * height, "{height}");
}

#[test]
fn the_2049th_body_has_a_wake() {
    let world = World::load(fault("wake-2049th"));
    world.step(1.5);
    assert!(largest(world.heights(&strewn(400, 12.0))) > 0.05);
}

#[test]
fn a_wake_is_drawn_the_same_at_any_frame_rate() {
    let world = World::load(json!({}));
    let [still, slow, fast] = [(0.0, 60), (1.8, 30), (1.8, 240)].map(|(speed, rate)| {
        let mut scene = calm([ball(0.5, speed)]);
        (scene["render"], scene["sky"]) = (json!({ "debug": "normals" }), json!({ "clouds": 0 }));
        world.reload(scene);
        world.look(DVec3::Y * 15.0, DVec3::NEG_Y * 15.0, 50.0);
        for frame in 0..3 * rate {
            world.with(move |engine| engine.advance(1.0 / f64::from(rate)));
            if frame % 50 == 0 {
                world.picture(16, 16);
            }
        }
        world.picture(128, 128)
    });
    assert!(change(&slow, &still) > 0.3 && change(&fast, &slow) < 0.02);
}

#[test]
#[ignore = "soak"]
fn a_wake_stays_bounded_after_ten_minutes_at_the_controls_extremes() {
    let motor = json!({ "throttle": 1, "rudder": 1, "thrust": 40_000 });
    let world = World::load(calm([crate::boats::boat(json!({ "motor": motor }))]));
    world.step(600.0);
    let middle = world.objects()[0].position.xz();
    let heights = world.heights(&strewn(4000, 100.0).iter().map(|point| middle + *point).collect::<Vec<_>>());
    assert!(root_mean_square(heights) < 0.3);
}

#[test]
fn the_first_drop_leaves_a_wake_as_it_was() {
    let world = World::load(json!({}));
    let [plain, tapped] = [false, true].map(|is_tapped| {
        world.reload(calm([ball(0.5, 2.5)]));
        world.step(2.0);
        if is_tapped {
            let drop = json!({ "type": "drop", "position": [300, 0], "radius": 0.5, "height": 0.1 });
            world.with(move |engine| engine.disturb(&drop)).unwrap();
        }
        world.step(0.2);
        (world.heights(&ray(&world, 0, 10.0, &span(1.0, 5.0))), world.heights(&[DVec2::X * 300.0])[0])
    });
    assert!(largest(plain.0.clone()) > 0.005 && largest_gap(&plain.0, &tapped.0) < 1e-6);
    assert!(plain.1 == 0.0 && tapped.1.abs() > 0.005, "{}", tapped.1);
}
