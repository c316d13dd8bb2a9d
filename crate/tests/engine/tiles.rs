//! The GPU's choice of water tiles: what it culls never shows, and a zone's settings hold.

use crate::screen::{FAR, Pixel, above};
use crate::support::{World, block, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use spindrift::render::TileCounts;

const MAGENTA: Pixel = [255, 0, 255, 255];

impl World {
    /// A picture, and its tiles.
    fn counted(&self, width: u32, height: u32) -> (Vec<Pixel>, TileCounts) {
        (self.picture(width, height), self.with(|engine| engine.stats().tiles))
    }

    /// The body that a picture from straight above shows at a point.
    fn drawn_at(&self, point: DVec2) -> Option<String> {
        self.look(above(point, 60.0), DVec3::NEG_Y, 50.0);
        self.picture(16, 16);
        self.pick(DVec2::splat(0.5)).and_then(|picked| picked.id)
    }
}

fn swell() -> Value {
    json!({ "system": "legacy", "waves": [{ "wavelength": 17, "amplitude": 0.3, "steepness": 0.5, "direction": 200 }] })
}

fn lake(id: &str, corner: DVec2, side: f64) -> Value {
    let outline = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|at| (corner + side * at).to_array());
    json!({ "id": id, "type": "lake", "outline": outline, "waves": swell() })
}

/// The `normals` view shows every ripple, and needs no foam.
fn scene(water: impl Into<Value>) -> Value {
    json!({ "render": { "debug": "normals" }, "water": water.into() })
}

#[test]
fn each_occlusion_mode_gives_the_same_picture_with_fewer_tiles_in_any_turn() {
    let ridge = |at: DVec2| {
        -8.0 + (20.0 + 4.0 * (at.x / 9.0).sin()) * (-((at.y + 40.0) / 14.0).powi(2)).exp() * f64::from(at.x < 20.0)
    };
    let mut scene = scene([json!({ "waves": swell() })]);
    scene["terrain"] = terrain(120.0, 4.0, ridge);
    scene["objects"] = json!([block([2.0, 30.0, 30.0], json!({ "position": [12, 0, 10], "fixed": true }))]);
    let world = World::load(scene);
    // Each frame looks elsewhere than the last. The first two face the ridge and the wall.
    let views =
        [(5.0, [0.0, 0.0, -1.0]), (3.0, [1.0, -0.1, 0.5]), (16.0, [-0.4, -0.1, -1.0]), (-2.0, [0.1, 0.1, -1.0])];
    let [off, hzb, pixel, both] = ["off", "hzb", "pixel", "both"].map(|mode| {
        world.set("/render/occlusion", mode);
        views.map(|(height, along)| {
            world.look(DVec3::new(0.0, height, 10.0), along.into(), 50.0);
            world.counted(161, 91)
        })
    });
    for (mode, frames) in [("hzb", &hzb), ("pixel", &pixel), ("both", &both)] {
        for (view, ((picture, tiles), (unculled, all))) in frames.iter().zip(&off).enumerate() {
            assert!(picture == unculled, "{mode} changes view {view}");
            assert_eq!((tiles.drawn + tiles.culled, tiles.dropped), (all.drawn + all.culled, 0));
            assert!(view > 1 || 5 * tiles.drawn < 4 * all.drawn, "{mode} in view {view}: {tiles:?} of {all:?}");
        }
    }
    assert!(pixel[0].1.drawn < hzb[0].1.drawn && both[0].1 == pixel[0].1);
}

#[test]
fn the_counts_are_of_the_frame_just_drawn_and_land_culls_what_it_buries() {
    let mut scene = scene([json!({ "waves": swell() })]);
    scene["render"]["occlusion"] = json!("off");
    scene["terrain"] = terrain(200.0, 4.0, |at| at.x / 4.0);
    let world = World::load(scene);
    let over = |x: f64| {
        world.look(DVec3::new(x, 60.0, 0.0), DVec3::NEG_Y, 50.0);
        world.counted(32, 32).1
    };
    let (wet, dry) = (over(-100.0), over(120.0));
    assert!(wet.drawn > 4 && wet.triangles == 128 * wet.drawn, "{wet:?}");
    assert!(dry.drawn == 0 && dry.triangles == 0 && dry.culled > 0, "{dry:?}");
    let bytes = world.with(|engine| engine.stats().gpu_bytes);
    assert_eq!((over(-100.0), world.with(|engine| engine.stats().gpu_bytes)), (wet, bytes));

    world.set("/water/0/level", 50);
    assert!(over(120.0).drawn > 0, "the water has risen over it");
    world.set("/water/0/level", 0);
    world.set("/terrain", terrain(200.0, 4.0, |at| -at.x / 4.0));
    assert!(over(120.0).drawn > 0 && over(-120.0).drawn == 0, "the land has changed");
}

#[test]
fn sixty_three_lakes_in_an_ocean_leave_no_gap_and_pay_for_little_twice_here_or_far_out() {
    let world = World::load(json!({}));
    for middle in [DVec2::ZERO, FAR] {
        let corner = |index: u32| middle + DVec2::new(f64::from(index % 8), f64::from(index / 8)) * 30.0 - 117.3;
        let lakes = (0..63).map(|index| lake(&format!("lake {index}"), corner(index), 21.0));
        world.reload(scene([json!({ "id": "sea", "waves": swell() })].into_iter().chain(lakes).collect::<Vec<_>>()));
        world.look(above(middle, 50.0), DVec3::NEG_Y, 100.0);
        let (picture, tiles) = world.counted(256, 256);
        // Two bodies' meshes meet along an edge, but share no vertex there.
        let gaps = picture.iter().filter(|pixel| **pixel == MAGENTA).count();
        assert!(gaps < picture.len() / 200 && tiles.dropped == 0, "{gaps} pixels at {middle}, {tiles:?}");
        assert!(tiles.drawn < 200, "{tiles:?}");
        assert!(world.picture(256, 256) == picture);
        for index in [0, 30, 31, 32, 62] {
            assert_eq!(world.drawn_at(corner(index) + 10.0), Some(format!("lake {index}")));
            assert_eq!(world.drawn_at(corner(index) + 25.0).as_deref(), Some("sea"));
        }
    }
}

#[test]
fn a_body_has_no_tiles_under_one_that_outranks_it() {
    let wide = lake("wide", DVec2::splat(-300.0), 600.0);
    let world = World::load(json!({}));
    let [alone, over_others] = [json!([wide]), json!([{}, lake("pond", DVec2::ZERO, 9.0), wide])].map(|water| {
        world.reload(scene(water));
        world.look(40.0 * DVec3::Y, DVec3::NEG_Y, 50.0);
        world.counted(32, 32).1.drawn
    });
    assert!(alone > 0 && over_others == alone, "{over_others} against {alone}");
}

#[test]
fn too_many_tiles_lessen_the_detail_and_leave_no_hole() {
    let world = World::load(scene([json!({ "waves": { "system": "legacy", "offset": [12, 0, 0], "waves": [] } })]));
    // A tall picture through a long lens asks for great detail, and water that sways so far asks for it all around.
    world.look(1.5 * DVec3::Y, DVec3::new(1.0, -0.16, 1.0), 14.0);
    let (picture, tiles) = world.counted(24, 4096);
    assert!(tiles.dropped == 0 && (1500..=6144).contains(&tiles.drawn), "{tiles:?}");
    assert!(picture[24 * 400..].iter().all(|pixel| *pixel != MAGENTA));
}

#[test]
fn a_local_zone_draws_only_its_extent_and_its_floor_holds_only_there() {
    let mut scene = scene([json!({ "id": "sea", "waves": swell() })]);
    scene["zones"] = json!([{ "area": [10, -20, 70, 20], "groundMinimum": -3 }]);
    let world = World::load(scene);
    let (inside, outside) = (DVec2::new(68.0, 0.0), DVec2::new(72.0, 0.0));
    assert!(world.drawn_at(outside).is_some());
    world.set("/zones/0/localOnly", true);
    let points = [inside, outside, DVec2::new(12.0, 0.0), DVec2::new(8.0, 0.0), DVec2::new(40.0, 22.0)];
    assert_eq!(points.map(|point| world.drawn_at(point).is_some()), [true, false, true, false, false]);
    world.look(above(DVec2::X * 500.0, 60.0), DVec3::NEG_Y, 50.0);
    assert_eq!(world.counted(16, 16).1.drawn, 0);
    assert_eq!(world.water(&[outside])[0].water.as_deref(), Some("sea"));

    let ingot = |at: DVec2| block([1.0; 3], json!({ "material": "steel", "position": [at.x, -1, at.y] }));
    world.set("/objects", [ingot(inside - DVec2::X * 8.0), ingot(outside + DVec2::X * 8.0)]);
    world.step(3.0);
    let heights: Vec<f64> = world.objects().iter().map(|body| body.position.y).collect();
    assert!((heights[0] + 2.5).abs() < 0.05 && heights[1] < -10.0, "{heights:?}");
}

#[test]
fn the_shore_view_pales_toward_the_shore_and_the_tiles_view_tells_bodies_apart() {
    let mut scene = scene([json!({ "waves": swell() }), lake("lake", DVec2::new(-90.0, 20.0), 30.0)]);
    scene["terrain"] = terrain(200.0, 4.0, |at| at.x / 4.0);
    let world = World::load(scene);
    let color = |view: &str, x: f64, z: f64| {
        world.set("/render/debug", view);
        world.look(DVec3::new(x, 30.0, z), DVec3::NEG_Y, 5.0);
        let [red, green, blue, _] = world.picture(9, 9)[40];
        DVec3::new(red.into(), green.into(), blue.into()) / 255.0
    };
    for distance in [15.0, 45.0, 85.0] {
        // Red falls from 1 to 0.05, by a factor of e in 40 m.
        let shown = -40.0 * ((color("shore", -distance, 0.0).x - 0.05) / 0.95).ln();
        assert!((shown - distance).abs() < 3.0, "{shown} m at {distance} m");
    }
    let hues = [0.0, 35.0].map(|z| color("tiles", -75.0, z).normalize());
    assert!(hues[0].distance(hues[1]) > 0.3, "{hues:?}");
}
