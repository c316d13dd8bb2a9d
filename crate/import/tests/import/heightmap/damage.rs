//! No file may panic, hang, or give heights that are not numbers.

use png::{BitDepth, ColorType};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spindrift_import::heightmap::{Options, build};
use spindrift_import::{Code, File};

use super::fixtures::{Tiff, esri, png};
use super::producers::bytes;
use crate::{assert_says, import, unsupported};

fn samples() -> [Vec<u8>; 10] {
    let heights = [1.0, 2.0, 3.0, f32::INFINITY, 5.0, -3e38, 7.0, 8.0];
    [
        png([2, 2], ColorType::Rgb, BitDepth::Eight, &[128, 7, 0].repeat(4)),
        Tiff::floats([4, 2], &heights).placed([0.1; 2], 90.0, &[[1024, 2]]).text(42113, "2").bytes(),
        Tiff::floats([3, 2], &heights).tiled(2, &[16, 16]).shorts(317, &[1]).shorts(277, &[1]).bytes(),
        esri(3, 3, "xllcorner 1\nyllcorner 2\ndx 1e1\ndy 10\nnodata_value 2", |x, z| x * z).into(),
        "2 ncols\n2 nrows\n1 xlower\n2 ylower\n1 2 cellsize\n9 nodata_value\n1 2\n3 9\n".into(),
        "lon,lat,depth\n1.5,2.5,3\n1.7,2.4,4\n1.6,2.9,5\n1.61,2.6,7\n".into(),
        bytes("gmt-old.grd"),
        bytes("lerc-zstd.tif"),
        bytes("lzw-float-predictor.tif"),
        bytes("void-alpha.tif"),
    ]
}

#[test]
fn the_limit_is_known_from_the_header() {
    for (name, bytes) in [
        ("big.png", png([8194, 2], ColorType::Grayscale, BitDepth::Eight, &[0; 2 * 8194])[..33].to_vec()),
        ("big.tif", Tiff::floats([65535, 65535], &[0.0]).bytes()),
        ("big.asc", "ncols 2\nnrows 1e30\ncellsize 1\n".into()),
        ("big_2x8194.r16", vec![0; 4 * 8194]),
    ] {
        let refusal = import(&[(name, bytes)]).unwrap_err();
        assert_eq!(refusal.code, Code::Limit, "{refusal}");
        assert_says(&refusal.message, &[name, "8193 by 8193"]);
    }
}

#[test]
fn a_file_with_no_land_in_it_is_refused() {
    assert_says(&unsupported(&[("a", esri(2, 2, "cellsize 1", |_, _| -9999.0))]), &["every cell is no-data"]);
    assert_says(&unsupported(&[("a", esri(5, 1, "cellsize 1", |x, _| x))]), &["at least 2 by 2"]);
    assert_says(&unsupported(&[("a.r16", "<!DOCTYPE html><p>")]), &["web page"]);
}

#[test]
fn a_cut_file_is_refused() {
    let [png, tiff, ..] = samples();
    // A PNG's last chunk holds nothing.
    for bytes in [&png[..png.len() - 12], &tiff] {
        (0..bytes.len()).for_each(|length| assert_says(&unsupported(&[("cut", &bytes[..length])]), &["cut"]));
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn changed_bytes_give_sound_heights_or_a_refusal(
        changes in vec((any::<usize>(), b'-'..=b'9', prop_oneof![0..9_u8, any::<u8>()]), 1..4),
    ) {
        // The later samples are slower, so they take turns.
        let turn = 4 + changes[0].0 % 12;
        for (_, mut bytes) in samples().into_iter().enumerate().filter(|(at, _)| *at < 4 || *at == turn) {
            for &(place, digit, other) in &changes {
                let place = place % bytes.len();
                bytes[place] = if bytes[place].is_ascii_digit() { digit } else { other };
            }
            if let Ok((heightmap, _)) = build(&File::open("a", bytes).unwrap(), Options::default()) {
                let heights = &heightmap.heights;
                prop_assert!([heights.columns, heights.rows()].iter().all(|side| (2..=8192).contains(side)));
                prop_assert!(heights.cell.is_normal() && heightmap.water_level.is_finite());
                prop_assert!(heights.values.iter().all(|value| value.is_finite()));
            }
        }
    }
}
