//! Lines that hang, stretch and report their tension.

use crate::reference::assert_near;
use crate::screen::change;
use crate::support::{GRAVITY, World, block, inert};
use glam::DVec3;
use serde_json::{Value, json};

#[test]
fn a_chain_lets_a_buoy_drift_as_far_as_its_catenary_allows() {
    let (depth, length, weight) = (10.0, 40.0, 2.0 * GRAVITY);
    let world = World::load(json!({}));
    for current in [0.5, 1.0] {
        let mooring = json!({ "anchor": [0, -depth, 0], "length": length, "weight": 2 });
        let mut scene = inert([block([2.0, 0.8, 2.0], json!({ "position": [35, 0, 0], "mooring": mooring }))]);
        (scene["water"][0]["depth"], scene["water"][0]["current"]) = (json!(depth), json!([current, 0, 0]));
        world.reload(scene);
        world.step(50.0);
        let buoy = &world.objects()[0];
        // With part of it on the bed (Faltinsen 1990).
        let (scale, height) = (buoy.water_force.x / weight, depth + buoy.position.y);
        let offset = length - (height * (height + 2.0 * scale)).sqrt() + scale * (1.0 + height / scale).acosh();
        assert_near(buoy.position.x, offset, 0.01 * offset, "offset");
        assert_near(buoy.tension[0], weight * (scale + height), 0.03 * buoy.tension[0], "tension");
    }
}

#[test]
fn lines_share_a_weight_and_stretch_by_hookes_law() {
    let line = |x: f64, stiffness: Value| json!({ "anchor": [x, 20, 0], "point": [0, 0.5, 0], "length": 5, "stiffness": stiffness });
    let hung = |x: f64, y: f64, mooring: Value| json!({ "mass": 100, "position": [x, y, 0], "mooring": mooring });
    let world = World::load(inert([
        hung(0.0, 15.5, json!([line(-3.0, Value::Null), line(3.0, Value::Null), line(0.0, Value::Null)])),
        hung(20.0, 14.0, line(20.0, json!(9810))),
        hung(40.0, 14.5, line(40.0, json!(1e10))),
    ]));
    world.step(3.0);
    let (bodies, weight) = (world.objects(), 100.0 * GRAVITY);
    for (got, expected) in bodies[0].tension.iter().zip([weight / 1.6, weight / 1.6, 0.0]) {
        assert_near(*got, expected, 0.01 * weight, "in a bridle with a slack line");
    }
    for (body, stretch) in [(&bodies[1], 0.5), (&bodies[2], 0.0)] {
        assert_near(body.position.y, 14.5 - stretch, 0.01, "stretch");
        assert_near(body.tension[0], weight, 0.1 * weight, "tension");
    }
}

#[test]
fn a_line_is_drawn() {
    let world = World::load(json!({}));
    let [moored, free] = [json!({ "anchor": [-3, 12, 0], "length": 4, "weight": 20 }), Value::Null].map(|mooring| {
        world.reload(inert([json!({ "position": [0, 12, 0], "mooring": mooring })]));
        world.look(DVec3::new(-1.5, 11.0, 3.0), DVec3::NEG_Z, 20.0);
        world.picture(48, 48)
    });
    assert!(change(&moored, &free) > 1.0, "the bight hangs a metre under its ends");
}

#[test]
fn a_light_float_stretches_a_stiff_line() {
    let line = json!({ "anchor": [0, -20, 0], "length": 10, "stiffness": 3e5 });
    let float = json!({ "shape": { "type": "sphere", "radius": 0.5 }, "density": 30, "position": [0, -10, 0], "mooring": line });
    let world = World::load(inert([float]));
    world.step(10.0);
    let lift = 995.0 * GRAVITY * std::f64::consts::PI / 6.0;
    assert_near(world.objects()[0].position.y, -10.0 + lift / 3e4, 0.01, "height");
}
