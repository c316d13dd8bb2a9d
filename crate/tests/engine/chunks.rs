//! The chunks that land is drawn from: no cracks, no pops, a bounded pool, and no memory of where the camera has been.

use crate::graph_land::rippled;
use crate::ground::ground;
use crate::reference::assert_near;
use crate::screen::{FAR, Pixel, above, change};
use crate::support::{World, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::terrain::ChunkCounts;

/// What the debug views show where there is only sky.
const MAGENTA: Pixel = [255, 0, 255, 255];

/// Noise with detail at every size, so that each level of chunks has other heights.
pub fn hills(frequency: f64, amplitude: f64) -> Value {
    let noise = json!({ "position": { "from": "p" }, "octaves": 14, "frequency": frequency, "amplitude": amplitude });
    json!({ "type": "graph", "graph": { "nodes": [
        { "id": "p", "type": "position" },
        { "id": "hills", "type": "fbm", "inputs": noise },
        { "id": "out", "type": "output", "inputs": { "height": { "from": "hills" } } },
    ] } })
}

fn dry_hills() -> Value {
    json!({ "terrain": hills(0.004, 40.0), "render": { "debug": "normals" }, "sky": { "clouds": 0 } })
}

fn hover(world: &World, place: DVec2, height: f64, along: DVec3) {
    world.look(above(place, ground(world, vec![place])[0].height.unwrap() + height), along, 50.0);
}

fn counts(world: &World) -> ChunkCounts {
    world.with(|engine| engine.stats().chunks)
}

/// No frame differs from the one before by much more than its neighbours do.
#[track_caller]
pub fn assert_no_sudden_frame(frames: &[Vec<Pixel>]) {
    let changes: Vec<f64> = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).collect();
    for (index, around) in changes.windows(5).enumerate() {
        let usual = (around.iter().sum::<f64>() - around[2]) / 4.0;
        assert!(around[2] < 1.5 * usual, "frame {} changes by {around:?}", index + 2);
    }
}

#[test]
fn nothing_shows_through_the_land_and_it_lies_where_the_graph_says() {
    let world = World::load(dry_hills());
    for (place, height) in [(DVec2::ZERO, 12.0), (DVec2::new(-3e3, 700.0), 300.0), (FAR, 25.0)] {
        hover(&world, place, height, DVec3::new(-1.0, -1.1, 0.6));
        assert!(!world.picture(320, 180).contains(&MAGENTA), "a crack, {height} m over {place}");
        let drawn: Vec<DVec3> = strewn(6, 1.0).iter().map(|point| world.pick(point + 0.5).unwrap().position).collect();
        for (point, sample) in drawn.iter().zip(ground(&world, drawn.iter().map(|point| point.xz()).collect())) {
            assert_near(point.y, sample.height.unwrap(), 0.02 * height, point);
        }
    }
}

#[test]
fn a_climb_over_land_has_no_sudden_frame() {
    let world = World::load(dry_hills());
    let frame = |index: i32| {
        hover(&world, DVec2::ZERO, 30.0 * 1.04f64.powi(index), DVec3::NEG_Y);
        world.picture(32, 32)
    };
    assert_no_sudden_frame(&(0..40).map(frame).collect::<Vec<_>>());
}

#[test]
fn a_flight_recycles_chunks_and_ends_on_the_picture_that_it_began_with() {
    let world = World::load(dry_hills());
    let visit = |kilometres: f64| {
        hover(&world, DVec2::X * 1e3 * kilometres, 40.0, DVec3::new(1.0, -0.4, 0.3));
        (world.picture(48, 27), counts(&world))
    };
    let (first, at_first) = visit(0.0);
    // An earlier test may have left the pool large, so the flight goes on until it has filled more than fits.
    let mut filled = 0;
    let has_recycled = (1..200).any(|leg| {
        let counts = visit(7.0 * f64::from(leg)).1;
        assert_eq!(counts.capacity, at_first.capacity);
        filled += counts.filled;
        filled > counts.capacity
    });
    assert!(has_recycled);
    assert!(visit(0.0).0 == first);
    assert_eq!(visit(0.0).1.filled, 0);
}

#[test]
fn an_edit_of_a_number_refills_the_chunks_and_builds_no_pipeline() {
    let world = World::load(json!({ "terrain": rippled([0.0; 3], 1.0, [0.05; 3]), "render": { "debug": "normals" } }));
    world.look(DVec3::Y * 30.0, DVec3::NEG_Y, 50.0);
    let before = world.picture(32, 32);
    ground(&world, vec![DVec2::ZERO]);
    let built = world.with(|engine| engine.stats().pipelines);
    world.set("/terrain/graph/nodes/4/inputs/b", 9.0);
    assert!(change(&before, &world.picture(32, 32)) > 1.0);
    assert_near(ground(&world, vec![DVec2::X * 20.0])[0].height.unwrap(), 9.0 * 1f64.sin(), 0.01, "height");
    assert_eq!(world.with(|engine| engine.stats().pipelines), built);
}
