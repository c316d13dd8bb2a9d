//! What the water mirrors at `ultra`, against the law of reflection.

use crate::reference::assert_near;
use crate::support::{World, block, inert};
use glam::{DVec3, UVec2};
use serde_json::json;
use spindrift::render::Quality;

const SIDE: u32 = 64;
const FOV: f64 = 14.0;

#[test]
fn what_is_out_of_the_picture_is_mirrored_whole_and_in_its_place() {
    let sign = |color, y| block([4.0, 4.0, 0.1], json!({ "position": [0, y, -40], "fixed": true, "color": color }));
    // The green one lies under water, between the mirror's eye and the red one.
    let mut sunken = sign([0.0, 0.9, 0.0], -2.2);
    sunken["position"][2] = json!(-6);
    let mut scene = inert(vec![sign([0.9, 0.0, 0.0], 8.0), sunken]);
    scene["water"][0]["waves"]["roughness"] = json!(0);
    scene["sky"] = json!({ "clouds": 0, "haze": 0, "sunElevation": 25, "sunAzimuth": 180 });
    let world = World::load(scene);
    let (eye, image) = (2.0 * DVec3::Y, DVec3::new(0.0, -8.0, -40.0));
    world.look(eye, image - eye, FOV);
    let picture = world.still_of(UVec2::splat(SIDE), Quality::Ultra, 1);

    let is_red = |x: u32, y: u32| {
        let [red, green, ..] = picture[(y * SIDE + x) as usize];
        red > green.saturating_add(20)
    };
    let rows: Vec<u32> = (0..SIDE).filter(|&y| is_red(SIDE / 2, y)).collect();
    let descent = |y: f64| ((eye.y - y) / 40.0).atan();
    let row_of =
        |y: f64| f64::from(SIDE) / 2.0 * (1.0 + (descent(y) - descent(image.y)).tan() / (FOV / 2.0).to_radians().tan());
    assert_near(f64::from(rows[0]), row_of(-6.0), 1.5, "the image of its foot");
    assert_near(f64::from(rows[rows.len() - 1] + 1), row_of(-10.0), 1.5, "the image of its top");
    assert!(rows[1..rows.len() - 1].iter().all(|&y| (24..40).all(|x| is_red(x, y))), "it has holes");
}
