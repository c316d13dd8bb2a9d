//! Round shapes and hulls on the ground.

use crate::reference::assert_near;
use crate::solids::{sphere, tipped_shapes};
use crate::support::{GRAVITY, World, apart, calm, terrain};
use glam::DVec3;
use serde_json::json;

#[test]
fn balls_logs_and_hulls_come_to_rest_on_the_bed_and_on_dry_land() {
    let shapes = tipped_shapes();
    let world = World::load(json!({}));
    for floor in [-5.0, 1.0] {
        let mut scene = calm(apart(shapes.clone().map(|(shape, rotation, _)| {
            // It turns a little, or the log would land balanced on an edge of its prism.
            json!({ "shape": shape, "material": "steel", "position": [0, floor + 1.0, -20], "rotation": rotation.to_array(), "angularVelocity": [0, 0, 5] })
        }), 8.0));
        scene["terrain"] = terrain(40.0, 4.0, |_| floor);
        world.reload(scene);
        world.step(12.0);
        let rested = world.objects();
        world.step(3.0);
        for (((shape, _, height), before), body) in shapes.iter().zip(rested).zip(world.objects()) {
            let what = format!("{shape} on {floor}: {body:?}");
            assert_near(body.position.y - floor, *height, 2e-3, &what);
            assert!(body.position.distance(before.position) < 1e-3, "creeps: {what}");
            assert!(body.velocity.length() < 1e-3 && body.angular_velocity.length() < 0.1, "jitters: {what}");
        }
    }
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_sliding() {
    let (normal, downhill) = (DVec3::new(-0.25, 1.0, 0.0).normalize(), DVec3::new(-1.0, -0.25, 0.0).normalize());
    let mut scene = calm([json!({ "shape": sphere(0.5), "position": (20.0 * DVec3::Y + 0.5 * normal).to_array() })]);
    scene["terrain"] = terrain(40.0, 4.0, |point| 20.0 + 0.25 * point.x);
    let world = World::load(scene);
    world.step(3.0);
    let rolling_resistance = 0.02;
    let (body, speed) =
        (&world.objects()[0], 5.0 / 7.0 * GRAVITY * (-downhill.y - rolling_resistance * normal.y) * 3.0);
    assert_near(body.velocity.distance(speed * downhill), 0.0, 0.01 * speed, "velocity");
    assert_near(0.5 * body.angular_velocity.z.to_radians(), speed, 0.01 * speed, "speed of the rim");
}
