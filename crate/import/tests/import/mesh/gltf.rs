//! glTF in each of its containers, with each way of storing vertices.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec3;
use serde_json::{Value, json};
use spindrift_import::mesh::references;
use spindrift_import::{Code, File, to_base64};
use spindrift_model::{Material, Model, Vertex};

use super::figures::{CLEAR_BLUE, RED, jpeg, png};
use super::{assert_close, centroid, drawn, open, solid, volume, wide};
use crate::{assert_says, import, unsupported};

const CORNERS: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

pub struct Gltf {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    /// The corner of a unit cube: a volume of 1/6, with its centroid at 1/4 each way.
    pub fn tetrahedron() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{}] }], "buffers": [{}], "bufferViews": [], "accessors": [],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.attribute("POSITION", &CORNERS, 5126, "VEC3");
        gltf.indices(4, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
        gltf
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: bytemuck::Pod>(&mut self, rows: &[T]) -> usize {
        let (offset, length) = (self.buffer.len(), size_of_val(rows));
        self.buffer.extend(bytemuck::cast_slice(rows));
        self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "byteStride": size_of::<T>() }),
        )
    }

    pub fn accessor<T: bytemuck::Pod>(&mut self, rows: &[T], component: u32, kind: &str) -> usize {
        let view = self.view(rows);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": rows.len() }),
        )
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute<T: bytemuck::Pod>(&mut self, name: &str, rows: &[T], component: u32, kind: &str) -> &mut Value {
        let accessor = self.accessor(rows, component, kind);
        self.primitive()["attributes"][name] = accessor.into();
        &mut self.json["accessors"][accessor]
    }

    fn indices(&mut self, mode: u32, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor(indices, 5121, "SCALAR").into();
        self.primitive()["mode"] = mode.into();
    }

    pub fn textured(mut self, image: &[u8]) -> Self {
        self.attribute("TEXCOORD_0", &[[1.0_f32, 0.0]; 4], 5126, "VEC2");
        self.primitive()["material"] = 0.into();
        self.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        self.json["textures"] = json!([{ "source": 0 }]);
        self.json["images"] = json!([{ "bufferView": self.view(image) }]);
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
        let chunks = [chunk(b"JSON", self.json.to_string().as_bytes()), chunk(b"BIN\0", &self.buffer)].concat();
        [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat()
    }

    pub fn model(&self) -> Model {
        open(&[("boat", self.glb())]).0
    }
}

#[test]
fn buffers_and_images_may_be_chunks_data_uris_or_files() {
    let mut gltf = Gltf::tetrahedron().textured(&png());
    let model = gltf.model();
    assert_close(volume(&solid(&model)), 1.0 / 6.0, 1e-6);
    assert_eq!(model.textures.texels, [RED, RED, CLEAR_BLUE, CLEAR_BLUE]);

    gltf.json["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{}", to_base64(&gltf.buffer)).into();
    gltf.json["images"][0] = json!({ "uri": format!("data:image/png;base64,{}", to_base64(&png())) });
    assert_eq!(open(&[("boat.json", gltf.json.to_string())]).0, model);

    (gltf.json["buffers"][0]["uri"], gltf.json["images"][0]["uri"]) = ("my%20boat.bin".into(), "art/a.png".into());
    let files = [("boat.gltf", gltf.json.to_string().into_bytes()), ("my boat.bin", gltf.buffer), ("a.png", png())];
    assert_eq!(open(&files).0, model);
    assert_eq!(references(&File::open("boat", files[0].1.clone()).unwrap()), ["my boat.bin", "art/a.png"]);
    assert_says(&open(&files[..2]).1, &["art/a.png is missing"]);
    assert_says(&unsupported(&files[..1]), &["my boat.bin", "together"]);
}

#[test]
fn nodes_place_and_mirror_meshes_and_name_sockets() {
    let mut gltf = Gltf::tetrahedron();
    gltf.attribute("NORMAL", &[[1.0_f32, 1.0, 0.0]; 4], 5126, "VEC3");
    gltf.json["nodes"] = json!([
        { "children": [1, 2], "translation": [10, 0, 0], "rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2] },
        { "mesh": 0, "scale": [-2, 1, 3] },
        { "name": "bow", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1] },
        { "mesh": 0, "name": "in no scene" },
    ]);
    let model = gltf.model();
    // The quarter turn takes (x, y, z) to (z, y, -x).
    assert_close(volume(&drawn(&model)), 1.0, 1e-5);
    assert!(centroid(&solid(&model)).distance(DVec3::new(10.75, 0.25, 0.5)) < 1e-5);
    assert!(wide(model.vertices[0].normal).distance(DVec3::new(0.0, 1.0, 0.5).normalize()) < 1e-6);
    assert_eq!(model.sockets, [("bow".into(), [16.0, 5.0, -4.0])]);
}

#[test]
fn strips_fans_and_quantized_and_sparse_accessors_give_the_same_solid() {
    let [mut strip, mut fan, mut quantized, mut sparse] = [(); 4].map(|()| Gltf::tetrahedron());
    strip.indices(5, &[0, 2, 1, 3, 0, 2]);
    // The face that the fan lacks passes through the origin, and so adds nothing to the volume.
    fan.indices(6, &[3, 0, 1, 2, 0]);
    let shorts = CORNERS.map(|[x, y, z]| [x, y, z, 0.0].map(|part| (part * 32_767.0) as i16));
    quantized.attribute("POSITION", &shorts, 5122, "VEC3")["normalized"] = true.into();
    quantized.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let (indices, values) = (sparse.view(&[1_u16, 2, 3]), sparse.view(&CORNERS[1..]));
    sparse.json["accessors"][0] = json!({
        "componentType": 5126, "type": "VEC3", "count": 4,
        "sparse": { "count": 3, "indices": { "bufferView": indices, "componentType": 5123 }, "values": { "bufferView": values } },
    });
    for gltf in [strip, fan, quantized, sparse] {
        assert_close(volume(&drawn(&gltf.model())), 1.0 / 6.0, 1e-6);
    }
}

#[test]
fn materials_reach_the_vertices() {
    assert_eq!(Gltf::tetrahedron().model().vertices[0].texture, Vertex::OBJECT_MATERIAL);
    let mut gltf = Gltf::tetrahedron().textured(&jpeg());
    gltf.attribute("COLOR_0", &[[255_u8, 0, 255, 255]; 4], 5121, "VEC4")["normalized"] = true.into();
    let change = json!({ "offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2, "scale": [0.5, 0.5] });
    gltf.json["materials"][0] = json!({
        "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 0.5, 0.25, 1], "roughnessFactor": 0.5, "metallicRoughnessTexture": { "index": 0 },
            "baseColorTexture": { "index": 0, "extensions": { "KHR_texture_transform": change } },
        },
    });
    let model = gltf.model();
    assert_eq!((model.textures.side, model.textures.texels[0]), (8, [192, 192, 192, 255]));
    assert_eq!(model.maps, model.textures);
    let Vertex { color, texture, roughness, metalness, u, v, second_uv, .. } = model.vertices[0];
    let Material { alpha_cutoff, layers, second_uv: on_second, .. } = *model.material_of(&model.vertices[0]);
    assert_eq!((color, texture, alpha_cutoff, roughness, metalness), ([0.5, 0.0, 0.25], 0.0, 0.25, 0.5, 1.0));
    assert_eq!((layers, on_second, second_uv), ([0, -1, -1, -1], 1, [1.0, 0.0]), "the finish has no transform");
    // This transform takes the picture's lower left quarter, so (1, 0) stays within it.
    assert!(u.abs() < 1e-6 && (v - 0.5).abs() < 1e-6, "{u} {v}");
}

#[test]
fn occlusion_keeps_its_own_layout_and_translucent_triangles_come_last() {
    let mut gltf = Gltf::tetrahedron().textured(&png());
    gltf.attribute("TEXCOORD_1", &[[0.25_f32, 0.75]; 4], 5126, "VEC2");
    let solid = gltf.primitive().clone();
    gltf.primitive()["material"] = 1.into();
    gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(solid);
    gltf.json["materials"] = json!([
        {
            "normalTexture": { "index": 0, "scale": 2 }, "occlusionTexture": { "index": 0, "texCoord": 1, "strength": 0.5 },
            "emissiveTexture": { "index": 0 }, "emissiveFactor": [1, 0.5, 0],
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        },
        { "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.25] } },
    ]);
    let model = gltf.model();
    assert_eq!(model.first_translucent(), 12);
    let [solid, glass] = [0, 12].map(|at| model.vertices[model.indices[at] as usize]);
    assert_eq!(([solid.u, solid.v], solid.second_uv), ([1.0, 0.0], [0.25, 0.75]));
    let lamp = Material { emission: [4.0, 2.0, 0.0], layers: [-1, 0, 0, 0], second_uv: 4, ..Material::PLAIN };
    assert_eq!(*model.material_of(&solid), Material { normal_scale: 2.0, occlusion_strength: 0.5, ..lamp });
    assert_eq!(
        *model.material_of(&glass),
        Material { alpha: 0.25, is_blended: 1, is_translucent: 1, ..Material::PLAIN }
    );
}

#[test]
fn an_unknown_extension_is_refused_by_name_unless_it_is_optional() {
    let mut gltf = Gltf::tetrahedron();
    gltf.json["extensionsUsed"] = json!(["ACME_voxels"]);
    assert_close(volume(&solid(&gltf.model())), 1.0 / 6.0, 1e-6);
    gltf.json["extensionsRequired"] = json!(["ACME_voxels"]);
    assert_says(&unsupported(&[("boat.glb", gltf.glb())]), &["boat.glb", "ACME_voxels", "without that extension"]);
}

#[test]
fn copies_count_toward_the_limit_and_a_loop_of_nodes_is_refused() {
    let mut gltf = Gltf::tetrahedron();
    gltf.json["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "children": [0] }]);
    assert_says(&unsupported(&[("boat.glb", gltf.glb())]), &["tree"]);
    gltf.json["nodes"][1]["children"] = json!([]);
    gltf.json["accessors"][1]["count"] = 3_000_003.into();
    assert_eq!(import(&[("boat.glb", gltf.glb())]).unwrap_err().code, Code::Limit);
}
