//! Skins, morph targets and instances.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{DVec3, Mat4, Vec3};
use serde_json::json;

use super::{AS_FIRST_READ, assert_measures, assert_over_limit};
use crate::mesh::gltf::Gltf;
use crate::mesh::{assert_close, centroid, drawn, try_open, volume, wide};
use crate::{assert_says, cases, unsupported};

#[track_caller]
fn assert_drawn(gltf: &Gltf, expected_volume: f64, middle: [f64; 3], normal: [f64; 3]) {
    let model = gltf.model();
    assert_close(volume(&drawn(&model)), expected_volume, 1e-5);
    assert!(centroid(&drawn(&model)).distance(middle.into()) < 1e-5, "{}", centroid(&drawn(&model)));
    assert!(wide(model.vertices[0].normal).distance(DVec3::from(normal).normalize()) < 1e-5);
}

fn with_normals() -> Gltf {
    let mut gltf = Gltf::tetrahedron();
    gltf.attribute("NORMAL", &[[1.0_f32, 1.0, 0.0]; 4], 5126, "VEC3");
    gltf
}

#[test]
fn joints_of_every_set_place_a_skinned_mesh_and_its_own_node_does_not() {
    let mut gltf = with_normals();
    for (set, weight) in [(0, 51_u8), (1, 204)] {
        gltf.attribute(&format!("JOINTS_{set}"), &[[set, 9, 9, 9_u8]; 4], 5121, "VEC4");
        gltf.attribute(&format!("WEIGHTS_{set}"), &[[weight, 0, 0, 0]; 4], 5121, "VEC4")["normalized"] = true.into();
    }
    let inverse_binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)].map(|matrix| matrix.to_cols_array());
    gltf.json["skins"] =
        json!([{ "joints": [1, 2], "inverseBindMatrices": gltf.accessor(&inverse_binds, 5126, "MAT4") }]);
    gltf.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "scale": [7, 7, 7], "translation": [9, 9, 9] },
        { "children": [2], "translation": [0, 0, 3] },
        { "scale": [-4, 1, 1], "translation": [0, 6, 0] },
    ]);
    // The blend scales x by 0.2 - 0.8 × 4 = -3, and moves by (0, 0.8 × 5, 3).
    assert_drawn(&gltf, 0.5, [-0.75, 4.25, 3.25], [-1.0, 3.0, 0.0]);
    gltf.json["skins"][0]["joints"] = json!([1]);
    assert_says(&unsupported(&[("a.glb", gltf.glb())]), &["a.glb", "joint"]);
}

#[test]
fn a_nodes_morph_weights_overrule_its_meshs() {
    let mut gltf = with_normals();
    let apex = gltf.accessor(&[[0.0_f32; 3], [0.0; 3], [0.0, 2.0, 0.0], [0.0; 3]], 5126, "VEC3");
    let all = gltf.accessor(&[[0.0_f32, 0.0, 2.0]; 4], 5126, "VEC3");
    gltf.primitive()["targets"] = json!([{ "POSITION": apex }, { "POSITION": all, "NORMAL": all }]);
    assert_drawn(&gltf, 1.0 / 6.0, [0.25; 3], [1.0, 1.0, 0.0]);
    gltf.json["meshes"][0]["weights"] = json!([1, 0]);
    assert_drawn(&gltf, 0.5, [0.25, 0.75, 0.25], [1.0, 1.0, 0.0]);
    gltf.json["nodes"][0]["weights"] = json!([0.5, -0.5]);
    assert_drawn(&gltf, 1.0 / 3.0, [0.25, 0.5, -0.75], [1.0, 1.0, -1.0]);
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = with_normals();
    let attributes = json!({
        "TRANSLATION": gltf.accessor(&[[0.0_f32; 3], [0.0, 4.0, 0.0]], 5126, "VEC3"),
        "ROTATION": gltf.accessor(&[[0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2], [0.0, 0.0, 0.0, 1.0]], 5126, "VEC4"),
        "SCALE": gltf.accessor(&[[1.0_f32; 3], [1.0, 1.0, -1.0]], 5126, "VEC3"),
    });
    gltf.json["nodes"][0] = json!({ "mesh": 0, "scale": [1, 2, 1], "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } } });
    // The quarter turn takes (x, y, z) to (z, y, -x).
    assert_drawn(&gltf, 2.0 / 3.0, [0.25, 4.5, -0.25], [0.0, 0.5, -1.0]);
}

#[test]
fn instances_and_morph_targets_are_counted_first() {
    let mut gltf = Gltf::tetrahedron();
    let moves = gltf.accessor(&[[0.0_f32; 3]], 5126, "VEC3");
    gltf.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves } } });
    gltf.json["accessors"][moves] = json!({ "componentType": 5126, "type": "VEC3", "count": 500_001 });
    assert_over_limit("a.glb", gltf.glb(), "2 million");
    gltf.json["accessors"][moves]["count"] = 500_000.into();
    gltf.primitive()["targets"] = vec![json!({ "POSITION": 0 }); 33].into();
    gltf.json["meshes"][0]["weights"] = vec![1; 33].into();
    assert_over_limit("a.glb", gltf.glb(), "morph targets");
}

/// The sizes are those that `cases.json` records for the first release.
#[test]
fn a_stored_scene_has_none_of_them_applied() {
    for (name, size) in [
        ("skinned-armature-scale.gltf", [0.04, 0.006, 0.015]),
        ("instanced-hulls.gltf", [4.0, 0.4, 0.5]),
        ("morph-default-weight.gltf", [2.0, 1.0, 2.0]),
    ] {
        let (mesh, _) = try_open(&[(name, cases::bytes(name))], AS_FIRST_READ).unwrap();
        assert_measures(&mesh, size, size.iter().product(), 1e-5);
    }
}
