//! Real mesh files in the water, against `tests/reference/files.json`. They are read from `../shared/reference`.

use crate::reference::{Case, assert_near, cases};
use crate::support::{World, calm, vector};
use glam::DVec3;
use serde_json::{Value, json};
use std::f64::consts::PI;

const SEA_DENSITY: f64 = 1025.0;

/// A scene of one mesh in metres with Y up, as the table measures it, with its middle at this many of its sizes above
/// the water.
fn scene(case: &Case, height: f64, mut object: Value) -> Value {
    let file = case.0["file"].as_str().unwrap();
    let path = format!("{}/../../shared/reference/{file}", env!("CARGO_MANIFEST_DIR"));
    let [least, greatest] = ["bbox_min", "bbox_max"].map(|name| vector(&case.0["expected"][name]));
    object["shape"] = json!({ "type": "mesh", "asset": "mesh", "units": "m", "up": "y" });
    object["position"] = json!((DVec3::Y * height * size(case) - least.midpoint(greatest)).to_array());
    let mut scene = calm([object]);
    scene["assets"] = json!({ "mesh": { "url": path } });
    scene
}

fn size(case: &Case) -> f64 {
    (vector(&case.0["expected"]["bbox_max"]) - vector(&case.0["expected"]["bbox_min"])).max_element()
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn closed_meshes_deep_under_water_displace_their_volume() {
    for case in cases("files", "mesh").iter().filter(|case| case.0["expected"]["watertight"] == true) {
        let scene = scene(case, -3.0, json!({ "fixed": true }));
        let (displaced, volume) = (World::load(scene).objects()[0].submerged_volume, case.expected("volume"));
        assert_near(displaced, volume, 0.03 * volume, &case.0["file"]);
    }
}

#[test]
#[ignore = "soak"]
fn every_mesh_comes_to_rest_displacing_its_own_mass() {
    for case in cases("files", "mesh") {
        let scene = scene(&case, 0.0, json!({}));
        let (world, file) = (World::load(scene), &case.0["file"]);
        // Periods grow as the root of the size.
        world.step(20.0 * size(&case).sqrt());
        let body = &world.objects()[0];
        assert!(body.mass > 0.0, "{file} has a mass of {}", body.mass);
        assert_near(SEA_DENSITY * body.submerged_volume, body.mass, 0.03 * body.mass, file);
        assert_near(body.velocity.y, 0.0, 0.02 * size(&case).sqrt(), format!("heave of {file}"));
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn the_canoe_floats_dry_under_a_load_and_swamps_when_loaded_past_its_rim() {
    let cases = cases("files", "mesh");
    let canoe = cases.iter().find(|case| case.0["file"] == "files/canoe.glb").unwrap();
    let (wood, hull) = (canoe.expected("volume"), canoe.expected("convex_hull_volume"));
    let load = |mass: f64| json!([{ "mass": mass, "position": [0, -0.04, 0] }]);
    // More than the wood alone could bear.
    let borne = 1.04 * SEA_DENSITY * wood;
    let scene = scene(canoe, 0.0, json!({ "ballast": load(borne - 500.0 * wood) }));
    let world = World::load(scene);
    world.set("/objects/0/position/1", -0.07);
    world.step(10.0);
    let body = &world.objects()[0];
    assert_near(body.submerged_volume, 1.04 * wood, 0.01 * wood, "displacement");
    assert_eq!(body.flooded_volume, 0.0);
    world.set("/objects/0/ballast", load(SEA_DENSITY * hull - 500.0 * wood));
    world.step(10.0);
    let body = &world.objects()[0];
    assert!(body.position.y < -2.0 && body.flooded_volume > 0.1 * wood, "{body:?}");
}

/// The lower half of a ball of radius 1 m, as one sheet of faces with no lid.
fn bowl_obj() -> String {
    const SIDES: u32 = 32;
    const RINGS: u32 = 8;
    let mut lines = Vec::new();
    for (ring, side) in (0..=RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let (reach, depth) = (f64::from(ring) / f64::from(RINGS) * PI / 2.0).sin_cos();
        let (z, x) = (f64::from(side) / f64::from(SIDES) * 2.0 * PI).sin_cos();
        lines.push(format!("v {:.6} {:.6} {:.6}", reach * x, -depth, reach * z));
    }
    for (ring, side) in (0..RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let corner = |up: u32, along: u32| 1 + (ring + up) * SIDES + (side + along) % SIDES;
        lines.push(format!("f {} {} {} {}", corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)));
    }
    lines.join("\n")
}

#[test]
fn a_thin_open_bowl_floats_dry_at_the_draft_of_a_ball() {
    // A cap of height h holds pi h^2 (3 - h) / 3, which is many times the volume of the wall.
    let (draft, cap) = (0.5, PI * 0.25 * 2.5 / 3.0);
    let shape = json!({ "type": "mesh", "asset": "bowl", "units": "m", "up": "y" });
    let mut scene = calm([json!({ "shape": shape, "mass": SEA_DENSITY * cap, "position": [0, 0.6, 0] })]);
    scene["assets"] = json!({ "bowl": { "data": spindrift_import::to_base64(bowl_obj().as_bytes()) } });
    let world = World::load(scene);
    world.step(10.0);
    let body = &world.objects()[0];
    assert_near(1.0 - body.position.y, draft, 0.02, "draft");
    assert_eq!(body.flooded_volume, 0.0);
}
