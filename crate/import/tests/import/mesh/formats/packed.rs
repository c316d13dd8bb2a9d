//! glTF as real encoders pack it: Draco, meshopt and WebP.

use glam::{DVec3, Vec3};
use serde_json::json;
use spindrift_import::File;
use spindrift_import::mesh::{Options, references};

use super::{assert_measures, assert_over_limit, dropped, fixture};
use crate::mesh::figures::{CLEAR_BLUE, RED, png};
use crate::mesh::gltf::Gltf;
use crate::mesh::{assert_close, centroid, drawn, open, solid, try_open, volume, wide};
use crate::{assert_says, unsupported};

/// As libwebp writes `figures::png` without loss.
const WEBP: &str = "UklGRh4AAABXRUJQVlA4TBIAAAAvAEAAEA8Q87//8x8qJiCi/xE=";
/// As meshoptimizer writes the tetrahedron's indices, in the mode `INDICES`.
const SEQUENCE: [u8; 17] = [209, 0, 8, 2, 2, 4, 8, 10, 12, 2, 2, 4, 4, 0, 0, 0, 0];

fn webp() -> Vec<u8> {
    File::from_base64("", WEBP).unwrap().bytes().to_vec()
}

#[test]
fn the_raft_is_the_same_from_every_encoder() {
    for encoder in ["draco-webp", "draco-sequential", "meshopt-webp", "gltfpack", "gltfpack-khr", "fallback"] {
        let (mesh, notes) = dropped("raft.glb", fixture(&format!("raft-{encoder}.glb")));
        assert!(!notes.contains("Left out") && !notes.contains("Fallback"), "{encoder}: {notes}");
        assert_measures(&mesh, [4.0, 2.5, 2.5], 3.1, 0.005);
        let model = mesh.model;
        assert!(centroid(&solid(&model)).distance(DVec3::Y * (1.6 * 0.2 + 1.5 * 1.75) / 3.1) < 0.005, "{encoder}");
        let texels = &model.textures.texels;
        assert!(texels[0][0].abs_diff(220) < 10 && texels[255][2].abs_diff(220) < 10, "{encoder}");
        for (indices, [a, b, c]) in model.indices.chunks(3).zip(drawn(&model)) {
            let vertex = model.vertices[indices[0] as usize];
            assert!(wide(vertex.normal).dot((b - a).cross(c - a).normalize()) > 0.999, "{encoder}");
            let is_deck = a.y < 0.5 && vertex.normal[1] > 0.5;
            let color = if is_deck { [1.0; 3] } else { [[0.0, 0.0, 1.0], [0.2, 0.8, 0.4]][usize::from(a.y > 0.5)] };
            assert!(Vec3::from(vertex.color).distance(color.into()) < 0.02, "{encoder}: {:?}", vertex.color);
            assert_eq!(vertex.texture == 0.0, is_deck, "{encoder}");
            assert!(!is_deck || (f64::from(vertex.v) - (a.x / 8.0 + 0.5)).abs() < 0.002, "{encoder}");
        }
    }
}

#[test]
fn a_fallback_buffer_is_used_if_it_came_too() {
    let mut glb = fixture("raft-fallback.glb");
    let length = glb.len();
    glb[length - 400..].fill(0);
    assert_says(&unsupported(&[("raft.glb", &glb)]), &["raft.glb", "meshopt data cannot be unpacked"]);
    let files = [("raft.glb", glb), ("raft-fallback.fallback.bin", fixture("raft-fallback.fallback.bin"))];
    assert_measures(&try_open(&files, Options::default()).unwrap().0, [4.0, 2.5, 2.5], 3.1, 0.005);
}

fn with_packed_indices(count: u64, stride: u32) -> Gltf {
    let mut gltf = Gltf::tetrahedron();
    let view = gltf.view(&SEQUENCE);
    let mut packed = gltf.json["bufferViews"][view].clone();
    (packed["mode"], packed["count"], packed["byteStride"]) = ("INDICES".into(), count.into(), stride.into());
    gltf.json["bufferViews"][1] = json!({ "buffer": 1, "extensions": { "EXT_meshopt_compression": packed } });
    gltf.json["buffers"] = json!([{}, {}]);
    gltf.json["accessors"][1]["componentType"] = if stride == 2 { 5123 } else { 5125 }.into();
    gltf
}

#[test]
fn a_meshopt_sequence_gives_indices_of_either_size() {
    for stride in [2, 4] {
        assert_close(volume(&drawn(&with_packed_indices(12, stride).model())), 1.0 / 6.0, 1e-6);
    }
    assert_says(&unsupported(&[("a.glb", with_packed_indices(12, 3).glb())]), &["a.glb", "3 bytes"]);
}

#[test]
fn sizes_are_checked_before_anything_is_unpacked() {
    assert_over_limit("a.glb", with_packed_indices(1 << 40, 4).glb(), "256 MB");
    // Draco 2.2, a sequential mesh, and then 2²¹ triangles on 3 points.
    let mut gltf = Gltf::tetrahedron();
    let view = gltf.view(&[b"DRACO\x02\x02\x01\0\0\0\x80\x80\x80\x01\x03\x01".to_vec(), vec![0; 3 << 21]].concat());
    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    gltf.primitive()["extensions"] =
        json!({ "KHR_draco_mesh_compression": { "bufferView": view, "attributes": { "POSITION": 0 } } });
    assert_over_limit("a.glb", gltf.glb(), "2 million");
}

#[test]
fn webp_is_read_wherever_a_picture_is() {
    let expected = Gltf::tetrahedron().textured(&png()).model();
    let mut gltf = Gltf::tetrahedron().textured(&webp());
    gltf.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    assert_eq!(gltf.model(), expected);
    gltf.json["images"][0] = json!({ "uri": "art/a.webp" });
    assert_eq!(references(&File::open("a", gltf.glb()).unwrap()), ["art/a.webp"]);

    let obj = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\nf 1/1 2/1 3/1\n";
    let files = [("a.obj", obj.into()), ("a.mtl", "newmtl a\nmap_Kd a.webp".into()), ("a.webp", webp())];
    assert_eq!(open(&files).0.textures.texels, [RED, RED, CLEAR_BLUE, CLEAR_BLUE]);

    // Both sides become 16,384.
    let mut huge = webp();
    huge[21..25].copy_from_slice(&0x1fff_fffe_u32.to_le_bytes());
    assert_says(&open(&[("a.glb", Gltf::tetrahedron().textured(&huge).glb())]).1, &["Left out the texture", "8192"]);
}

#[test]
fn ktx2_and_avif_textures_are_left_out_with_a_note() {
    for (extension, kind) in [("KHR_texture_basisu", "KTX2"), ("EXT_texture_avif", "AVIF")] {
        let mut gltf = Gltf::tetrahedron().textured(b"packed");
        gltf.json["textures"][0] = json!({ "extensions": { extension: { "source": 0 } } });
        gltf.json["extensionsRequired"] = json!([extension]);
        let (model, notes) = open(&[("a.glb", gltf.glb())]);
        assert_close(volume(&solid(&model)), 1.0 / 6.0, 1e-6);
        assert_says(&notes, &[kind, "left out"]);
    }
}
