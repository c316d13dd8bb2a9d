//! A lens that is half under water is wet exactly where the surface covers it.

use crate::reference::assert_near;
use crate::screen::{SYSTEMS, above, sea};
use crate::support::{World, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::json;
use spindrift::render::Target;

/// Metres from the eye to the lens, which is the near plane.
const LENS: f64 = 0.2;
const FOV: f64 = 80.0;
const SIDE: usize = 96;
/// The radiance of one level in 255.
const DARKEST_SHOWN: f32 = 5e-4;

#[test]
fn wet_and_dry_pixels_meet_at_the_surface() {
    let world = World::load(json!({}));
    let half_side = LENS * (FOV / 2.0).to_radians().tan();
    for system in SYSTEMS {
        let mut scene = sea(system, json!({ "beaufort": 4 }), "off");
        // No red gets through this water, while even its darkest face mirrors some from the sky.
        scene["water"][0]["look"] = json!({ "absorption": [100, 0.1, 0.1], "scattering": [0, 0.1, 0.1] });
        scene["sky"]["clouds"] = json!(1);
        world.reload(scene);
        for (turn, place) in strewn(6, 60.0).into_iter().enumerate() {
            let ahead = DVec2::from_angle(turn as f64);
            let eye = above(place, world.heights(&[place + LENS * ahead])[0] + 0.02 * (turn as f64 - 2.5));
            world.look(eye, above(ahead, 0.0), FOV);
            world.picture(SIDE as u32, SIDE as u32);
            // Before the bloom, which spreads the sky's red.
            let picture =
                world.with(|engine| pollster::block_on(engine.read_target::<[u16; 4]>(Target::Color))).unwrap();
            let on_lens = |pixel: f64| half_side * (2.0 * pixel / SIDE as f64 - 1.0);
            let right = above(ahead, 0.0).cross(DVec3::Y).xz();
            let under = |column: usize| place + LENS * ahead + on_lens(column as f64 + 0.5) * right;
            let heights = world.heights(&(0..SIDE).map(under).collect::<Vec<_>>());
            for (column, height) in heights.into_iter().enumerate() {
                let reds: Vec<f32> = picture[column..]
                    .iter()
                    .step_by(SIDE)
                    .map(|pixel| half::f16::from_bits(pixel[0]).to_f32())
                    .collect();
                let is_wet: Vec<bool> = reds.iter().map(|red| *red < DARKEST_SHOWN).collect();
                let what = format!("{system} at {place}, column {column}");
                assert!(is_wet.is_sorted(), "{what} has a gap: {reds:?}");
                let waterline = eye.y - on_lens(is_wet.partition_point(|is_wet| !is_wet) as f64);
                assert_near(waterline, height, 0.02, what);
            }
        }
    }
}
