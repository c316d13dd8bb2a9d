//! A sky from a file.

use crate::screen::Pixel;
use crate::skies::{hdr, toward};
use crate::support::{World, calm};
use glam::{DVec3, Vec3, vec3};
use serde_json::{Value, json};
use spindrift_import::to_base64;

/// Red to the north and green to the south, with a sun in the east.
pub fn asset() -> Value {
    let radiance = |direction: Vec3| match direction.z < 0.0 {
        _ if direction.distance(toward(90.0, 20.0)) < 0.03 => Vec3::splat(3000.0),
        true => vec3(1.0, 0.05, 0.05),
        false => vec3(0.05, 0.5, 0.05),
    };
    json!({ "data": to_base64(&hdr(256, radiance)) })
}

fn seen(world: &World, from: DVec3, along: DVec3) -> Pixel {
    world.look(from, along, 5.0);
    world.picture(16, 16)[8 * 16 + 8]
}

#[test]
fn a_panorama_is_the_sky_the_water_mirrors_it_and_its_sun_lights_objects() {
    let mut scene =
        calm([json!({ "color": [0.5, 0.5, 0.5], "material": "concrete", "position": [0, 20, 0], "fixed": true })]);
    (scene["assets"], scene["sky"]) =
        (json!({ "sky.hdr": asset() }), json!({ "environment": "sky.hdr", "sunElevation": -40 }));
    let world = World::load(scene);
    let is_red = |along: DVec3| {
        let [red, green, ..] = seen(&world, DVec3::Y * 3.0, along);
        assert!(red.abs_diff(green) > 30, "{red} {green}");
        red > green
    };
    let views = [
        DVec3::new(0.0, 0.3, -1.0),
        DVec3::new(0.0, -0.1, -1.0),
        DVec3::new(0.0, 0.3, 1.0),
        DVec3::new(0.0, -0.1, 1.0),
    ];
    // Only the sun has much blue.
    let sides = || [1.0, -1.0].map(|east| seen(&world, DVec3::new(6.0 * east, 20.0, 0.0), DVec3::X * -east)[2]);
    assert_eq!(views.map(is_red), [true, true, false, false]);
    let [east, west] = sides();
    assert!(east > west.saturating_add(60), "{east} {west}");

    world.set("/sky/environmentBearing", 180);
    assert_eq!(views.map(is_red), [false, false, true, true]);
    let [east, west] = sides();
    assert!(west > east.saturating_add(60), "{east} {west}");
    world.set("/sky/environmentBearing", 90);
    assert!(is_red(DVec3::new(1.0, 0.3, 0.0)));
    assert!(seen(&world, DVec3::Y * 3.0, toward(180.0, 20.0).as_dvec3())[2] > 240, "the sun is now in the south");
}
