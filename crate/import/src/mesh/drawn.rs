//! The vertices that are drawn, each with its normal and its material.

use glam::{Vec2, Vec3, Vec4};
use spindrift_model::{Model, Vertex};

use super::Distinct;
use super::soup::{Corner, Material, NONE, Soup};
use super::surface::Fans;
use super::texture::{Decoder, Image};

/// Faces that meet at more than 35° make a crease.
const CREASE_COSINE: f32 = 0.819;
/// Around one point, a face is compared with only so many groups of the others.
const MAX_GROUPS: usize = 16;

/// Gives corners that lack a normal the mean, by area, of the faces that meet theirs smoothly.
pub fn make_missing_normals(soup: &mut Soup, place_of: &[u32], place_count: usize) {
    soup.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    let lacks =
        |corner: &Corner, normals: &[Vec3]| normals.get(corner.normal as usize).is_none_or(|&n| n == Vec3::ZERO);
    if !soup.triangles.iter().flat_map(|face| &face.corners).any(|corner| lacks(corner, &soup.normals)) {
        return;
    }
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
    let areas: Vec<Vec3> = soup.triangles.iter().map(|face| area(soup.positions(face))).collect();
    let places = soup.triangles.iter().flat_map(|face| face.corners).map(|corner| place_of[corner.point as usize]);
    let fans = Fans::new(place_count, places);
    let mut sums: Vec<Vec3> = Vec::new();
    for place in 0..place_count as u32 {
        sums.clear();
        for &at in fans.around(place) {
            let (corner, area) =
                (&mut soup.triangles[at as usize / 3].corners[at as usize % 3], areas[at as usize / 3]);
            if !lacks(corner, &soup.normals) {
                continue;
            }
            let is_smooth = |sum: &Vec3| sum.dot(area) >= CREASE_COSINE * sum.length() * area.length();
            let group = sums.iter().take(MAX_GROUPS).position(is_smooth).unwrap_or(sums.len());
            sums.resize(sums.len().max(group + 1), Vec3::ZERO);
            sums[group] += area;
            corner.normal = (soup.normals.len() + group) as u32;
        }
        soup.normals.extend(sums.iter().map(|sum| sum.normalize_or(Vec3::Y)));
    }
}

/// A material with its pictures decoded.
struct Look<'a> {
    material: Material,
    texture: f32,
    finish: Option<&'a Image>,
}

/// A model with only its drawn part filled in. Every corner must have a normal.
pub fn model(soup: &Soup, notes: &mut Vec<String>) -> Model {
    let in_use: Distinct<u32> = soup.triangles.iter().map(|face| face.material).collect();
    let materials = || in_use.iter().filter_map(|&index| soup.materials.get(index as usize));
    let colors: Distinct<usize> = materials().filter_map(|material| material.texture).collect();
    let finishes: Distinct<usize> = materials().filter_map(|material| material.finish).collect();

    let mut decoder = Decoder::new(notes);
    let (textures, layer_of) = decoder.layers(&colors.iter().map(|&index| &soup.pictures[index]).collect::<Vec<_>>());
    let finish_maps: Vec<_> = finishes.iter().map(|&index| decoder.finish_map(&soup.pictures[index])).collect();
    decoder.close();
    let look = |&material: &Material| {
        let layer = material.texture.and_then(|picture| layer_of[colors.get_index_of(&picture)?]);
        let finish = material.finish.and_then(|picture| finish_maps[finishes.get_index_of(&picture)?].as_ref());
        Look { material, texture: layer.map_or(Vertex::NO_TEXTURE, |layer| layer as f32), finish }
    };
    let looks: Vec<Look> = soup.materials.iter().map(look).collect();

    let mut vertices = Distinct::<[u32; 16]>::default();
    let mut indices = Vec::with_capacity(3 * soup.triangles.len());
    for face in &soup.triangles {
        let look = (face.material != NONE).then(|| &looks[face.material as usize]);
        indices.extend(face.corners.map(|at| vertices.insert_full(bytemuck::cast(vertex(soup, at, look))).0 as u32));
    }
    Model { vertices: vertices.into_iter().map(bytemuck::cast).collect(), indices, textures, ..Model::default() }
}

fn vertex(soup: &Soup, corner: Corner, look: Option<&Look>) -> Vertex {
    let share = |value: f32| if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) };
    let tint = soup.colors.get(corner.point as usize).filter(|color| !color.is_nan());
    let bare = if tint.is_some() { Vertex::NO_TEXTURE } else { Vertex::OBJECT_MATERIAL };
    let plain = Look { material: Material::PAINT, texture: bare, finish: None };
    let Look { material, texture, finish } = look.unwrap_or(&plain);
    let uv = soup.uvs.get(corner.uv as usize).copied().filter(|uv| uv.is_finite()).unwrap_or(Vec2::ZERO);
    let finish = finish.map_or(Vec4::ONE, |image| image.at(uv));
    Vertex {
        position: soup.points[corner.point as usize].into(),
        normal: soup.normals[corner.normal as usize].into(),
        u: uv.x,
        v: uv.y,
        color: (material.color * tint.unwrap_or(&Vec3::ONE)).map(share).into(),
        texture: *texture,
        roughness: share(material.roughness * finish.y),
        metalness: share(material.metalness * finish.z),
        alpha_cutoff: share(material.alpha_cutoff),
        ..Vertex::default()
    }
}
