//! glTF materials, and the images that they use.

use std::borrow::Cow;

use glam::{DAffine2, DVec3};
use serde_json::Value;
use spindrift_model::Map;

use super::container::{Container, list, numbers, path_in, whole};
use crate::mesh::Distinct;
use crate::mesh::read::Folder;
use crate::mesh::soup::{Material, Picture, Soup};
use crate::{MAX_FILE_BYTES, text};

/// Times white. A brighter lamp would show no brighter.
const BRIGHTEST: f64 = 250.0;

/// Where on its texture a vertex lies.
#[derive(PartialEq)]
pub struct Mapping {
    pub attribute: String,
    pub transform: DAffine2,
}

/// The older specular-glossiness model has the same two things under other names.
fn base_color(material: &Value) -> (&Value, &Value) {
    match material["extensions"].get("KHR_materials_pbrSpecularGlossiness") {
        Some(older) => (&older["diffuseFactor"], &older["diffuseTexture"]),
        None => {
            let standard = &material["pbrMetallicRoughness"];
            (&standard["baseColorFactor"], &standard["baseColorTexture"])
        }
    }
}

/// Those of its textures that are read: the base colour's, and then each `Map`.
fn usages(material: &Value) -> [&Value; 5] {
    let [normal, occlusion, emission] =
        ["normalTexture", "occlusionTexture", "emissiveTexture"].map(|name| &material[name]);
    [base_color(material).1, &material["pbrMetallicRoughness"]["metallicRoughnessTexture"], normal, occlusion, emission]
}

/// The PNG or JPEG if there is one, as that needs no decoder fetched.
fn image_of(texture: &Value) -> Option<usize> {
    whole(&texture["source"]).or(whole(&texture["extensions"]["EXT_texture_webp"]["source"]))
}

/// That of its first texture, and the first that differs. A vertex has room for no more.
pub fn mappings(material: &Value) -> (Mapping, Option<Mapping>) {
    let mut all = usages(material).into_iter().filter(|usage| !usage.is_null()).map(mapping);
    let first = all.next().unwrap_or_else(|| mapping(&Value::Null));
    let second = all.find(|other| *other != first);
    (first, second)
}

fn mapping(texture: &Value) -> Mapping {
    let change = &texture["extensions"]["KHR_texture_transform"];
    let set = whole(&change["texCoord"]).or(whole(&texture["texCoord"])).unwrap_or(0);
    // The angle is anticlockwise as the picture is seen, with v running down it.
    let angle = -change["rotation"].as_f64().unwrap_or(0.0);
    let (scale, offset) = (numbers(&change["scale"], [1.0; 2]), numbers(&change["offset"], [0.0; 2]));
    let transform = DAffine2::from_scale_angle_translation(scale.into(), angle, offset.into());
    Mapping { attribute: format!("TEXCOORD_{set}"), transform }
}

pub fn read<'a>(gltf: &Container, folder: &mut Folder<'a>, soup: &mut Soup<'a>) {
    let (mut images, mut picture_of, mut copied) = (Distinct::default(), Vec::new(), 0);
    let mut picture = |usage: &Value| {
        let texture = gltf.item("textures", usage.get("index")?).ok()?;
        let Some(image) = image_of(texture) else {
            let extension = texture["extensions"].as_object()?.keys().next()?;
            let kind = match extension.as_str() {
                "KHR_texture_basisu" => "KTX2 (Basis)",
                "EXT_texture_avif" => "AVIF",
                other => other,
            };
            folder.note(format!("Textures in {kind} are left out. Export them as WebP, PNG or JPEG."));
            return None;
        };
        let (index, is_new) = images.insert_full(image);
        if is_new {
            // Images may overlap in their buffer, so their copies could outgrow the file.
            let picture = (copied < MAX_FILE_BYTES).then(|| open_image(gltf, image, folder)).flatten();
            copied += picture.as_ref().map_or(0, |picture| picture.bytes.len());
            picture_of.push(picture.is_some().then_some(soup.pictures.len()));
            soup.pictures.extend(picture);
        }
        picture_of[index]
    };
    for json in list(&gltf.json["materials"]) {
        let (factor, texture) = base_color(json);
        let [red, green, blue, _] = numbers(factor, [1.0; 4]);
        let (standard, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let share = |value: &Value| value.as_f64().unwrap_or(1.0);
        let (roughness, metalness) = match extensions.get("KHR_materials_pbrSpecularGlossiness") {
            Some(older) => (1.0 - 0.7 * share(&older["glossinessFactor"]), 0.0),
            None if extensions.get("KHR_materials_unlit").is_some() => (0.9, 0.0),
            None => (share(&standard["roughnessFactor"]), share(&standard["metallicFactor"])),
        };
        let [_, maps @ ..] = usages(json);
        soup.materials.push(Material {
            color: DVec3::new(red, green, blue).as_vec3(),
            texture: picture(texture),
            roughness: roughness as f32,
            metalness: metalness as f32,
            maps: maps.map(&mut picture),
            surface: surface(json),
        });
    }
}

fn surface(json: &Value) -> spindrift_model::Material {
    let number = |value: &Value, default: f64, most: f64| value.as_f64().unwrap_or(default).clamp(0.0, most) as f32;
    let ([_, maps @ ..], extensions) = (usages(json), &json["extensions"]);
    let alpha = number(&base_color(json).0[3], 1.0, 1.0);
    let strength = number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0, BRIGHTEST);
    let transmission = number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0, 1.0);
    let (is_masked, is_blended, (_, second)) =
        (json["alphaMode"] == "MASK", json["alphaMode"] == "BLEND", mappings(json));
    let is_second = |usage: &Value| !usage.is_null() && second.as_ref() == Some(&mapping(usage));
    spindrift_model::Material {
        emission: [0, 1, 2].map(|part| strength * number(&json["emissiveFactor"][part], 0.0, 1.0)),
        alpha: if is_masked || is_blended { alpha } else { 1.0 },
        normal_scale: maps[Map::Normal as usize]["scale"].as_f64().unwrap_or(1.0).clamp(-100.0, 100.0) as f32,
        occlusion_strength: number(&maps[Map::Occlusion as usize]["strength"], 1.0, 1.0),
        alpha_cutoff: if is_masked { number(&json["alphaCutoff"], 0.5, 2.0) } else { 0.0 },
        transmission,
        second_uv: (0..).zip(maps).map(|(map, usage)| u32::from(is_second(usage)) << map).sum(),
        is_blended: is_blended.into(),
        is_translucent: (is_blended || transmission > 0.0).into(),
        ..spindrift_model::Material::PLAIN
    }
}

/// The paths of the image files that `read` will look for.
pub fn references(json: &Value) -> impl Iterator<Item = String> {
    list(&json["materials"]).iter().flat_map(usages).filter_map(|usage| {
        let image = image_of(&json["textures"][whole(&usage["index"])?])?;
        path_in(json["images"][image]["uri"].as_str()?)
    })
}

fn open_image<'a>(gltf: &Container, index: usize, folder: &mut Folder<'a>) -> Option<Picture<'a>> {
    let image = &gltf.json["images"][index];
    let uri = image["uri"].as_str();
    if let Some(path) = uri.and_then(path_in) {
        return Some(Picture { bytes: folder.find_texture(&path)?.bytes().into(), name: path });
    }
    let bytes = uri.map_or_else(|| gltf.bytes_of(image).ok().map(<[u8]>::to_vec), text::from_base64);
    let name = image["name"].as_str().map_or_else(|| format!("number {index}"), Into::into);
    Some(Picture { name, bytes: Cow::Owned(bytes.unwrap_or_default()) })
}
