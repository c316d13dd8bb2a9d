//! Lists that many threads add to at once come out in the order of the bodies.

use crate::reference::assert_near;
use crate::solids::sphere;
use crate::support::{World, apart, calm};
use glam::DVec3;
use serde_json::json;
use spindrift::constants::{CELL, SPLASHES};

/// The z of each splash in the ring, which `marks.wesl` lays out as 12 words.
fn splashes(world: &World) -> Vec<f64> {
    let read = |engine: &mut spindrift::engine::Engine| {
        pollster::block_on(engine.gpu().read::<[u32; 12]>(&engine.bodies().buffers.traces.marks, SPLASHES as usize))
    };
    let z = |words: &[u32; 12]| f64::from(f32::from_bits(words[2])) + f64::from(CELL) * f64::from(words[9] as i32);
    world.with(read).unwrap().iter().map(z).collect()
}

#[test]
fn of_too_many_splashes_in_one_step_the_last_stay_in_order() {
    let (count, spacing) = (300, 3.0);
    let ball = |height: f64| json!({ "shape": sphere(0.5), "position": [0, height, 0], "velocity": [0, -5, 0] });
    // The first falls from higher up, and so comes last.
    let balls = (0..count).map(|index| ball(if index == 0 { 3.0 } else { 1.0 }));
    let world = World::load(calm(apart(balls, spacing)));
    world.step(0.5);
    let (ring, order) = (splashes(&world), (1..count).chain([0]));
    for (rank, body) in order.enumerate().skip((count - SPLASHES) as usize) {
        assert_near(ring[rank % SPLASHES as usize], spacing * f64::from(body), 0.01, rank);
    }
}

#[test]
fn the_wakes_of_a_crowd_are_drawn_the_same_every_time() {
    // Too heavy for drag to tell, and half under. They are more than there are wave patches.
    let scatter = json!({ "count": 1000, "area": [-45, -45, 45, 45] });
    let ball =
        json!({ "shape": sphere(0.5), "mass": 1e9, "density": 512.5, "velocity": [2.5, 0, 0], "scatter": scatter });
    let mut scene = calm([ball]);
    (scene["render"], scene["sky"]) = (json!({ "debug": "normals" }), json!({ "clouds": 0 }));
    let world = World::load(scene);
    world.look(DVec3::Y * 60.0, DVec3::NEG_Y * 60.0, 70.0);
    world.step(2.5);
    let [first, second, third] = [(); 3].map(|()| world.picture(128, 128));
    assert!(first == second && first == third);
    // With no wake they would agree too.
    world.set("/water/0/live/enabled", false);
    let stirred = first.iter().zip(world.picture(128, 128)).filter(|(with, without)| **with != *without).count();
    assert!(stirred > 300, "{stirred}");
}

#[test]
fn a_crowd_too_dense_for_the_grid_is_eased_apart_the_same_every_time() {
    let crowd = json!({ "shape": sphere(0.5), "position": [0, 50, 0], "scatter": { "count": 2200, "area": [0.1, 0.1, 0.6, 0.6] } });
    let world = World::load(json!({}));
    let [first, second] = [(); 2].map(|()| {
        world.reload(calm([crowd.clone()]));
        world.step(2.0 / 60.0);
        world.objects()
    });
    assert!(first == second);
    let pushed = first.iter().filter(|body| body.velocity.with_y(0.0) != DVec3::ZERO).count();
    assert!(pushed > first.len() * 9 / 10, "{pushed}");
}
