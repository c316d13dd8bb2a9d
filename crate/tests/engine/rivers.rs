//! Rivers: their surface, their bed, and where they meet a lake and the sea.

use crate::pick::assert_agreement;
use crate::reference::assert_near;
use crate::screen::{FAR, above, change};
use crate::support::{World, largest, terrain};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};

pub fn key(position: [f64; 3], width: f64, depth: f64, speed: f64) -> Value {
    json!({ "position": position, "width": width, "depth": depth, "speed": speed })
}

pub fn river(path: impl Into<Value>) -> Value {
    json!({ "id": "river", "type": "river", "path": path.into() })
}

/// A lake at 3 m in the west, a ridge, and the sea east of x = 50. The river has already fallen when it leaves the lake.
pub fn lake_to_sea() -> Value {
    let height = |point: DVec2| (-0.07 * (point.x - 50.0)).min(4.0).min(4.0 + 0.3 * (point.x + 22.0)).max(-3.0);
    let outline = [[-90, -40], [-24, -40], [-24, 40], [-90, 40]];
    let path = [
        key([-50.0, 3.0, 0.0], 10.0, 1.5, 2.5),
        key([10.0, 1.5, 12.0], 8.0, 1.2, 3.0),
        key([70.0, 0.0, 0.0], 12.0, 1.5, 2.5),
    ];
    let swell = json!({ "system": "legacy", "waves": [{ "wavelength": 15, "amplitude": 0.05, "direction": 90 }] });
    let lake = json!({ "id": "lake", "type": "lake", "level": 3, "outline": outline, "waves": { "system": "none" } });
    json!({ "terrain": terrain(120.0, 4.0, height), "water": [river(path), { "id": "sea", "waves": swell }, lake] })
}

fn ground(world: &World, points: &[DVec2]) -> Vec<f64> {
    let points = points.to_vec();
    let samples = world.with(move |engine| pollster::block_on(engine.sample_terrain(&points))).unwrap();
    samples.iter().map(|sample| sample.height.unwrap()).collect()
}

#[test]
fn level_width_depth_and_speed_vary_along_the_path_also_far_out() {
    let world = World::load(json!({}));
    for start in [DVec2::ZERO, FAR] {
        let (head, mouth) = (above(start, 10.0), above(start + DVec2::new(120.0, 160.0), 6.0));
        world.reload(json!({ "water": [river([key(head.into(), 8.0, 1.0, 1.0), key(mouth.into(), 16.0, 3.0, 2.0)])] }));
        let downstream = (mouth - head) / 200.0;
        for share in [0.05, 0.3, 0.77] {
            let (middle, half_width) = (head.lerp(mouth, share), 4.0 + 4.0 * share);
            let aside = |metres: f64| middle.xz() + downstream.xz().perp() * metres;
            let samples = world.water(&[0.0, half_width - 0.02, half_width + 0.02, -half_width - 0.02].map(aside));
            let owners: Vec<_> = samples.iter().map(|sample| sample.water.as_deref()).collect();
            assert_eq!(owners, [Some("river"), Some("river"), None, None]);
            assert_near(samples[0].height, middle.y, 1e-3, "level");
            assert_near(samples[0].depth, 1.0 + 2.0 * share, 1e-3, "depth");
            assert_near(samples[0].velocity.distance(downstream * (1.0 + share)), 0.0, 1e-3, "velocity");
            assert_near(samples[0].normal.dot(downstream), 0.0, 1e-3, "the normal along the stream");
            assert!(samples[1].velocity.length() < 0.5 * samples[0].velocity.length());
        }
    }
}

#[test]
fn a_bend_passes_through_its_points_and_never_runs_uphill() {
    let points = [[0.0, 9.0, 0.0], [40.0, 8.9, 0.0], [60.0, 5.0, 25.0], [35.0, 4.9, 50.0], [0.0, 4.9, 30.0]];
    let world = World::load(json!({ "water": [river(points.map(|point| key(point, 6.0, 1.0, 1.0)))] }));
    for (point, sample) in points.iter().zip(world.water(&points.map(|point| DVec3::from(point).xz()))) {
        assert_near(sample.height, point[1], 0.02, "the level at a point");
        assert_near(sample.velocity.xz().length(), 1.0, 0.01, "the speed at a point");
    }
    let (mut at, mut level) = (DVec2::X, 9.0);
    while at.distance(DVec2::new(0.0, 30.0)) > 3.0 {
        let sample = world.water(&[at]).remove(0);
        assert!(sample.water.is_some() && sample.height <= level + 1e-4, "at {at}: {sample:?}");
        let halfway = world.water(&[at + sample.velocity.xz()]).remove(0);
        (at, level) = (at + 2.0 * halfway.velocity.xz(), sample.height);
    }
}

#[test]
fn carving_lowers_the_bed_of_any_land_and_raises_nothing() {
    let path = [key([-60.0, 2.0, 0.0], 12.0, 1.5, 1.0), key([60.0, 2.0, 0.0], 12.0, 1.5, 1.0)];
    let nodes = json!([
        { "id": "p", "type": "position" },
        { "id": "tilt", "type": "dot", "inputs": { "a": { "from": "p" }, "b": [-0.1, 0, 0] } },
        { "id": "out", "type": "output", "inputs": { "height": { "from": "tilt" } } },
    ]);
    let world = World::load(json!({}));
    for land in [terrain(100.0, 10.0, |point| -0.1 * point.x), json!({ "type": "graph", "graph": { "nodes": nodes } })]
    {
        world.reload(json!({ "terrain": land, "water": [river(path.clone())] }));
        let points = [(-40.0, 0.0), (-40.0, 6.0), (-40.0, 30.0), (30.0, 0.0), (30.0, 30.0)].map(DVec2::from);
        let errors =
            ground(&world, &points).into_iter().zip([0.5, 2.0, 4.0, -4.5, -3.0]).map(|(got, height)| got - height);
        assert_near(largest(errors), 0.0, 1e-3, "the carved land");
        assert_near(world.water(&points)[0].depth, 1.5, 1e-3, "the depth in the cutting");
        assert_near(world.water(&points)[3].depth, 1.5, 1e-3, "the depth over low land");
        world.set("/water/0/path/0/position", [0, 2, 0]);
        assert_near(ground(&world, &points)[0], 4.0, 1e-3, "the land that the river has left");
    }
}

#[test]
fn neither_height_nor_flow_has_a_seam_between_lake_river_and_sea() {
    let world = World::load(lake_to_sea());
    let lines = [
        ((-70.0, -1.0), (-10.0, 9.0)),
        ((-35.0, -20.0), (-35.0, 25.0)),
        ((40.0, 7.0), (100.0, -7.0)),
        ((60.0, -25.0), (60.0, 25.0)),
    ];
    let mut owners = Vec::new();
    for (start, end) in lines {
        let points: Vec<_> =
            (0..1200).map(|step| DVec2::from(start).lerp(end.into(), f64::from(step) / 1200.0)).collect();
        let samples = world.water(&points);
        assert_near(
            largest(samples.windows(2).map(|pair| pair[1].height - pair[0].height)),
            0.0,
            0.015,
            "a step in 5 cm",
        );
        assert_near(
            largest(samples.windows(2).map(|pair| pair[1].velocity.distance(pair[0].velocity))),
            0.0,
            0.1,
            "a shear",
        );
        owners.extend(samples.into_iter().map(|sample| sample.water.unwrap()));
    }
    owners.dedup();
    assert_eq!(owners, ["lake", "river", "lake", "river", "lake", "river", "sea", "river", "sea"]);
    assert_eq!(world.water(&[DVec2::new(-60.0, 20.0)])[0].velocity, DVec3::ZERO);
}

#[test]
fn a_tributary_joins_without_a_step() {
    let main = river([key([-50.0, 2.0, 0.0], 20.0, 2.0, 1.0), key([50.0, 1.0, 0.0], 20.0, 2.0, 1.0)]);
    let mut brook = river([key([0.0, 3.0, -60.0], 5.0, 1.0, 2.0), key([0.0, 1.5, 0.0], 5.0, 1.0, 2.0)]);
    brook["id"] = json!("brook");
    let points: Vec<_> = (0..700).map(|step| DVec2::new(0.0, -27.0 + 0.05 * f64::from(step))).collect();
    let samples = World::load(json!({ "water": [main, brook] })).water(&points);
    assert_near(largest(samples.windows(2).map(|pair| pair[1].height - pair[0].height)), 0.0, 0.005, "a step in 5 cm");
    assert_eq!([samples[0].water.as_deref(), samples[699].water.as_deref()], [Some("brook"), Some("river")]);
}

#[test]
fn what_is_drawn_is_what_is_sampled() {
    let world = World::load(lake_to_sea());
    world.set("/render/debug", "normals");
    for eye in [DVec3::new(-28.0, 6.0, 7.0), DVec3::new(22.0, 3.5, 13.0), DVec3::new(66.0, 4.0, 4.0)] {
        assert_agreement(&world, eye, "river");
    }
    world.look(DVec3::new(0.0, 200.0, 0.0), DVec3::NEG_Y, 12.0);
    world.picture(480, 120);
    let picks = (0..96).filter_map(|step| world.pick(DVec2::new((f64::from(step) + 0.5) / 96.0, 0.57)));
    let picks: Vec<_> = picks.filter(|picked| picked.kind == "water").collect();
    let samples = world.water(&picks.iter().map(|picked| picked.position.xz()).collect::<Vec<_>>());
    let mut owners: Vec<_> = picks.iter().map(|picked| picked.id.as_deref()).collect();
    let agreed =
        owners.iter().zip(&samples).filter(|(id, sample)| sample.water.is_none() || **id == sample.water.as_deref());
    assert_eq!(agreed.count(), picks.len());
    owners.dedup();
    assert_eq!(owners, ["lake", "river", "sea"].map(Some));
}

#[test]
fn the_flow_view_shows_the_current_as_colour() {
    let path = [key([-30.0, 0.0, -40.0], 20.0, 2.0, 2.5), key([30.0, 0.0, 40.0], 20.0, 2.0, 2.5)];
    let world = World::load(json!({ "render": { "debug": "flow" }, "water": [river(path)] }));
    world.look(above(DVec2::ZERO, 30.0), DVec3::NEG_Y, 5.0);
    // The darts are paler than what they lie on.
    let [red, _, blue, _] = *world.picture(32, 32).iter().min().unwrap();
    let shown = (DVec2::new(red.into(), blue.into()) / 255.0 - 0.5) * 8.0;
    assert!(shown.distance(DVec2::new(1.5, 2.0)) < 0.1, "{shown}");
}

#[test]
fn ripples_travel_with_the_current() {
    let path = [key([-100.0, 0.0, 0.0], 60.0, 2.0, 2.5), key([100.0, 0.0, 0.0], 60.0, 2.0, 2.5)];
    let world = World::load(json!({ "render": { "debug": "normals" }, "water": [river(path)] }));
    let seen_from = |x: f64| {
        world.look(DVec3::new(x, 10.0, 0.0), DVec3::NEG_Y, 30.0);
        world.picture(64, 64)
    };
    let before = seen_from(0.0);
    world.step(0.1);
    let [carried, fixed] = [0.25, 0.0].map(|x| change(&before, &seen_from(x)));
    assert!(carried < 0.7 * fixed, "{carried} from a camera that drifts, {fixed} from one that stands");
}
