//! Units and the up axis: guessed, told, and open to correction.

use glam::DVec3;
use spindrift_import::mesh::{Axis, Options, Units};

use super::figures::{binary_stl, cuboid, obj};
use super::{AS_WRITTEN, assert_close, drawn, try_open, volume};
use crate::assert_says;

#[test]
fn a_boat_comes_out_at_its_size_and_upright() {
    let z_up = |scale: f64| cuboid(DVec3::new(0.0, -1.0, -0.3) * scale, DVec3::new(5.5, 1.0, 0.7) * scale);
    let y_up = |scale: f64| cuboid(DVec3::new(0.0, -0.3, -1.0) * scale, DVec3::new(5.5, 0.7, 1.0) * scale);
    let commented = |comment: &str, scale: f64| format!("# {comment}\n{}", obj(&y_up(scale))).into_bytes();
    for (name, bytes, told) in [
        ("boat.stl", binary_stl("", &z_up(1.0)), "metres (guessed from its size) with Z up"),
        ("boat.stl", binary_stl("", &z_up(1000.0)), "millimetres"),
        ("boat.stl", binary_stl("UNITS=cm", &y_up(100.0)), "centimetres (from its header) with Y up"),
        ("boat_inches.stl", binary_stl("", &z_up(1.0 / 0.0254)), "inches (guessed from its name)"),
        ("18ft-skiff.stl", binary_stl("", &z_up(1.0)), "in metres"),
        ("18ft-skiff.stl", binary_stl("", &z_up(1.0 / 0.3048)), "feet"),
        ("boat_in_6mm_ply.stl", binary_stl("", &z_up(1.0)), "in metres"),
        ("boat.obj", obj(&y_up(100.0)).into_bytes(), "centimetres"),
        ("boat.obj", obj(&z_up(1000.0)).into_bytes(), "Z up (guessed from its shape)"),
        ("boat.obj", commented("Units are in feet", 1.0 / 0.3048), "feet (from its header)"),
    ] {
        let (_, notes) = try_open(&[(name, bytes)], Options::default()).unwrap();
        assert_says(&notes, &[told, "5.5 by 2 m, and 1 m high"]);
    }
}

#[test]
fn z_up_is_a_turn_that_keeps_the_origin_and_never_a_mirror() {
    let file = [("block.stl", binary_stl("", &cuboid([10.0, 20.0, 30.0], [11.0, 22.0, 34.0])))];
    let (mesh, notes) = try_open(&file, Options { units: Some(Units::Feet), up: Some(Axis::Z), ..AS_WRITTEN }).unwrap();
    assert_eq!(mesh.bounds, [[10.0, 30.0, -22.0], [11.0, 34.0, -20.0]].map(|corner| corner.map(|feet| feet * 0.3048)));
    assert_close(volume(&drawn(&mesh.model)), 8.0 * 0.3048_f64.powi(3), 1e-4);
    assert_says(&notes, &["feet (as set) with Z up (as set)"]);
}

#[test]
fn a_size_or_place_that_cannot_float_is_refused_with_the_remedy() {
    let refusal = |least: f64, side: f64, units| {
        let file = [("block.stl", binary_stl("", &cuboid([least; 3], [least + side; 3])))];
        try_open(&file, Options { units: Some(units), ..Default::default() }).unwrap_err().message
    };
    assert_says(&refusal(0.0, 2.0, Units::Millimetres), &["0.002 m", "other units"]);
    assert_says(&refusal(0.0, 5500.0, Units::Metres), &["5500 m", "other units"]);
    assert_says(&refusal(4e6, 5.0, Units::Metres), &["Move it to the origin"]);
}

#[test]
fn a_length_overrules_the_units_and_keeps_the_proportions() {
    let file = [("block.stl", binary_stl("", &cuboid([0.0; 3], [8000.0, 2000.0, 4000.0])))];
    let options = Options { length: Some(6.0), ..AS_WRITTEN };
    let (mesh, notes) = try_open(&file, options).unwrap();
    assert_close(volume(&drawn(&mesh.model)), 6.0 * 1.5 * 3.0, 1e-4);
    assert_says(&notes, &["6 by 3 m, and 1.5 m high"]);
}
