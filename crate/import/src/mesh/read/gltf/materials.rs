//! glTF materials, and the images that they use.

use std::borrow::Cow;

use glam::{DAffine2, DVec3};
use serde_json::Value;

use super::container::{Container, list, numbers, path_in, whole};
use crate::mesh::Distinct;
use crate::mesh::read::Folder;
use crate::mesh::soup::{Material, Picture, Soup};
use crate::{MAX_FILE_BYTES, text};

/// Where on its texture a vertex lies.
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

/// Those of its textures that are read.
fn usages(material: &Value) -> [&Value; 2] {
    [base_color(material).1, &material["pbrMetallicRoughness"]["metallicRoughnessTexture"]]
}

/// The PNG or JPEG if there is one, as that needs no decoder fetched.
fn image_of(texture: &Value) -> Option<usize> {
    whole(&texture["source"]).or(whole(&texture["extensions"]["EXT_texture_webp"]["source"]))
}

pub fn mapping(material: &Value) -> Mapping {
    let texture = usages(material).into_iter().find(|usage| !usage.is_null()).unwrap_or(&Value::Null);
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
        let [red, green, blue, alpha] = numbers(factor, [1.0; 4]);
        let (standard, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let share = |value: &Value| value.as_f64().unwrap_or(1.0);
        let (roughness, metalness) = match extensions.get("KHR_materials_pbrSpecularGlossiness") {
            Some(older) => (1.0 - 0.7 * share(&older["glossinessFactor"]), 0.0),
            None if extensions.get("KHR_materials_unlit").is_some() => (0.9, 0.0),
            None => (share(&standard["roughnessFactor"]), share(&standard["metallicFactor"])),
        };
        let alpha_cutoff = match json["alphaMode"].as_str() {
            Some("MASK") => json["alphaCutoff"].as_f64().unwrap_or(0.5) / alpha.max(1e-3),
            // Nothing is drawn translucent, so only what is all but clear goes.
            Some("BLEND") => 0.1,
            _ => 0.0,
        };
        soup.materials.push(Material {
            color: DVec3::new(red, green, blue).as_vec3(),
            texture: picture(texture),
            finish: picture(&standard["metallicRoughnessTexture"]),
            roughness: roughness as f32,
            metalness: metalness as f32,
            alpha_cutoff: alpha_cutoff as f32,
        });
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
