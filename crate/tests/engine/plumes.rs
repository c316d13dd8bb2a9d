//! The spray that waves raise on a fixed wall.

use crate::support::{World, block};
use glam::DVec3;
use serde_json::json;

#[test]
fn waves_burst_on_the_seaward_face_of_a_wall_and_not_in_its_lee() {
    let waves = json!({ "system": "legacy", "waves": [{ "wavelength": 30, "amplitude": 0.8, "direction": 0 }] });
    let wall = block(
        [160.0, 30.0, 4.0],
        json!({ "position": [0, 0, 0], "fixed": true, "material": "plastic", "color": [0, 0, 0] }),
    );
    let world = World::load(
        json!({ "water": [{ "depth": 10, "waves": waves }], "objects": [wall], "sky": { "clouds": 0, "sunAzimuth": 90 } }),
    );
    // The most pale pixels in a period, on the wall from 2.5 m to 5.5 m up. A standing wave reaches 1.6 m.
    let [seaward, lee] = [-1.0, 1.0].map(|side| {
        world.look(DVec3::new(0.0, 4.0, 32.0 * side), DVec3::new(0.0, 0.0, -side), 5.7);
        let pale_at = |half_seconds: u32| {
            world.set("/time", 0.5 * f64::from(half_seconds));
            world.picture(192, 24).iter().filter(|pixel| pixel[1] > 150).count()
        };
        (0..9).map(pale_at).max().unwrap()
    });
    assert!(seaward > 20 && lee == 0, "{seaward} and {lee}");
}
