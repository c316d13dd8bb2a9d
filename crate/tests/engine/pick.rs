//! `pick` says what was drawn, and what was drawn is what `sample_water` answers.

use crate::reference::assert_near;
use crate::screen::{FAR, SYSTEMS, above, root_mean_square, sea};
use crate::support::{World, beach, block, ocean, strewn, swell, terrain};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::json;

/// Where the last picture shows water, at points strewn over it.
fn drawn_water(world: &World, count: usize) -> Vec<DVec3> {
    let picks = strewn(count, 1.0).into_iter().filter_map(|point| world.pick(point + 0.5));
    picks.filter(|picked| picked.kind == "water").map(|picked| picked.position).collect()
}

/// Root mean square of the drawn points' heights over the sampled surface.
fn height_error(world: &World, drawn: &[DVec3]) -> f64 {
    let heights = world.heights(&drawn.iter().map(|point| point.xz()).collect::<Vec<_>>());
    root_mean_square(drawn.iter().zip(heights).map(|(point, height)| point.y - height))
}

#[track_caller]
pub fn assert_agreement(world: &World, eye: DVec3, what: &str) {
    world.look(eye, DVec3::new(-1.0, -0.7, -0.5), 50.0);
    world.picture(640, 360);
    let mut drawn = drawn_water(world, 64);
    drawn.retain(|point| point.distance(eye) < 20.0);
    assert!(drawn.len() >= 24, "{what}: only {} picks are within 20 m", drawn.len());
    assert_near(height_error(world, &drawn), 0.0, 0.02, format!("{what} from {eye}"));
}

#[test]
fn the_drawn_sea_is_within_two_centimetres_of_the_sampled_one() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 6 }), "normals"));
        assert_agreement(&world, above(DVec2::ZERO, 4.0), system);
        assert_agreement(&world, above(FAR, 9.0), system);
    }
    let wave = |(wavelength, amplitude, direction)| json!({ "wavelength": wavelength, "amplitude": amplitude, "direction": direction, "steepness": 0.6 });
    let waves = [(110, 0.95, 270), (37, 0.4, 240), (11, 0.15, 310), (3, 0.04, 200)].map(wave);
    world.reload(ocean(json!({ "system": "legacy", "waves": waves })));
    world.set("/render/debug", "normals");
    assert_agreement(&world, above(DVec2::ZERO, 6.0), "legacy");
}

#[test]
fn so_is_the_drawn_surf() {
    let world = World::load(beach(json!({ "waves": { "sea": [{ "beaufort": 6 }] } })));
    world.set("/render/debug", "normals");
    for offshore in [10.0, 60.0, 110.0] {
        assert_agreement(&world, DVec3::new(-offshore, 6.0, 0.0), "surf");
    }
}

#[test]
fn so_is_a_wave_that_is_plunging_under_the_camera() {
    let world = World::load(beach(json!({ "waves": swell(1.5, 270.0), "surf": { "profile": "plunging" } })));
    world.set("/render/debug", "normals");
    for time in [0, 2, 4, 6] {
        world.set("/time", time);
        assert_agreement(&world, DVec3::new(-48.0, 6.0, 0.0), "a plunging wave");
    }
}

#[test]
fn detail_follows_the_field_of_view_and_the_canvas() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 6 }), "normals"));
        // Strips of the same water 150 m below: the second is zoomed in, and the third on a larger canvas.
        let [plain, zoomed, enlarged] = [(40.0, 360), (10.0, 360), (40.0, 1440)].map(|(fov, rows)| {
            world.look(150.0 * DVec3::Y, DVec3::NEG_Y, fov);
            world.picture(rows / 12, rows);
            height_error(&world, &drawn_water(&world, 48))
        });
        // The spectrum's tail has height in proportion to wavelength, so pixels a quarter the size lose about a quarter.
        assert!(zoomed.max(enlarged) < 0.5 * plain, "{system}: {plain} m, then {zoomed} m and {enlarged} m");
    }
}

#[test]
fn pick_names_objects_land_each_water_and_not_the_sky() {
    let still = json!({ "system": "none" });
    let outline = [[10, -40], [30, -40], [30, -20], [10, -20]];
    let world = World::load(json!({
        "render": { "debug": "normals" },
        "terrain": terrain(200.0, 8.0, |point| point.x / 10.0),
        "water": [
            { "id": "sea", "waves": still },
            { "id": "pond", "type": "lake", "level": 5, "outline": outline, "waves": still },
        ],
        "objects": [
            block([2.0; 3], json!({ "id": "near", "fixed": true, "position": [-10, 0, 0] })),
            block([2.0; 3], json!({ "id": "far", "fixed": true, "position": [-20, 2, -20] })),
        ],
    }));
    let (eye, reach) = (DVec3::new(0.0, 20.0, 60.0), 30f64.to_radians().tan());
    world.look(eye, DVec3::NEG_Z, 60.0);
    world.picture(128, 64);
    let things = [
        ("object", Some("near"), DVec3::new(-10.0, 1.0, 0.0)),
        ("object", Some("far"), DVec3::new(-20.0, 2.5, -19.0)),
        ("terrain", None, DVec3::new(40.0, 4.0, 10.0)),
        ("water", Some("sea"), DVec3::new(-30.0, 0.0, 5.0)),
        ("water", Some("pond"), DVec3::new(20.0, 5.0, -30.0)),
    ];
    for (kind, id, position) in things {
        let offset = position - eye;
        let point = 0.5 + 0.5 * DVec2::new(offset.x / 2.0, -offset.y) / (-offset.z * reach);
        let picked = world.pick(point).unwrap();
        assert_eq!((picked.kind, picked.id.as_deref()), (kind, id));
        assert_near(picked.position.distance(position), 0.0, 0.02, format!("{picked:?}"));
    }
    assert_eq!(world.pick(DVec2::new(0.3, 0.1)), None);
}

#[test]
fn project_undoes_pick_out_to_the_horizon_and_on_a_globe() {
    let mut planet = crate::support::calm(json!([]));
    let nodes = json!([{ "id": "out", "type": "output", "inputs": { "height": -50 } }]);
    planet["terrain"] = json!({ "type": "graph", "planetRadius": 100_000, "graph": { "nodes": nodes } });
    let world = World::load(json!({}));
    for (scene, eye, along) in [
        (crate::support::calm(json!([])), above(FAR, 200.0), DVec3::new(1.0, -0.02, 0.3)),
        (planet, DVec3::new(30_000.0, 80_000.0, 20_000.0), DVec3::new(-2e4, -8e4, -1e4)),
    ] {
        world.reload(scene);
        world.look(eye, along, 20.0);
        world.picture(64, 36);
        let project = |point: DVec3| world.with(move |engine| engine.project(point, [64, 36].into()));
        for pixel in [DVec2::new(0.1, 0.5), DVec2::new(0.8, 0.52), DVec2::new(0.4, 0.9)] {
            let found = project(world.pick(pixel).unwrap().position).unwrap();
            assert_near(found.distance(pixel), 0.0, 1e-3, format!("{pixel} from {eye}"));
        }
        assert_eq!(project(eye - along), None);
    }
}
