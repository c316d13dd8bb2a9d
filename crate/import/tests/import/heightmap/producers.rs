//! One slope, as GDAL, GMT and the NetCDF library wrote it in many ways. It is 230 by 190 m, and rises from -30 m in
//! the north-west by 0.2 to the east and by 0.1 to the south. PROJ gave the cells of the projected files.

use spindrift_import::heightmap::Heightmap;
use spindrift_import::{Content, Import};

use super::{assert_all_near, open};
use crate::{assert_says, import, unsupported};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/land");

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}")).unwrap()
}

pub fn slope(east: f64, south: f64) -> f64 {
    -30.0 + 0.2 * east + 0.1 * south
}

#[track_caller]
pub fn assert_is_slope(Heightmap { heights, bounds, .. }: &Heightmap, tolerance: f64) {
    assert_all_near(&[bounds[1][0] / 115.0, bounds[1][2] / 95.0], &[1.0; 2], 0.005);
    let (columns, rows) = (f64::from(heights.columns), f64::from(heights.rows()));
    let at = |index: f64| {
        slope(230.0 * (index % columns) / (columns - 1.0), 190.0 * (index / columns).floor() / (rows - 1.0))
    };
    assert_all_near(
        &heights.values,
        &(0..heights.values.len()).map(|index| at(index as f64)).collect::<Vec<_>>(),
        tolerance,
    );
}

fn assert_slopes(names: &str, tolerance: f64, saying: &str) {
    for name in names.split_whitespace() {
        println!("{name}");
        let (heightmap, notes) = open("asset", bytes(name));
        assert_is_slope(&heightmap, tolerance);
        assert_says(&notes, &[saying]);
    }
}

#[test]
fn every_packing_of_a_tiff() {
    let names = "lzw-float-predictor.tif lzw-big-endian-bands.tif zstd-planar.tif lerc-zstd.tif half-float.tif cog.tif";
    assert_slopes(names, 1e-4, "metres were assumed");
}

#[test]
fn masks_and_alpha_are_voids() {
    assert_slopes("void-lerc-deflate.tif void-alpha.tif void-cog-mask.tif", 0.01, "Filled 6 no-data cells");
}

#[test]
fn stretched_projections_get_their_true_size() {
    let names = "mercator-3832.tif mercator-900913.tif mercator-102100.tif mercator-54004.tif mercator-5641.tif \
                 mercator-parallel-feet.tif plate-carree.tif gdal-mercator.nc";
    assert_slopes(names, 0.1, "true size");
}

#[test]
fn units_come_from_codes_keys_and_citations() {
    assert_slopes("feet-esri-depth.tif user-defined-depth.tif", 1e-3, "depths, positive down");
    assert_slopes("feet-map-metre-heights.tif gdal-feet.nc.gz user-defined-unit.tif", 1e-3, "cells were turned from");
    assert_slopes("feet-map-only.tif", 1e-3, "feet were assumed");
}

#[test]
fn an_overview_stands_in_for_a_map_over_the_limit() {
    assert_says(&open("a", bytes("over-the-limit.tif")).1, &["4200 by 2 samples, 20 m by 20 m apart", "overview"]);
}

#[test]
fn netcdf_grids_in_any_order_and_unit() {
    assert_slopes("gebco.nc.gz gmt.grd.gz gmt-old.grd dateline-packed.nc transposed-depth-feet.nc", 0.01, "24 by 20");
    assert_slopes("stretched.nc curvilinear.nc", 0.1, "triangulated");
}

#[test]
fn a_netcdf_grid_of_something_else_is_no_land() {
    assert_says(&unsupported(&[("a.nc", bytes("sea-level.nc"))]), &["a.nc", "lon, lat, elevation, z"]);
    let model = import(&[("a.nc", bytes("waves-and-depth.nc"))]);
    assert!(!matches!(model, Ok(Import { content: Content::Heightmap { .. }, .. })));
}
