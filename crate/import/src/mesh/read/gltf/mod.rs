//! glTF 2, as text or as GLB: the meshes of its scene, each where its node puts it. Animation is left out.

mod accessor;
mod container;
mod materials;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use serde_json::Value;

use super::Folder;
use crate::mesh::Distinct;
use crate::mesh::soup::{Corner, NONE, Soup, Triangle, check_count};
use crate::{File, Refusal};
use accessor::Accessor;
use container::{Container, GLB_MAGIC, list, numbers, path_in, whole};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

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
    let Ok((json, _)) = container::unpack(file) else { return Vec::new() };
    let buffers = list(&json["buffers"]).iter().filter_map(|buffer| path_in(buffer["uri"].as_str()?));
    buffers.chain(materials::references(&json)).collect()
}

pub fn read<'a>(file: &'a File, folder: &mut Folder<'a>) -> Result<Soup<'a>, Refusal> {
    let gltf = Container::open(file, folder)?;
    let mut soup = Soup::default();
    let (mut placed, mut total) = (Vec::new(), 0_u64);
    for (node, transform) in placed_nodes(&gltf)? {
        if let Some(name) = node["name"].as_str().filter(|name| !name.is_empty()) {
            soup.sockets.push((name.into(), transform.translation.as_vec3()));
        }
        if node["extensions"].get("EXT_mesh_gpu_instancing").is_some() {
            folder.note("Copies made by EXT_mesh_gpu_instancing are left out. Export without instancing.".into());
        }
        let Some(mesh) = node.get("mesh") else { continue };
        for primitive in list(&gltf.item("meshes", mesh)?["primitives"]) {
            let count = triangle_count(&gltf, primitive);
            // Even an empty primitive takes time.
            total = total.saturating_add(count.max(1) as u64);
            check_count(file.name(), total)?;
            placed.extend((count > 0).then_some((primitive, transform, count)));
        }
    }
    materials::read(&gltf, folder, &mut soup);
    soup.triangles.reserve_exact(total as usize);
    for (primitive, transform, count) in placed {
        add_primitive(&gltf, primitive, transform, count, &mut soup)?;
    }
    Ok(soup)
}

/// The nodes of the default scene with their transforms to its frame, parents first.
fn placed_nodes<'a>(gltf: &'a Container) -> Result<Vec<(&'a Value, DAffine3)>, Refusal> {
    let nodes = list(&gltf.json["nodes"]);
    let indices = |value: &'a Value| list(value).iter().filter_map(whole);
    let roots: Vec<usize> = match gltf.json["scenes"].get(whole(&gltf.json["scene"]).unwrap_or(0)) {
        Some(scene) => indices(&scene["nodes"]).collect(),
        None => {
            let children: Distinct<usize> = nodes.iter().flat_map(|node| indices(&node["children"])).collect();
            (0..nodes.len()).filter(|index| !children.contains(index)).collect()
        }
    };
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, DAffine3::IDENTITY)).collect();
    let (mut placed, mut seen) = (Vec::new(), Distinct::default());
    while let Some((index, parent)) = waiting.pop() {
        let node = nodes.get(index).filter(|_| seen.insert(index));
        let node = node.ok_or_else(|| gltf.damaged("its nodes do not form a tree"))?;
        let transform = parent * local_transform(node);
        waiting.extend(indices(&node["children"]).rev().map(|child| (child, transform)));
        placed.push((node, transform));
    }
    Ok(placed)
}

fn local_transform(node: &Value) -> DAffine3 {
    if let Some(matrix) = node.get("matrix") {
        return DAffine3::from_mat4(DMat4::from_cols_array(&numbers(matrix, DMat4::IDENTITY.to_cols_array())));
    }
    let rotation = DVec4::from(numbers(&node["rotation"], [0.0, 0.0, 0.0, 1.0])).normalize_or(DVec4::W);
    let (scale, translation) = (numbers(&node["scale"], [1.0; 3]), numbers(&node["translation"], [0.0; 3]));
    DAffine3::from_scale_rotation_translation(scale.into(), DQuat::from_vec4(rotation), translation.into())
}

fn mode(primitive: &Value) -> usize {
    whole(&primitive["mode"]).unwrap_or(TRIANGLES)
}

fn triangle_count(gltf: &Container, primitive: &Value) -> usize {
    let Some(positions) = primitive["attributes"].get("POSITION") else { return 0 };
    let accessor = gltf.item("accessors", primitive.get("indices").unwrap_or(positions));
    // An accessor that is not there is refused when it is read.
    let corners = accessor.ok().and_then(|accessor| whole(&accessor["count"])).unwrap_or(3);
    match mode(primitive) {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

fn add_primitive(
    gltf: &Container,
    primitive: &Value,
    transform: DAffine3,
    count: usize,
    soup: &mut Soup,
) -> Result<(), Refusal> {
    let material = whole(&primitive["material"]).filter(|&index| index < soup.materials.len());
    let mapping = material.map(|index| materials::mapping(&gltf.json["materials"][index]));
    let attributes = &primitive["attributes"];
    let indices = Accessor::<1>::at(gltf, &primitive["indices"])?;
    let positions = Accessor::<3>::at(gltf, &attributes["POSITION"])?;
    let normals = Accessor::<3>::at(gltf, &attributes["NORMAL"])?;
    let colors = Accessor::<3>::at(gltf, &attributes["COLOR_0"])?;
    let uvs =
        Accessor::<2>::at(gltf, mapping.as_ref().map_or(&Value::Null, |mapping| &attributes[&mapping.attribute]))?;

    let (mode, is_mirrored) = (mode(primitive), transform.matrix3.determinant() < 0.0);
    let normal_transform = transform.matrix3.inverse().transpose();
    // Primitives may share one long list of vertices, so only those that this one uses are taken.
    let mut used = Distinct::default();
    let first = [soup.points.len(), soup.normals.len(), soup.uvs.len()];
    for at in 0..count {
        let [a, b, c] = match mode {
            STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
            FAN => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| {
            let vertex =
                indices.as_ref().and_then(|indices| indices.get(corner)).map_or(corner, |[index]| index as usize);
            let (rank, _) = used.insert_full(vertex);
            let index = |list: usize, is_given: bool| if is_given { (first[list] + rank) as u32 } else { NONE };
            Corner { point: index(0, true), normal: index(1, normals.is_some()), uv: index(2, uvs.is_some()) }
        });
        soup.triangles.push(Triangle { corners, material: material.map_or(NONE, |index| index as u32) });
    }
    for vertex in used {
        let missing = || gltf.damaged("a triangle names a vertex that its mesh does not have");
        let vector = |accessor: &Accessor<3>| accessor.get(vertex).map(DVec3::from);
        let position = positions.as_ref().and_then(vector).ok_or_else(missing)?;
        let color = colors.as_ref().and_then(vector).map(DVec3::as_vec3);
        soup.add_point(transform.transform_point3(position).as_vec3(), color);
        if let Some(normals) = &normals {
            soup.normals.push((normal_transform * vector(normals).unwrap_or_default()).normalize_or_zero().as_vec3());
        }
        if let Some((uvs, mapping)) = uvs.as_ref().zip(mapping.as_ref()) {
            soup.uvs.push(mapping.transform.transform_point2(uvs.get(vertex).unwrap_or_default().into()).as_vec2());
        }
    }
    Ok(())
}
