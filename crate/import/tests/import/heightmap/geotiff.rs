//! TIFF's layouts, and GeoTIFF's ways of giving a size.

use std::io::Cursor;

use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, colortype::GrayI16};

use super::fixtures::Tiff;
use super::{assert_all_near, degree_at, raster};
use crate::{assert_says, unsupported};

const HEIGHTS: [f32; 4] = [10.0, 20.0, 30.0, 40.0];

fn square() -> Tiff {
    Tiff::floats([2, 2], &HEIGHTS)
}

#[test]
fn packed_strips_are_unpacked() {
    let heights: Vec<i16> = (-300..300).collect();
    for compression in [Compression::Lzw, Compression::Deflate(DeflateLevel::Fast), Compression::Packbits] {
        let mut bytes = Cursor::new(Vec::new());
        let encoder = TiffEncoder::new_big(&mut bytes).unwrap().with_compression(compression);
        encoder.with_predictor(Predictor::Horizontal).write_image::<GrayI16>(30, 20, &heights).unwrap();
        let expected: Vec<f64> = heights.iter().map(|&height| height.into()).collect();
        assert_all_near(&raster("a", bytes.into_inner()).values, &expected, 0.0);
    }
}

#[test]
fn tiles_are_cropped_and_an_absent_one_is_void() {
    let tiles = [1.0, 2.0, 4.0, 5.0, 3.0, 0.0, 6.0, 0.0, 9.0, 0.0, 0.0, 0.0];
    let values = raster("a", Tiff::floats([3, 3], &tiles).tiled(2, &[16, 16, 0, 16]).bytes()).values;
    assert_all_near(&values, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, f64::NAN, f64::NAN, 9.0], 0.0);
}

#[test]
fn heights_are_the_first_band_and_colours_are_refused() {
    let bands = |count: u16| Tiff::strip([2, 2], 8, 2, (2..2 + 4 * count as u8).collect()).shorts(277, &[count]);
    assert_eq!(raster("a", bands(2).bytes()).values, [2.0, 4.0, 6.0, 8.0]);
    assert_says(&unsupported(&[("a.tif", bands(3).shorts(262, &[2]).bytes())]), &["a.tif", "colour picture"]);
    assert_says(&unsupported(&[("a.tif", square().shorts(259, &[34925]).bytes())]), &["COMPRESS=DEFLATE"]);
}

#[test]
fn a_plain_tiff_of_greys_or_fractions_has_no_unit() {
    for tiff in [Tiff::strip([2, 2], 8, 1, vec![0, 51, 102, 255]), Tiff::floats([2, 2], &[0.0, 0.2, 0.4, 1.0])] {
        assert_all_near(&raster("a", tiff.bytes()).values, &[0.0, 20.0, 40.0, 100.0], 1e-5);
    }
}

#[test]
fn cells_become_metres() {
    let cell_of = |cell, north, keys: &[[u16; 2]]| raster("a", square().placed(cell, north, keys).bytes()).cell;
    let [east, north] = degree_at(-45.0);
    assert_eq!(cell_of([30.0, 10.0], 4e6, &[[1024, 1]]), [30.0, 10.0]);
    assert_all_near(&cell_of([0.2, 0.1], -44.9, &[[1024, 2]]), &[0.2 * east, 0.1 * north], 0.02);
    assert_all_near(&cell_of([10.0, 10.0], 4e6, &[[1024, 1], [3076, 9002]]), &[3.048; 2], 1e-9);
    // Web Mercator doubles lengths at 60°, which is 8,399,738 of its metres north.
    assert_all_near(&cell_of([10.0, 10.0], 8_399_748.0, &[[1024, 1], [3072, 3857]]), &[5.0; 2], 1e-5);
}

#[test]
fn heights_become_metres_with_north_first() {
    let values_of = |tiff: Tiff| raster("a", tiff.bytes()).values;
    let placed = || square().placed([1.0; 2], 0.0, &[]);
    assert_all_near(&values_of(placed().text(42113, "20")), &[10.0, f64::NAN, 30.0, 40.0], 0.0);
    assert_all_near(&values_of(square().placed([1.0; 2], 0.0, &[[4099, 9002]])), &[3.048, 6.096, 9.144, 12.192], 1e-5);
    let metadata = r#"<Item name="OFFSET" role="offset">-5</Item><Item name="SCALE" role="scale">0.1</Item>"#;
    assert_all_near(&values_of(placed().text(42112, metadata)), &[-4.0, -3.0, -2.0, -1.0], 1e-6);
    let south_first = [2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    assert_eq!(values_of(square().doubles(34264, &south_first)), [30.0, 40.0, 10.0, 20.0]);
}

#[test]
fn one_that_lies_askew_is_turned_so_that_north_is_up() {
    for degrees in [30.0_f64, 90.0, -160.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        // Ground that rises by 1 in 10 to the north, on cells of 2 by 3 m.
        let heights: Vec<f32> = (0..1200)
            .map(|at| (0.1 * (2.0 * sin * f64::from(at % 40) - 3.0 * cos * f64::from(at / 40))) as f32)
            .collect();
        let matrix =
            [2.0 * cos, 3.0 * sin, 0.0, 5e5, 2.0 * sin, -3.0 * cos, 0.0, 4e6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
        let read = raster("a", Tiff::floats([40, 30], &heights).doubles(34264, &matrix).bytes());
        let middle = read.rows() / 2 * read.columns + read.columns / 2;
        let slopes = [middle + 1, middle - read.columns].map(|next| (read.values[next] - read.values[middle]) / 2.0);
        assert_all_near(&read.cell, &[2.0; 2], 1e-9);
        assert_all_near(&slopes, &[0.0, 0.1], 1e-4);
    }
}
