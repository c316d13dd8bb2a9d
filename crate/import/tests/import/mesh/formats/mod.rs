//! Packed and posed glTF, GDF, PLY and 3MF, and files that are cut short.

mod cut_short;
mod gdf;
mod packed;
mod ply;
mod posed;
mod threemf;

use glam::Vec3;
use spindrift_import::mesh::{Mesh, Options};
use spindrift_import::{Code, Reading};

use super::{AS_WRITTEN, assert_close, solid, try_open, volume};
use crate::{assert_says, cases, import};

const AS_FIRST_READ: Options = Options { reading: Reading::First, ..AS_WRITTEN };

/// `tests/fixtures/meshes/README.md` says what each holds.
pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/fixtures/meshes/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// With no options.
#[track_caller]
fn dropped(name: &str, bytes: impl AsRef<[u8]>) -> (Mesh, String) {
    try_open(&[(name, bytes)], Options::default()).unwrap()
}

#[track_caller]
fn assert_measures(mesh: &Mesh, size: [f64; 3], expected_volume: f64, share: f64) {
    let extent = Vec3::from(mesh.bounds[1]) - Vec3::from(mesh.bounds[0]);
    (0..3).for_each(|axis| assert_close(extent[axis].into(), size[axis], share));
    assert_close(volume(&solid(&mesh.model)), expected_volume, share);
}

#[track_caller]
fn assert_over_limit(name: &str, bytes: impl AsRef<[u8]>, limit: &str) {
    let refusal = import(&[(name, bytes)]).unwrap_err();
    assert_eq!(refusal.code, Code::Limit, "{refusal}");
    assert_says(&refusal.message, &[name, limit]);
}

#[test]
fn each_case_has_its_size_volume_and_colour() {
    for name in [
        "skinned-armature-scale.gltf",
        "instanced-hulls.gltf",
        "morph-default-weight.gltf",
        "webp-texture.gltf",
        "box-draco.glb",
        "box-meshopt.glb",
        "panels.gdf",
    ] {
        let ((mesh, _), right) = (dropped(name, cases::bytes(name)), cases::right(name));
        let size = [0, 1, 2].map(|axis| right["size"][axis].as_f64().unwrap());
        assert_measures(&mesh, size, right["volume"].as_f64().unwrap(), 0.02);
        for (part, expected) in right["baseColorSrgb"].as_array().into_iter().flatten().enumerate() {
            assert_eq!(mesh.model.vertices[0].texture, 0.0);
            assert_close(mesh.model.textures.texels[0][part].into(), expected.as_f64().unwrap(), 0.02);
        }
    }
}
