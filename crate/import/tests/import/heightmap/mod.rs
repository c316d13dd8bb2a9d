//! Heightmaps of every format, from files made here and from real ones.

mod cases;
mod damage;
mod fixtures;
mod formats;
mod geotiff;
mod producers;
mod reference;
mod shaping;
mod soundings;

use spindrift_import::heightmap::{Heightmap, Options, Raster, read};
use spindrift_import::{Content, File, Import};

/// The heightmap, and the notes as one text.
#[track_caller]
fn open(name: &str, bytes: impl AsRef<[u8]>) -> (Heightmap, String) {
    match crate::import(&[(name, bytes)]).unwrap() {
        Import { content: Content::Heightmap { heightmap, .. }, notes, .. } => (heightmap, notes.join("\n")),
        other => panic!("not a heightmap: {:?}", other.notes),
    }
}

#[track_caller]
fn raster(name: &str, bytes: impl Into<Vec<u8>>) -> Raster {
    read(&File::open(name, bytes.into()).unwrap(), Options::default()).unwrap()
}

/// NaN is expected of a void.
#[track_caller]
fn assert_all_near(got: &[impl Copy + Into<f64>], expected: &[f64], tolerance: f64) {
    assert_eq!(got.len(), expected.len());
    for (index, (got, expected)) in got.iter().map(|&got| got.into()).zip(expected).enumerate() {
        let is_near = (got - expected).abs() <= tolerance || (got.is_nan() && expected.is_nan());
        assert!(is_near, "value {index} is {got}, not {expected}");
    }
}

/// Metres in a degree of longitude and of latitude, by the cosine series for WGS 84.
fn degree_at(latitude: f64) -> [f64; 2] {
    let cosine = |multiple: f64| (multiple * latitude.to_radians()).cos();
    [
        111_412.84 * cosine(1.0) - 93.5 * cosine(3.0) + 0.118 * cosine(5.0),
        111_132.92 - 559.82 * cosine(2.0) + 1.175 * cosine(4.0),
    ]
}
