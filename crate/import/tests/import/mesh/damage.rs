//! No file may panic, hang, or give a model that breaks its promises.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spindrift_import::mesh::{MAX_TRIANGLES, Options, build};
use spindrift_import::{Code, File};

use super::figures::{binary_stl, cuboid, jpeg, obj, png, text_stl};
use super::formats::fixture;
use super::gltf::Gltf;
use super::{AS_WRITTEN, assert_sound, try_open};
use crate::{assert_says, cases, import, unsupported};

fn samples() -> Vec<Vec<u8>> {
    let block = cuboid([0.0; 3], [1.0, 2.0, 3.0]);
    let [with_png, with_jpeg] = [png(), jpeg()].map(|image| Gltf::tetrahedron().textured(&image).glb());
    let mut samples = vec![binary_stl("", &block), text_stl(&block).into(), obj(&block).into(), with_png, with_jpeg];
    samples.extend(["box.ply", "floats.3mf"].map(fixture));
    samples.extend(["box-draco.glb", "box-meshopt.glb", "panels.gdf"].map(cases::bytes));
    samples
}

#[test]
fn the_limit_is_2_million_triangles() {
    let mut stl = vec![0; 84 + 50 * (MAX_TRIANGLES + 1)];
    stl[80..84].copy_from_slice(&(MAX_TRIANGLES as u32 + 1).to_le_bytes());
    let polygon = format!("v 0 0 0\nf{}", " 1".repeat(MAX_TRIANGLES + 3));
    for (name, bytes) in [("big.stl", stl), ("big.obj", polygon.into())] {
        let refusal = import(&[(name, bytes)]).unwrap_err();
        assert_eq!(refusal.code, Code::Limit);
        assert_says(&refusal.message, &[name, "2 million"]);
    }
}

#[test]
fn a_binary_file_cut_anywhere_is_refused() {
    for (name, bytes) in [("a.stl", &samples()[0]), ("a.glb", &samples()[3])] {
        (0..bytes.len()).for_each(|length| assert_says(&unsupported(&[(name, &bytes[..length])]), &[name]));
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn changed_bytes_give_a_sound_model_or_a_refusal(changes in vec((any::<usize>(), b'-'..=b'9', any::<u8>()), 1..3)) {
        for mut bytes in samples() {
            for &(place, digit, other) in &changes {
                let place = place % bytes.len();
                bytes[place] = if bytes[place].is_ascii_digit() { digit } else { other };
            }
            if let Ok((mesh, _)) = build(&[File::open("a", bytes).unwrap()], 0, Options::default()) {
                assert_sound(&mesh.model);
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_heap_of_triangles_floats(heap in vec(any::<[[bool; 4]; 3]>(), 1..24)) {
        let corner = |[x, y, z, far]: [bool; 4]| DVec3::new(f64::from(x) + 2.0 * f64::from(far), y.into(), z.into());
        let mut triangles: Vec<_> = heap.iter().map(|corners| corners.map(corner)).collect();
        triangles.extend([[DVec3::ZERO, DVec3::X, DVec3::Z], [DVec3::NAN, DVec3::X, DVec3::INFINITY]]);
        prop_assert!(try_open(&[("heap.stl", binary_stl("", &triangles))], AS_WRITTEN).is_ok());
    }
}
