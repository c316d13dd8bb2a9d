//! Ballast, moorings, pontoons and lift.

use crate::reference::assert_near;
use crate::support::{GRAVITY, World, apart, block, calm, inert};
use glam::{DQuat, DVec3};
use serde_json::json;
use std::f64::consts::{PI, TAU};

#[test]
fn ballast_sinks_and_trims_a_barge() {
    let ([length, depth, beam], own, load, arm): ([f64; 3], _, _, _) = ([8.0, 1.0, 3.0], 8200.0, 4100.0, 1.0);
    let object = json!({ "mass": own, "ballast": [{ "mass": load, "position": [arm, -0.5, 0.0] }] });
    let world = World::load(calm([block([length, depth, beam], object)]));
    world.step(20.0);
    let (body, mass) = (&world.objects()[0], own + load);
    let draft = mass / 1025.0 / (length * beam);
    assert_near(body.mass, mass, 1e-2, "mass");
    assert_near(depth / 2.0 - body.position.y, draft, 0.002, "draft");
    let metacentric_height = draft / 2.0 + length * length / (12.0 * draft) - own * depth / 2.0 / mass;
    let (trim, bow) = (load * arm / (mass * metacentric_height), body.rotation * DVec3::X);
    assert_near(-bow.y / bow.x, trim, 0.005 * trim, "trim");
}

#[test]
fn a_mooring_is_slack_and_then_holds_against_a_current() {
    let (anchor, point) = (DVec3::new(2000.0, -3.0, -700.0), DVec3::new(-0.5, 0.0, 0.0));
    let free = block([1.0, 0.4, 1.0], json!({ "position": [anchor.x, 0.0, anchor.z] }));
    let mut moored = free.clone();
    moored["mooring"] = json!({ "anchor": anchor.to_array(), "point": point.to_array(), "length": 10 });
    let mut scene = inert(apart([moored, free], 64.0));
    scene["water"][0]["current"] = json!([1, 0, 0]);
    let world = World::load(scene);
    world.step(6.0);
    let bodies = world.objects();
    assert!(bodies[0].position.x > anchor.x + 2.0, "{bodies:?}");
    assert_near(bodies[0].position.distance(bodies[1].position - 64.0 * DVec3::Z), 0.0, 1e-4, "a slack line pulls");
    world.step(30.0);
    let bodies = world.objects();
    let end = bodies[0].position + bodies[0].rotation * point;
    assert_near(end.distance(anchor), 10.0, 0.005, "length of the line");
    assert_near(end.x - anchor.x, 91f64.sqrt(), 0.05, "downstream");
    assert_near(bodies[0].velocity.length(), 0.0, 0.01, "speed");
    assert!(bodies[1].position.x > anchor.x + 25.0, "{bodies:?}");
}

#[test]
fn pontoons_replace_the_buoyancy_of_the_shape() {
    let pontoons = |y: f64, radius: f64| {
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(|[x, z]| json!({ "position": [x, y, z], "radius": radius }))
    };
    let half_of_four_balls = 2.0 * 4.0 / 3.0 * PI * 0.125;
    let world = World::load(inert(apart(
        [
            block([2.0, 0.2, 2.0], json!({ "mass": 1025.0 * half_of_four_balls, "pontoons": pontoons(-0.7, 0.5) })),
            block([2.0, 0.2, 2.0], json!({ "material": "cork", "pontoons": pontoons(0.0, 0.1) })),
        ],
        5.0,
    )));
    world.step(15.0);
    let bodies = world.objects();
    assert_near(bodies[0].position.y, 0.7, 0.002, "the pontoons are half under");
    assert_near(bodies[0].submerged_volume, half_of_four_balls, 0.005, "displacement");
    assert!(bodies[1].position.y < -10.0, "cork on small pontoons floats: {:?}", bodies[1]);
    assert_near(bodies[1].submerged_volume, 4.0 * 4.0 / 3.0 * PI * 1e-3, 1e-6, "displacement");
}

#[test]
fn a_foil_has_the_lift_of_thin_foil_theory_only_when_asked() {
    // So heavy that its course hardly changes, and neutrally buoyant.
    let (mass, speed, seconds) = (3e5, 5.0, 0.2);
    let foils = [(4.0, Some(1.0)), (-4.0, Some(1.0)), (8.0, Some(0.5)), (4.0, None::<f64>)];
    let world = World::load(inert(apart(
        foils.map(|(degrees, lift)| {
            let mut object = json!({
                "mass": mass, "density": 1025, "drag": 0, "damping": 0, "addedMass": 0, "position": [0, -20, 0],
                "velocity": [speed, 0, 0], "rotation": DQuat::from_rotation_z(f64::to_radians(degrees)).to_array(),
            });
            if let Some(lift) = lift {
                object["lift"] = json!(lift);
            }
            block([1.0, 0.01, 2.0], object)
        }),
        5.0,
    )));
    world.step(seconds);
    for ((degrees, lift), body) in foils.iter().zip(world.objects()) {
        let coefficient = mass * body.velocity.y / seconds / (0.5 * 1025.0 * speed * speed * 2.0);
        let expected = lift.unwrap_or(0.0) * TAU * degrees.to_radians();
        assert_near(coefficient, expected, 1e-3 + 0.02 * expected.abs(), "lift coefficient");
    }
}

#[test]
fn a_weight_on_a_line_swings_as_a_pendulum() {
    let mooring = json!({ "anchor": [0, 10, 0], "length": 2 });
    let object = json!({ "position": [0, 8, 0], "velocity": [0.3, 0, 0], "mooring": mooring });
    let world = World::load(calm([object]));
    let quarter_period = PI / 2.0 * (2.0 / GRAVITY).sqrt();
    world.step(5.0 * quarter_period);
    let amplitude = 0.3 * (2.0 / GRAVITY).sqrt();
    assert_near(world.objects()[0].position.x, amplitude, 0.02 * amplitude, "the top of the second swing");
}
