//! Real meshes against `tests/reference/files.json`.

use glam::DVec3;
use spindrift_import::mesh::{Axis, Mesh, Options, Units};

use super::{assert_close, centroid, collides_at, drawn, is_solid_at, open, solid, try_open, volume};
use crate::assert_says;
use crate::reference::{Case, cases};

fn check(case: &Case, name: &str, got: &[f64]) {
    let expected = &case.expected[name];
    for (index, got) in got.iter().enumerate() {
        let expected = expected.get(index).unwrap_or(expected).as_f64().unwrap();
        let [abs, rel] = ["abs", "rel"].map(|kind| case.tolerance[kind].as_f64().unwrap());
        assert!((got - expected).abs() <= abs + rel * expected.abs(), "{name} of {}: {got}, not {expected}", case.name);
    }
}

fn guessed(name: &str) -> Mesh {
    let case = cases("mesh").into_iter().find(|case| case.name == name).unwrap();
    try_open(&[(name, case.bytes)], Options::default()).unwrap().0
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn each_has_the_measures_in_the_table_whatever_its_name() {
    for case in cases("mesh") {
        let (model, notes) = open(&[("asset", &case.bytes)]);
        let (corners, solid) = (drawn(&model).concat(), solid(&model));
        assert_eq!(case.expected["triangles"], corners.len() / 3, "{}", case.name);
        check(&case, "bbox_min", &corners.iter().copied().fold(DVec3::MAX, DVec3::min).to_array());
        check(&case, "bbox_max", &corners.iter().copied().fold(DVec3::MIN, DVec3::max).to_array());
        if case.expected["watertight"] == true {
            check(&case, "volume", &[volume(&solid)]);
            check(&case, "centroid", &centroid(&solid).to_array());
            assert!(!notes.contains("Fallback") && !notes.contains("Mended"), "{}: {notes}", case.name);
        } else {
            assert_says(&notes, &["Fallback: "]);
            assert!(volume(&solid) < case.expected["convex_hull_volume"].as_f64().unwrap(), "{}", case.name);
        }
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn units_and_up_axes_are_guessed() {
    for (name, units, up) in [
        ("canoe.stl", Units::Metres, Axis::Z),
        ("canoe.glb", Units::Metres, Axis::Y),
        ("rm3_float.stl", Units::Metres, Axis::Z),
        ("20mm-xyz-cube.stl", Units::Millimetres, Axis::Z),
        ("watercraftPack_017.obj", Units::Metres, Axis::Y),
        ("boat_large.obj", Units::Metres, Axis::Y),
        ("crate_long_C.obj", Units::Metres, Axis::Y),
    ] {
        let mesh = guessed(name);
        assert_eq!((mesh.frame.units, mesh.frame.up), (units, up), "{name}");
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn the_canoe_is_hollow_and_the_float_has_a_hole() {
    let Mesh { model, .. } = guessed("canoe.stl");
    assert_close(centroid(&solid(&model)).y, 0.086262, 1e-3);
    // Wherever a point is well above the boards, it is free; and the bottom holds.
    let line = (-40..=40).map(|step| DVec3::new(f64::from(step) / 100.0, 0.13, 0.003));
    let is_airy = |point: &DVec3| {
        [DVec3::ZERO, DVec3::X, -DVec3::X, -DVec3::Y].iter().all(|&way| !is_solid_at(&model, point + 0.02 * way))
    };
    let airy: Vec<DVec3> = line.filter(is_airy).collect();
    assert!(airy.len() > 20);
    assert!(airy.iter().all(|&point| !collides_at(&model, point) && collides_at(&model, point.with_y(0.03))));
    let Mesh { model, .. } = guessed("rm3_float.stl");
    for angle in (0..16).map(|step| 0.4 * f64::from(step)) {
        let outward = DVec3::new(angle.cos(), 0.0, angle.sin());
        assert!(!collides_at(&model, 2.4 * outward) && collides_at(&model, 6.0 * outward), "{angle}");
    }
    for name in ["crate.glb", "negative_indices.obj"] {
        assert_eq!(guessed(name).model.colliders.len(), 1, "{name}");
    }
}
