//! The frame's depth, material and motion targets, against the geometry of the view.

use crate::support::{World, block, calm};
use glam::{DVec2, DVec3, UVec2};
use serde_json::json;
use spindrift::constants::{MATERIAL_OBJECT, MATERIAL_SKY, MATERIAL_WATER};
use spindrift::render::Target;

const SIDE: u32 = 33;
const MIDDLE: usize = (SIDE * SIDE / 2) as usize;

impl World {
    fn target<T: bytemuck::Pod + Send>(&self, target: Target) -> Vec<T> {
        self.with(move |engine| pollster::block_on(engine.read_target(target))).unwrap()
    }

    /// Of the middle pixel, between a frame now and one after `change`.
    fn motion(&self, change: impl FnOnce(&Self)) -> DVec2 {
        self.picture(SIDE, SIDE);
        change(self);
        self.picture(SIDE, SIDE);
        let texel = self.target::<[u16; 2]>(Target::Motion)[MIDDLE];
        texel.map(|bits| half::f16::from_bits(bits).to_f64()).into()
    }
}

#[track_caller]
fn assert_near(motion: DVec2, wanted: DVec2) {
    assert!(motion.distance(wanted) < 0.03 * wanted.length(), "{motion}, not {wanted}");
}

#[test]
fn each_pixel_has_its_material_and_its_distance_in_full_precision() {
    let world = World::load(calm([block([400.0; 3], json!({ "position": [0, 50, -1434.567], "fixed": true }))]));
    world.look(DVec3::Y * 50.0, DVec3::NEG_Z, 90.0);
    world.picture(SIDE, SIDE);
    let materials = world.target::<u8>(Target::Material);
    let column = [0, MIDDLE, materials.len() - 1].map(|pixel| u32::from(materials[pixel]));
    assert_eq!(column, [MATERIAL_SKY, MATERIAL_OBJECT, MATERIAL_WATER]);
    // A half float is a whole metre coarse there.
    let word = world.target::<u32>(Target::OpaqueSurface)[MIDDLE];
    let (distance, material) = (f32::from_bits(word & !7), word & 7);
    assert!((distance - 1234.567).abs() < 0.01 && material == MATERIAL_OBJECT, "{distance}");
}

#[test]
fn motion_vectors_follow_the_camera_the_water_and_a_body() {
    // At 90 degrees the picture is twice as wide as its distance.
    let world = World::load(calm(json!([])));
    let look = |world: &World, x: f64| world.look(DVec3::new(x, 20.0, 0.0), DVec3::new(0.0, -1.0, -1e-4), 90.0);
    look(&world, 0.0);
    assert_near(world.motion(|world| look(world, 2.0)), DVec2::new(-2.0 / 40.0, 0.0));

    world.look(DVec3::Y, DVec3::new(0.0, 1.0, -1.0), 90.0);
    let tilt = |world: &World| world.look(DVec3::Y, DVec3::new(0.0, 1.2, -1.0), 90.0);
    assert_near(world.motion(tilt), DVec2::new(0.0, 0.5 * (1.2_f64.atan() - 1.0_f64.atan()).tan()));

    world.set("/water/0/current", json!([3, 0, 0]));
    look(&world, 0.0);
    assert_near(world.motion(|world| world.step(0.1)), DVec2::new(0.3 / 40.0, 0.0));

    world.reload(calm([block([4.0; 3], json!({ "position": [0, 100, -22], "velocity": [6, 0, 0] }))]));
    world.look(DVec3::Y * 100.0, DVec3::NEG_Z, 90.0);
    let across = world.motion(|world| world.step(1.0 / 60.0)).x;
    assert_near(DVec2::X * across, DVec2::X * 0.1 / 40.0);
}

#[test]
fn many_steps_and_a_foam_s_whole_memory_share_a_few_submissions() {
    let world = World::load(
        json!({ "water": [{ "waves": { "sea": [{ "height": 4, "period": 8, "wind": 18 }] } }], "objects": [{}] }),
    );
    let submissions = |work: fn(&mut spindrift::engine::Engine)| {
        world.with(move |engine| {
            let before = engine.gpu().load.submissions.get();
            work(engine);
            engine.gpu().load.submissions.get() - before
        })
    };
    assert_eq!(submissions(|engine| engine.step(30)), 1);
    // Thirty ticks of foam; and apart from them the patterns, the frame and its readback.
    assert!(submissions(|engine| drop(engine.snapshot(UVec2::splat(SIDE)))) <= 5);
}
