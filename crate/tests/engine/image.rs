//! Stills, the joining of frames, the tone curve, and the shade that `ultra` adds.

use crate::screen::{Pixel, change, reduced, sea};
use crate::support::{World, block, inert, mean, terrain};
use glam::{DVec3, UVec2};
use serde_json::{Value, json};
use spindrift::gpu::TextureSetup;
use spindrift::render::Quality;

const SIZE: UVec2 = UVec2::new(64, 48);

impl World {
    /// The last of so many frames of a moving picture, drawn at this share of its size.
    fn film(&self, frames: usize, scale: f32) -> Vec<Pixel> {
        self.with(move |engine| {
            engine.render_scale = scale;
            let last = (0..frames).map(|_| pollster::block_on(engine.film(SIZE)).unwrap()).last();
            engine.render_scale = 1.0;
            last.unwrap()
        })
    }
}

/// A fan of dark bars against the sky, each about two pixels wide.
fn bars() -> Value {
    let bar = |index: i32| {
        let half_turn = 0.07 + 0.19 * f64::from(index);
        let rotation = [0.0, 0.0, half_turn.sin(), half_turn.cos()];
        block(
            [0.7, 30.0, 0.7],
            json!({ "position": [0, 100, -20], "rotation": rotation, "fixed": true, "color": [0, 0, 0] }),
        )
    };
    let mut scene = inert((0..5).map(bar).collect::<Vec<_>>());
    scene["water"] = json!([]);
    scene["sky"] = json!({ "clouds": 0 });
    scene["camera"] = json!({ "position": [0, 90, 0], "target": [0, 100, -20], "fov": 40 });
    scene
}

fn brightness(pixels: &[Pixel]) -> f64 {
    mean(&pixels.iter().map(|pixel| f64::from(pixel[1])).collect::<Vec<_>>())
}

#[test]
fn joined_frames_come_near_the_supersampled_picture_also_when_scaled_up() {
    let world = World::load(bars());
    let truth = reduced(&world.picture(4 * SIZE.x, 4 * SIZE.y), 4 * SIZE.x as usize, 4);
    let error = |picture: &[Pixel]| change(picture, &truth);
    let aliased = error(&world.picture(SIZE.x, SIZE.y));
    let [still, moving] = [error(&world.still(SIZE, Quality::High)), error(&world.film(24, 1.0))];
    assert!(still.max(moving) < 0.7 * aliased, "{still} and {moving} against {aliased}");

    world.reload(bars());
    let [first, later] = [1, 32].map(|frames| error(&world.film(frames, 0.7)));
    assert!(later < 0.75 * first, "{later} against {first}");
}

#[test]
fn a_still_owes_nothing_to_earlier_frames_and_refining_ends_in_it() {
    let world = World::load(sea("spectral", json!({ "beaufort": 6 }), "off"));
    let look = |x: f64| world.look(DVec3::new(x, 8.0, 0.0), DVec3::new(0.0, -0.2, -1.0), 50.0);
    look(0.0);
    let first = world.still(SIZE, Quality::High);
    look(3.0);
    world.film(3, 0.7);
    look(0.0);
    assert!(world.still(SIZE, Quality::High) == first);

    world.film(1, 1.0);
    let (refined, shown) = world.with(|engine| {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let setup =
            TextureSetup { format: wgpu::TextureFormat::Rgba8Unorm, usage, ..TextureSetup::computed(SIZE.x, SIZE.y) };
        let (picture, mut shown) = (engine.gpu().texture("refined", setup), 0);
        while engine.can_refine(SIZE) {
            engine.refine(SIZE, &mut || {
                shown += 1;
                Some(picture.view().clone())
            });
        }
        (pollster::block_on(engine.gpu().read_texture::<Pixel>(&picture, 0)).unwrap(), shown)
    });
    assert!(refined == first && shown == 1);
}

#[test]
fn what_has_gone_leaves_no_ghost() {
    let world = World::load(bars());
    world.film(8, 1.0);
    world.set("/objects", json!([]));
    let after = world.film(1, 1.0);
    let clean = world.picture(SIZE.x, SIZE.y);
    let worst = after.iter().zip(&clean).map(|(a, b)| a[1].abs_diff(b[1])).max().unwrap();
    assert!(worst <= 4, "a bar is still there by {worst} levels");

    // Foam and glitter, which no motion vector follows: another sea takes this one's place.
    world.reload(sea("spectral", json!({ "beaufort": 9 }), "off"));
    world.look(40.0 * DVec3::Y, DVec3::new(-0.3, -0.6, 1.0), 50.0);
    let old = world.film(8, 1.0);
    world.set("/time", 500);
    let (after, settled) = (world.film(2, 1.0), world.film(16, 1.0));
    assert!(change(&after, &settled) < 0.3 * change(&old, &settled));
}

/// Level ground of one colour, seen from straight above.
fn yard(albedo: f64, objects: Value) -> Value {
    json!({
        "water": [{ "level": -30, "waves": { "system": "none" }, "live": { "enabled": false } }],
        "terrain": terrain(800.0, 400.0, |_| 0.0), "objects": objects,
        "ground": { "growth": 0, "boulders": 0, "sand": [albedo, albedo, albedo] },
        "sky": { "clouds": 0, "haze": 0, "sunElevation": 45, "sunAzimuth": 90 },
    })
}

#[test]
fn sunlit_white_is_nearly_white_and_soot_is_black() {
    let world = World::load(json!({}));
    let [white, soot] = [0.95, 0.002].map(|albedo| {
        world.reload(yard(albedo, json!([])));
        world.look(5.0 * DVec3::Y, DVec3::NEG_Y, 40.0);
        brightness(&world.picture(16, 16))
    });
    assert!((230.0..253.0).contains(&white) && soot < 12.0, "{white} and {soot}");
}

#[test]
fn at_ultra_far_things_have_shadows_and_corners_are_dark() {
    // The sun is due east at 45 degrees, so a shadow is as long as its wall is high.
    let wall = |z: f64| block([2.0, 20.0, 40.0], json!({ "position": [0, 10, z], "fixed": true }));
    let world = World::load(yard(0.4, json!([wall(0.0), wall(-400.0)])));
    let seen = |from: DVec3, point: DVec3, fov: f64| {
        world.look(from, point - from, fov);
        let picture = world.still_of(UVec2::splat(65), Quality::Ultra, 3);
        brightness(&picture[65 * 32 + 32..][..1])
    };
    for (z, fov) in [(0.0, 30.0), (-400.0, 2.0)] {
        let [shaded, sunlit] = [-17.0, -25.0].map(|x| seen(DVec3::new(-21.0, 30.0, 25.0), DVec3::new(x, 0.0, z), fov));
        assert!(shaded < 0.7 * sunlit, "{shaded} and {sunlit} at {z}");
    }
    let [corner, open] = [-1.1, -8.0].map(|x| seen(DVec3::new(x - 10.0, 10.0, 0.0), DVec3::new(x, 0.0, 0.0), 40.0));
    assert!(corner < 0.93 * open, "{corner} and {open}");
}
