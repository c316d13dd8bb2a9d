//! The vertices that are drawn, each with its normal and its material.

use glam::{Vec2, Vec3};
use spindrift_model::{Map, Model, Textures, Vertex};

use super::Distinct;
use super::soup::{Corner, Material, Soup};
use super::surface::Fans;
use super::texture::Decoder;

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
struct Look {
    material: Material,
    /// As a vertex has them.
    texture: f32,
    index: f32,
}

/// The pictures of one kind, each in a layer.
struct Layers {
    pictures: Distinct<usize>,
    textures: Textures,
    layer_of: Vec<Option<usize>>,
}

impl Layers {
    fn decode<'a>(soup: &'a Soup, decoder: &mut Decoder<'a>, pictures: Distinct<usize>) -> Self {
        let (textures, layer_of) = decoder.layers(&pictures.iter().map(|&at| &soup.pictures[at]).collect::<Vec<_>>());
        Self { pictures, textures, layer_of }
    }

    fn of(&self, picture: Option<usize>) -> Option<usize> {
        self.layer_of[self.pictures.get_index_of(&picture?)?]
    }
}

/// A model with only its drawn part filled in. Every corner must have a normal.
pub fn model(soup: &mut Soup, notes: &mut Vec<String>) -> Model {
    const EMISSION: usize = Map::Emission as usize;
    let rigging = std::mem::take(&mut soup.rigging);
    let in_use: Distinct<u32> = soup.triangles.iter().map(|face| face.material).collect();
    let used = || in_use.iter().filter_map(|&index| soup.materials.get(index as usize));
    let mut decoder = Decoder::new(notes);
    let pictures = used().filter_map(|material| material.texture).chain(used().filter_map(|it| it.maps[EMISSION]));
    let colors = Layers::decode(soup, &mut decoder, pictures.collect());
    let pictures = used().flat_map(|material| &material.maps[..EMISSION]).flatten().copied();
    let maps = Layers::decode(soup, &mut decoder, pictures.collect());
    decoder.close();

    let mut materials = Vec::new();
    let mut look = |&material: &Material| {
        let layer = |map: usize| if map == EMISSION { &colors } else { &maps }.of(material.maps[map]);
        let layers = std::array::from_fn(|map| layer(map).map_or(-1, |layer| layer as i32));
        let surface = spindrift_model::Material { layers, ..material.surface };
        let is_plain = surface == spindrift_model::Material::PLAIN;
        materials.extend((!is_plain).then_some(surface));
        let texture = colors.of(material.texture).map_or(Vertex::NO_TEXTURE, |layer| layer as f32);
        Look { material, texture, index: if is_plain { 0.0 } else { materials.len() as f32 } }
    };
    let looks: Vec<_> = in_use.iter().map(|&index| soup.materials.get(index as usize).map(&mut look)).collect();

    let mut vertices = Distinct::<[u32; size_of::<Vertex>() / 4]>::default();
    let mut indices = Vec::with_capacity(3 * soup.triangles.len());
    for is_translucent in [0, 1] {
        for face in &soup.triangles {
            let look = in_use.get_index_of(&face.material).and_then(|at| looks[at].as_ref());
            if look.map_or(0, |look| look.material.surface.is_translucent) == is_translucent {
                // Until the rig is made, `moved` tells apart the vertices that it moves differently.
                let marked = |at: Corner| {
                    let mark = rigging.bound(at.point).map_or(0.0, |index| (index + 1) as f32);
                    Vertex { moved: [mark, 0.0, 0.0], ..vertex(soup, at, look) }
                };
                indices.extend(face.corners.map(|at| vertices.insert_full(bytemuck::cast(marked(at))).0 as u32));
            }
        }
    }
    let mut vertices: Vec<Vertex> = vertices.into_iter().map(bytemuck::cast).collect();
    let unmarked =
        |vertex: &mut Vertex| (vertex.normal.into(), (std::mem::take(&mut vertex.moved[0]) as u32).checked_sub(1));
    let rig = rigging.finish(vertices.iter_mut().map(unmarked).collect::<Vec<_>>().into_iter()).unwrap_or_else(|| {
        notes.push(
            "Left out its animation: one can have a million vertices, and 2 million moves by morph targets.".into(),
        );
        Default::default()
    });
    Model { vertices, indices, textures: colors.textures, maps: maps.textures, materials, rig, ..Model::default() }
}

fn vertex(soup: &Soup, corner: Corner, look: Option<&Look>) -> Vertex {
    let share = |value: f32| if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) };
    let tint = soup.colors.get(corner.point as usize).filter(|color| !color.is_nan());
    let bare = if tint.is_some() { Vertex::NO_TEXTURE } else { Vertex::OBJECT_MATERIAL };
    let plain = Look { material: Material::PAINT, texture: bare, index: 0.0 };
    let Look { material, texture, index } = look.unwrap_or(&plain);
    let [uv, second_uv] = [&soup.uvs, &soup.second_uvs]
        .map(|uvs| uvs.get(corner.uv as usize).copied().filter(|uv| uv.is_finite()).unwrap_or(Vec2::ZERO));
    Vertex {
        position: soup.points[corner.point as usize].into(),
        normal: soup.normals[corner.normal as usize].into(),
        u: uv.x,
        v: uv.y,
        color: (material.color * tint.unwrap_or(&Vec3::ONE)).map(share).into(),
        texture: *texture,
        roughness: share(material.roughness),
        metalness: share(material.metalness),
        second_uv: second_uv.into(),
        moved: [0.0; 3],
        material: *index,
    }
}
