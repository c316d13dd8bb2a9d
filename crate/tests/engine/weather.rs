//! Clouds and rain.

use crate::screen::{Pixel, change};
use crate::support::{World, calm};
use glam::{DVec3, UVec2};
use serde_json::json;
use spindrift::render::Quality;

const SIZE: UVec2 = UVec2::new(48, 32);

/// The share of the pixels that are not the clear sky's blue.
fn cloudy(picture: &[Pixel]) -> f64 {
    picture.iter().filter(|pixel| f64::from(pixel[0]) > 0.8 * f64::from(pixel[2])).count() as f64 / picture.len() as f64
}

#[test]
fn cumulus_follows_the_cover_the_seed_and_the_wind() {
    let world = World::load(calm(json!([])));
    let from = |x: f64| {
        world.look(DVec3::new(x, 5.0, 0.0), DVec3::new(0.0, 1.2, -1.0), 60.0);
        world.still_of(SIZE, Quality::Ultra, 1)
    };
    let [none, closed, some] = [0.0, 1.0, 0.6].map(|cover| {
        world.set("/sky/clouds", cover);
        from(0.0)
    });
    assert!(
        cloudy(&none) == 0.0 && (0.1..0.95).contains(&cloudy(&some)) && cloudy(&closed) > 0.97,
        "{}",
        cloudy(&some)
    );

    // Aloft, the wind is one and a half times that at 10 m.
    world.set("/wind", json!({ "speed": 10, "direction": 270 }));
    world.set("/time", 100);
    assert!(change(&from(0.0), &some) > 8.0 && change(&from(1500.0), &some) < 1.0);

    world.set("/time", 0);
    world.set("/seed", 2);
    assert!(change(&from(0.0), &some) > 8.0);
}

#[test]
fn rain_falls_in_front_of_the_sea_and_comes_round_with_a_loop() {
    let mut scene = calm(json!([]));
    (scene["sky"], scene["loop"]) = (json!({ "clouds": 1, "rain": 1 }), json!(7));
    let world = World::load(scene);
    let [start, later, end] = [0.0, 0.3, 7.0].map(|time| {
        world.set("/time", time);
        world.look(10.0 * DVec3::Y, DVec3::new(0.0, -0.8, -1.0), 30.0);
        world.picture(SIZE.x, SIZE.y)
    });
    assert!(change(&start, &later) > 0.5 && change(&start, &end) < 0.05);
}
