//! glTF 2, as text or as GLB: the meshes of its scene, each where its node or its skin puts it. Animation is left out.

mod accessor;
mod container;
mod draco;
mod materials;
mod nodes;
mod primitive;
mod skin;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::DAffine3;
use serde_json::Value;

use super::Folder;
use crate::mesh::soup::{Soup, check_count};
use crate::mesh::{Axis, Units};
use crate::{File, ImportError, Reading};
use container::{Container, GLB_MAGIC, INSTANCING, list, path_in, whole};
use nodes::Instances;
use primitive::{Pose, Primitive};
use skin::Skins;

/// Of a triangle by a morph target or a set of joints, which bounds the time that posing takes.
const MAX_MOVES: u64 = 64_000_000;

/// A scene is JSON too, but its `asset` is never an object.
pub fn recognises(file: &File) -> bool {
    let opens_an_object = |after: &str| after.trim_start().strip_prefix(':').is_some_and(starts_with_brace);
    file.bytes().starts_with(GLB_MAGIC)
        || starts_with_brace(&file.opening()) && {
            let text = file.text();
            text.contains("\"accessors\"") && text.split("\"asset\"").skip(1).any(opens_an_object)
        }
}

fn starts_with_brace(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn references(file: &File) -> Vec<String> {
    let Ok((json, _)) = container::split(file) else { return Vec::new() };
    let buffers = list(&json["buffers"]).iter().filter_map(|buffer| path_in(buffer["uri"].as_str()?));
    buffers.chain(materials::references(&json)).collect()
}

pub fn read<'a>(file: &'a File, folder: &mut Folder<'a>) -> Result<Soup<'a>, ImportError> {
    let gltf = Container::open(file, folder)?;
    let mut soup = Soup { units: Some(Units::Metres), up: Some(Axis::Y), ..Soup::default() };
    let scene = nodes::of_scene(&gltf)?;
    let (mut meshes, mut placed) = (BTreeMap::new(), Vec::new());
    let (mut total, mut moves) = (0_u64, 0_u64);
    for &(index, transform) in &scene {
        let node = &gltf.json["nodes"][index];
        if let Some(name) = node["name"].as_str().filter(|name| !name.is_empty()) {
            soup.sockets.push((name.into(), transform.translation.as_vec3()));
        }
        let Some(number) = node.get("mesh") else { continue };
        let mesh = gltf.item("meshes", number)?;
        let [skin, weights, instancing] = match folder.reading {
            Reading::First => [&Value::Null; 3],
            _ => [&node["skin"], node.get("weights").unwrap_or(&mesh["weights"]), &node["extensions"][INSTANCING]],
        };
        let instances = Instances::of(&gltf, instancing)?;
        let primitives = match meshes.entry(whole(number)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Primitive::all_of(&gltf, mesh)?),
        };
        for primitive in primitives {
            // Even an empty primitive takes time.
            let count = (primitive.count.max(1) as u64).saturating_mul(instances.count.max(1) as u64);
            total = total.saturating_add(count);
            check_count(file.name(), total)?;
            moves += primitive.moves(count, list(weights), !skin.is_null());
            if moves > MAX_MOVES {
                let cause = "has more morph targets and joints than can be applied. Export it with its pose applied";
                return Err(ImportError::limit(format!("{} {cause}.", file.name())));
            }
        }
        placed.push((whole(number), transform, skin, list(weights), instances));
    }

    materials::read(&gltf, folder, &mut soup);
    soup.triangles.reserve_exact(total as usize);
    let mut skins = Skins::new(&gltf, &scene);
    for (mesh, transform, skin, weights, instances) in placed {
        let joints = skins.joints(skin)?;
        for primitive in meshes[&mesh].iter().filter(|primitive| primitive.count > 0) {
            let joints = joints.filter(|_| primitive.joint_sets > 0);
            // Joints alone place a skinned mesh.
            let transform = if joints.is_some() { DAffine3::IDENTITY } else { transform };
            primitive.add(&gltf, Pose { weights, joints }, instances.within(transform), &mut soup)?;
        }
    }
    Ok(soup)
}
