//! glTF 2, as text or as GLB: the meshes of its scene, each where its node or its skin puts it, and its animations.

mod accessor;
mod animation;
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
use spindrift_model::Rig;

use super::Folder;
use crate::mesh::soup::{Soup, check_count};
use crate::mesh::{Axis, Units};
use crate::{File, ImportError, Reading};
use animation::Animations;
use container::{Container, GLB_MAGIC, INSTANCING, list, path_in, whole};
use nodes::Instances;
use primitive::{Placing, Pose, Primitive};
use skin::{Skin, Skins};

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
    let reading = folder.reading;
    let (mut total, mut moves) = (0_u64, 0_u64);
    for &(index, transform) in &scene {
        let node = &gltf.json["nodes"][index];
        if let Some(name) = node["name"].as_str().filter(|name| !name.is_empty()) {
            soup.sockets.push((name.into(), transform.translation.as_vec3()));
        }
        let Some(number) = node.get("mesh") else { continue };
        let mesh = gltf.item("meshes", number)?;
        let [skin, instancing] = [&node["skin"], &node["extensions"][INSTANCING]].map(|part| heeded(part, reading));
        let weights = weights_of(&gltf, node, reading);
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
            moves += primitive.moves(count, weights, !skin.is_null());
            if moves > MAX_MOVES {
                let cause = "has more morph targets and joints than can be applied. Export it with its pose applied";
                return Err(ImportError::limit(format!("{} {cause}.", file.name())));
            }
        }
        placed.push((index, whole(number), transform, weights, instances));
    }

    materials::read(&gltf, folder, &mut soup);
    soup.triangles.reserve_exact(total as usize);
    let mut animations = Animations::read(&gltf, |node| weights_of(&gltf, node, reading), &mut soup.rigging.rig);
    let mut skins = Skins::new(&gltf, &scene);
    for (node, mesh, transform, weights, instances) in placed {
        let skin = match skins.at(&gltf.json["nodes"][node]["skin"]) {
            // The first reading leaves a mesh in its bind pose, so a skin may move it only if it rests there.
            skin if reading == Reading::First => {
                skin.ok().flatten().filter(|skin| skin.joints.iter().all(|joint| joint.abs_diff_eq(transform, 1e-4)))
            }
            skin => skin?,
        };
        for primitive in meshes[&mesh].iter().filter(|primitive| primitive.count > 0) {
            let skin = skin.filter(|_| primitive.joint_sets > 0);
            let animated_weights = animations.as_ref().and_then(|animations| animations.node(node)?.weights);
            moves += animated_weights
                .map_or(0, |_| (primitive.count * instances.count) as u64 * primitive.target_count() as u64);
            animations.take_if(|_| moves > MAX_MOVES);
            let placing = |instance: DAffine3| {
                let joints =
                    animations.as_ref().map(|all| joints_for(all, node, skin, instance, &mut soup.rigging.rig));
                animations.take_if(|_| joints == Some(Err(NoRoom)));
                // Joints alone place a skinned mesh.
                let transform = if skin.is_some() { instance } else { transform * instance };
                Placing { transform, first_joint: joints.and_then(Result::ok).flatten() }
            };
            let placings: Vec<Placing> = instances.transforms().map(placing).collect();
            let pose = Pose { weights, joints: skin.map(|skin| &skin.joints[..]), animated_weights };
            primitive.add(&gltf, pose, &placings, &mut soup)?;
        }
    }
    if animations.is_none() || !soup.rigging.is_sound() {
        soup.rigging = Default::default();
        folder.note(
            "Left out its animation, which is damaged or too large. It can have 4 million numbers in its keys.".into(),
        );
    }
    Ok(soup)
}

/// The first reading knew nothing of skins, morph targets or instances.
fn heeded(part: &Value, reading: Reading) -> &Value {
    if reading == Reading::First { &Value::Null } else { part }
}

fn weights_of<'a>(gltf: &'a Container, node: &'a Value, reading: Reading) -> &'a [Value] {
    let own = node.get("weights").or_else(|| gltf.item("meshes", &node["mesh"]).ok()?.get("weights"));
    own.map_or(&[], |weights| list(heeded(weights, reading)))
}

#[derive(PartialEq)]
struct NoRoom;

/// The first of the joints that one copy of a node's mesh follows; `None` if no clip changes it.
fn joints_for(
    animations: &Animations,
    node: usize,
    skin: Option<&Skin>,
    instance: DAffine3,
    rig: &mut Rig,
) -> Result<Option<usize>, NoRoom> {
    let rigid = [(node, instance)];
    let (bones, after) = skin.map_or((&rigid[..], DAffine3::IDENTITY), |skin| (&skin.bones[..], instance));
    let is_morphed = animations.node(node).is_some_and(|node| node.weights.is_some());
    if !is_morphed && !bones.iter().any(|&(node, _)| animations.node(node).is_some_and(|node| node.moves)) {
        return Ok(None);
    }
    animations.add_joints(bones, after, rig).map(Some).ok_or(NoRoom)
}
