//! PNG, raw files and ESRI grids.

use png::BitDepth::{Eight, Sixteen};
use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb};
use serde_json::json;
use spindrift_import::File;
use spindrift_import::heightmap::{Options, read};

use super::fixtures::{esri, png};
use super::{assert_all_near, degree_at, open, raster};
use crate::{assert_says, gzip, import, unsupported};

const VOID: f64 = f64::NAN;

#[test]
fn all_65536_levels_stay_apart() {
    let bytes = |order: fn(u16) -> [u8; 2]| (0..=u16::MAX).flat_map(order).collect::<Vec<u8>>();
    let expected: Vec<f64> = (0..=u16::MAX).map(|level| f64::from(level) * 100.0 / 65535.0).collect();
    for (name, bytes) in [
        ("ramp", png([256, 256], Grayscale, Sixteen, &bytes(u16::to_be_bytes))),
        ("ramp.r16", bytes(u16::to_le_bytes)),
        ("ramp.RAW.gz", gzip(&bytes(u16::to_be_bytes))),
    ] {
        let (heightmap, notes) = open(name, bytes);
        assert_all_near(&heightmap.heights.values, &expected, 1e-5);
        assert_says(&notes, &["256 by 256", "0 to 65535 became 0 to 100 m", "no cell size"]);
    }
}

#[test]
fn grey_is_grey_in_any_colour_type_and_clear_is_void() {
    let greys = [0, 51, 153, 255];
    assert_all_near(&raster("a", png([2, 2], Grayscale, Eight, &greys)).values, &[0.0, 20.0, 60.0, 100.0], 1e-5);
    let as_rgb = png([2, 2], Rgb, Eight, greys.map(|grey| [grey; 3]).as_flattened());
    assert_all_near(&raster("a", as_rgb).values, &[0.0, 20.0, 60.0, 100.0], 1e-5);
    let with_alpha = png([2, 2], GrayscaleAlpha, Eight, &[0, 255, 51, 0, 153, 9, 255, 255]);
    assert_all_near(&raster("a", with_alpha).values, &[0.0, VOID, 60.0, 100.0], 1e-5);
}

#[test]
fn tiles_are_told_by_their_colours_and_sized_by_their_names() {
    let terrarium = png([2, 2], Rgb, Eight, &[128, 0, 0, 127, 255, 128, 137, 219, 68, 0, 0, 0]);
    assert_all_near(&raster("a", terrarium.clone()).values, &[0.0, -0.5, 2523.265625, VOID], 0.0);
    let terrain_rgb = png([2, 2], Rgb, Eight, &[1, 134, 160, 1, 134, 150, 1, 135, 160, 2, 0, 0]);
    assert_all_near(&raster("a", terrain_rgb).values, &[0.0, -1.0, 25.6, 3107.2], 1e-3);
    // The middle of row 1 at zoom 2 is at 40.979898° north, and the equator is 40,075,017 m long.
    let cell = 40_075_017.0 / 8.0 * 40.979_898_f64.to_radians().cos();
    for name in ["v4/2/3/1.png", "2-3-1@2x.png"] {
        assert_all_near(&raster(name, terrarium.clone()).cell, &[cell; 2], 1.0);
    }
}

#[test]
fn a_colour_picture_is_refused_unless_its_encoding_is_given() {
    let photo = png([2, 2], Rgb, Eight, &[255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0]);
    assert_says(&unsupported(&[("photo.png", &photo)]), &["photo.png", "colour picture", "mesh"]);
    let as_grey = read(&File::open("a", photo).unwrap(), Options::of_terrain(&json!({ "encoding": "grey" })));
    assert_all_near(&as_grey.unwrap().values, &[100.0 / 3.0, 100.0 / 3.0, 100.0 / 3.0, 200.0 / 3.0], 1e-4);
}

#[test]
fn a_raw_file_has_the_shape_that_is_given_or_named() {
    let bytes: Vec<u8> = [-2_i16, -1, 0, 1, 2, 3].iter().flat_map(|height| height.to_le_bytes()).collect();
    assert_says(&unsupported(&[("bay.r16", &bytes)]), &["12 bytes", "columns"]);
    let named = raster("bay_3x2.r16", bytes.clone());
    assert_eq!((named.columns, &named.values[..]), (3, &[-2.0, -1.0, 0.0, 1.0, 2.0, 3.0][..]));
    let options = Options::of_terrain(&json!({ "columns": 2, "encoding": "int16-be" }));
    let given = read(&File::open("bay", bytes).unwrap(), options).unwrap();
    assert_eq!((given.columns, given.values[3]), (2, 256.0));
}

#[test]
fn an_srtm_tile_is_metres_on_one_degree() {
    let tile = raster("S60E010.hgt", [5_i16, -32768, -3, 900].map(i16::to_be_bytes).as_flattened());
    assert_all_near(&tile.values, &[5.0, VOID, -3.0, 900.0], 0.0);
    assert_all_near(&tile.cell, &degree_at(-59.5), 0.1);
}

#[test]
fn an_esri_grid_is_read_however_it_was_saved() {
    let plain =
        "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value 0\n1.5 0 3\n-4 -9999 6e1\n";
    for text in [
        plain.into(),
        plain.to_uppercase().replace('\n', "\r\n"),
        plain.replace('\n', "\r").replace(' ', "\t"),
        plain.replace('.', ",").replace(' ', ";"),
        plain.replace("corner", "center").replace("cellsize 2.5", "dx 2.5\ndy 2.5").replace("3\n-4 ", "3 -4\n"),
        format!("\u{feff}The bay, ncols and all\n\n{plain}\n\u{1a}"),
    ] {
        let raster = raster("bay.txt", text);
        assert_all_near(&raster.values, &[1.5, VOID, 3.0, -4.0, VOID, 60.0], 0.0);
        assert_eq!((raster.columns, raster.cell), (3, [2.5; 2]));
    }
    for (text, finding) in [
        (plain.replace("-4", "four"), "Line 8 of bay.asc has \"four\""),
        (plain.replace("-4", "1,234"), "decimal"),
        (plain.replace("-4", ""), "3 by 2 heights, and it holds 5"),
        (format!("{plain}7"), "Line 9"),
        (plain.replace("nrows 2\n", ""), "nrows"),
    ] {
        assert_says(&unsupported(&[("bay.asc", text)]), &[finding]);
    }
}

#[test]
fn an_esri_grid_is_in_degrees_if_metres_make_no_sense() {
    let cell_of = |placement: &str, slope: f64| raster("a", esri(4, 4, placement, |x, _| slope * x)).cell;
    let [east, north] = degree_at(60.0);
    assert_all_near(&cell_of("xllcorner 5\nyllcorner 59.998\ncellsize 0.001", 0.0), &[east / 1e3, north / 1e3], 1e-3);
    assert_all_near(&cell_of("xllcorner 5\nyllcorner 59\ncellsize 0.5", 100.0), &[east / 2.0, north / 2.0], 0.1);
    assert_eq!(cell_of("xllcorner 5\nyllcorner 59\ncellsize 0.5", 0.1), [0.5; 2]);
    assert_eq!(cell_of("xllcorner 0\nyllcorner 0\ncellsize 0.005", 0.001), [0.005; 2]);
}

#[test]
fn a_picture_gives_way_to_what_it_came_with() {
    let picture = png([2, 2], Grayscale, Eight, &[0; 4]);
    let kind = |other: (&str, &[u8])| import(&[("a.png", &picture[..]), other]).unwrap().to_json()["kind"].clone();
    assert_eq!(kind(("a.json", b"{}")), "scene");
    assert_eq!(kind(("a.prj", b"GEOGCS")), "heightmap");
    assert_eq!(open("brace.r16", b"{\0{\0{\0{\0").0.heights.columns, 2);
}
