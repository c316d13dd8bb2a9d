//! The elevation files of `cases.json`: right now, and as they were in scenes that the first release stored.

use serde_json::{Value, json};
use spindrift_import::File;
use spindrift_import::heightmap::{Heightmap, Options, build};

use super::{assert_all_near, open, raster};
use crate::assert_says;
use crate::cases::{bytes, right};

const CASES: &str = "bed-depth-positive-down.tif bed-compound-feet.tif bed-band-unit-feet.tif bed-undeclared-1e9.tif \
    bed-mask.tif bed-degrees-no-crs.tif soundings.csv bed-values-first.asc bed-grid.nc soundings.xyz bed-zstd.tif \
    bed-lerc.tif scaled-with-vertical-crs.tif mercator-3395.tif int16-p2-tiled.tif";

fn built(name: &str, terrain: Value) -> (Heightmap, String) {
    let (heightmap, notes) = build(&File::open(name, bytes(name)).unwrap(), Options::of_terrain(&terrain)).unwrap();
    (heightmap, notes.join(" "))
}

#[track_caller]
fn assert_close(got: f64, expected: &Value) {
    let expected = expected.as_f64().unwrap();
    assert_all_near(&[got], &[expected], 0.02 * expected.abs());
}

#[track_caller]
fn assert_right(name: &str, heightmap: &Heightmap) {
    println!("{name}");
    let (right, raster) = (right(name), raster(name, bytes(name)));
    assert_close(heightmap.bounds[0][1], &right["min"]);
    assert_close(heightmap.bounds[1][1], &right["max"]);
    (0..2).for_each(|axis| assert_close(raster.cell[axis], right["cell"].get(axis).unwrap_or(&right["cell"])));
    assert_eq!(
        raster.values.iter().filter(|value| value.is_nan()).count() as u64,
        right["voids"].as_u64().unwrap_or(0)
    );
}

fn height_at(Heightmap { heights, bounds, .. }: &Heightmap, [x, z]: [f64; 2]) -> f64 {
    let [column, row] = [x - bounds[0][0], z - bounds[0][2]].map(|metres| metres / heights.cell);
    let at =
        |row: f64, column: f64| f64::from(heights.values[row as usize * heights.columns as usize + column as usize]);
    let along = |row| at(row, column) * (1.0 - column.fract()) + at(row, column + 1.0) * column.fract();
    along(row) * (1.0 - row.fract()) + along(row + 1.0) * row.fract()
}

#[test]
fn each_is_right_with_no_options() {
    CASES.split_whitespace().for_each(|name| assert_right(name, &open(name, bytes(name)).0));
    let masked = open("bed-mask.tif", bytes("bed-mask.tif")).0;
    assert_close(height_at(&masked, [-62.0, -29.9]), &right("bed-mask.tif")["heightAtXMinus62ZMinus29_9"]);
}

#[test]
fn depths_with_no_sign_are_hinted_at_and_flipped_by_the_scale() {
    let (flipped, notes) = built("depths.asc", json!({ "heightScale": -1 }));
    assert_right("depths.asc", &flipped);
    assert_eq!(flipped.water_level, 0.0);
    assert!(!notes.contains("may be depths"));
    assert_says(&open("lake.asc", bytes("depths.asc")).1, &["may be depths", "heightScale of -1"]);
}

#[test]
fn metres_are_said_to_be_assumed_only_where_they_are() {
    for (name, is_assumed) in [
        ("bed-zstd.tif", true),
        ("depths.asc", true),
        ("soundings.xyz", true),
        ("bed-grid.nc", false),
        ("bed-band-unit-feet.tif", false),
        ("scaled-with-vertical-crs.tif", false),
    ] {
        assert_eq!(open(name, bytes(name)).1.contains("heights, so metres were assumed"), is_assumed, "{name}");
    }
}

#[test]
fn a_stored_terrain_keeps_the_size_and_heights_that_it_had() {
    let first = |name| built(name, json!({ "reading": 1 }));
    let cases: Vec<Value> = serde_json::from_slice(&bytes("cases.json")).unwrap();
    let told = cases.iter().filter_map(|case| Some((case["file"].as_str()?, case["now"].as_str()?)));
    let sized: Vec<_> = told.filter(|(_, now)| now.starts_with("It has ")).collect();
    assert_eq!(sized.len(), 5);
    for (name, now) in sized {
        // The first two sentences give the samples, the cell, the size and the range.
        let notes = first(name).1;
        assert_says(&notes, &now.split_inclusive(" m. ").take(2).collect::<Vec<_>>());
        assert_says(now, &[&notes[notes.find("Suggested").unwrap()..]]);
    }
    let range = |name| first(name).0.bounds.map(|corner| corner[1]);
    assert_eq!(range("depths.asc"), [2.0, 12.0]);
    assert_eq!(range("scaled-with-vertical-crs.tif"), [8000.0, 13000.0]);
    assert_eq!(first("mercator-3395.tif").0.heights.cell, 20.0);
    assert_eq!(height_at(&first("bed-mask.tif").0, [-62.0, -29.9]), 0.0);
}
