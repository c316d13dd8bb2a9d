//! Land from a graph, as water, bodies and queries meet it.

use crate::ground::ground;
use crate::reference::assert_near;
use crate::screen::FAR;
use crate::support::{World, block, largest, largest_gap, ocean, strewn, swell, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

/// `dot(position, tilt) + amplitude * sin(dot(position, wavenumbers))`.
pub fn rippled(tilt: [f64; 3], amplitude: f64, wavenumbers: [f64; 3]) -> Value {
    let from = |id: &str| json!({ "from": id });
    json!({ "type": "graph", "graph": { "nodes": [
        { "id": "p", "type": "position" },
        { "id": "plane", "type": "dot", "inputs": { "a": from("p"), "b": tilt } },
        { "id": "phase", "type": "dot", "inputs": { "a": from("p"), "b": wavenumbers } },
        { "id": "sine", "type": "sin", "inputs": { "value": from("phase") } },
        { "id": "ripple", "type": "multiply", "inputs": { "a": from("sine"), "b": amplitude } },
        { "id": "sum", "type": "add", "inputs": { "a": from("plane"), "b": from("ripple") } },
        { "id": "out", "type": "output", "inputs": { "height": from("sum") } },
    ] } })
}

#[test]
fn a_graph_and_an_equal_grid_give_the_same_depth_and_surf() {
    let mut scene = ocean(swell(1.5, 270.0));
    scene["water"][0]["depth"] = json!(40);
    // The zone that the grid would get by default, so that both are baked on the same texels.
    scene["zones"] = json!([{ "area": [-224, -224, 224, 224] }]);
    let cone = json!({ "value": { "from": "r" }, "fromLow": 0, "fromHigh": 50, "toLow": 15, "toHigh": 0 });
    scene["terrain"] = json!({ "type": "graph", "graph": { "nodes": [
        { "id": "p", "type": "position" },
        { "id": "r", "type": "length", "inputs": { "value": { "from": "p" } } },
        { "id": "cone", "type": "remap", "inputs": cone },
        { "id": "bed", "type": "max", "inputs": { "a": { "from": "cone" }, "b": -40 } },
        { "id": "out", "type": "output", "inputs": { "height": { "from": "bed" } } },
    ] } });
    let (world, points) = (World::load(scene.clone()), strewn(1000, 200.0));
    // Each kind of land lays out its own grids for live water, so that agrees only within the 10% that shoaling is held to.
    let scattered = world.heights(&points);
    world.set("/water/0/live/enabled", false);
    let of_graph = world.water(&points);
    scene["terrain"] = terrain(200.0, 2.0, |point| (15.0 - 0.3 * point.length()).max(-40.0));
    world.reload(scene);
    assert_near(largest_gap(&world.heights(&points), &scattered), 0.0, 0.1 * 1.5, "height with live water");
    world.set("/water/0/live/enabled", false);
    let pairs = || of_graph.iter().zip(world.water(&points));
    assert_near(largest(pairs().map(|(graph, grid)| graph.depth - grid.depth)), 0.0, 2e-3, "depth");
    assert_near(largest(pairs().map(|(graph, grid)| graph.height - grid.height)), 0.0, 2e-3, "height");
    assert_near(largest(pairs().map(|(graph, grid)| graph.foam - grid.foam)), 0.0, 0.01, "foam");
    assert!(of_graph.iter().any(|sample| sample.foam > 0.3), "no surf");
}

#[test]
fn the_graph_is_sampled_exactly_and_known_to_the_camera_anywhere() {
    let world = World::load(json!({ "terrain": rippled([1e-3, 0.0, 0.0], 3.0, [0.0, 0.0, 1.0 / 64.0]) }));
    for center in [DVec2::ZERO, FAR] {
        // Whole metres, which f32 holds that far out.
        let points: Vec<DVec2> = strewn(50, 500.0).iter().map(|point| center + point.round()).collect();
        for (point, sample) in points.iter().zip(ground(&world, points.clone())) {
            let (sine, cosine) = (point.y / 64.0).sin_cos();
            assert_near(sample.height.unwrap(), 1e-3 * point.x + 3.0 * sine, 0.01, point);
            assert_near(
                sample.normal.distance(DVec3::new(-1e-3, 1.0, -3.0 / 64.0 * cosine).normalize()),
                0.0,
                1e-3,
                point,
            );
        }
        world.look(DVec3::new(center.x, 2e3, center.y), DVec3::X, 50.0);
        let known = world.with(move |engine| engine.survey().then(|| engine.ground_height(center)));
        assert_near(known.flatten().unwrap(), ground(&world, vec![center])[0].height.unwrap(), 0.01, center);
    }
}

#[test]
fn vast_heights_are_held_to_the_limit() {
    let world = World::load(json!({ "terrain": rippled([1e18, 0.0, 0.0], 1e18, [1e18; 3]), "water": [{}] }));
    let samples = ground(&world, vec![DVec2::X * 1e6, DVec2::X * -1e6]);
    assert_eq!(samples.iter().map(|sample| sample.height.unwrap()).collect::<Vec<_>>(), [2e4, -2e4]);
    assert!(samples.iter().all(|sample| sample.normal == DVec3::Y));
    assert!(world.water(&strewn(50, 600.0)).iter().all(|sample| sample.height.is_finite() && sample.depth.is_finite()));
}

#[test]
fn a_body_rests_on_the_land_outside_the_zone() {
    let height = 0.02 * 900.0 + 4.0 * 9f64.sin();
    let steel = block([1.0; 3], json!({ "material": "steel", "position": [900, height + 1.0, 300] }));
    let world = World::load(json!({ "terrain": rippled([0.02, 0.0, 0.0], 4.0, [0.0, 0.0, 0.03]), "objects": [steel] }));
    world.step(2.0);
    assert_near(world.objects()[0].position.y, height + 0.5, 0.05, "height");
}
