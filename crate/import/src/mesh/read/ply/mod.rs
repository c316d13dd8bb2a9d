//! PLY: polygons or strips, with normals, colours and texture coordinates. It declares neither unit nor up axis.

mod header;
mod rows;

use glam::{Vec2, Vec3};

use super::ending::{cut_short, ends_within_word, last_corner_strays};
use super::lines::{linear, lines};
use super::polygon::Cutter;
use super::{Folder, check_vertices};
use crate::mesh::Distinct;
use crate::mesh::soup::{Corner, Material, NONE, Picture, Soup, check_count};
use crate::{File, ImportError};
use header::{Element, Encoding, Header, Scalar};
use rows::Rows;

const POSITION: [&[&str]; 3] = [&["x"], &["y"], &["z"]];
const NORMAL: [&[&str]; 3] = [&["nx", "normal_x"], &["ny", "normal_y"], &["nz", "normal_z"]];
const UV: [&[&str]; 2] = [&["s", "u", "texture_u", "texture_s"], &["t", "v", "texture_v", "texture_t"]];
const COLOR: [&[&str]; 3] =
    [&["red", "r", "diffuse_red"], &["green", "g", "diffuse_green"], &["blue", "b", "diffuse_blue"]];
const INDICES: &[&str] = &["vertex_indices", "vertex_index"];

pub fn recognises(file: &File) -> bool {
    let opening = file.opening();
    let mut from_magic = lines(&opening).take(16).skip_while(|line| !(line.is("ply") && line.rest.is_empty()));
    from_magic.any(|line| line.is("format"))
}

pub fn references(file: &File) -> Vec<String> {
    Header::read(file).map(|header| header.textures).unwrap_or_default()
}

pub fn read<'a>(file: &File, folder: &mut Folder<'a>) -> Result<Soup<'a>, ImportError> {
    let (name, header) = (file.name(), Header::read(file)?);
    let named = |kind: &str| header.elements.iter().position(|element| element.name == kind && element.count > 0);
    let (Some(vertices), Some(faces)) = (named("vertex"), named("face").or(named("tristrips"))) else {
        let remedy = "Make a surface from it first, as MeshLab's and CloudCompare's Poisson reconstruction does";
        return Err(ImportError::unsupported(format!(
            "{name} is a point cloud: it has no faces to float on. {remedy}."
        )));
    };
    check_vertices(name, header.elements[vertices].count)?;
    check_count(name, header.elements[faces].count)?;

    let text = if header.encoding == Encoding::Text { file.text() } else { "".into() };
    let (mut rows, mut soup, mut polygons) = (Rows::new(file, &header, &text), Soup::default(), Polygons::default());
    for (index, element) in header.elements.iter().enumerate() {
        if index == vertices {
            read_vertices(file, element, &mut rows, &mut soup)?;
        } else if index == faces {
            polygons.read(file, element, &mut rows, header.elements[vertices].count)?;
        } else if !element.properties.is_empty() {
            (0..element.count).try_for_each(|row| rows.advance(element, row))?;
        }
    }
    if rows.has_more() {
        return Err(ImportError::unsupported(format!("{name} holds more than its header counts. Export it again.")));
    }

    let textures: Vec<u32> = header.textures.iter().map(|path| add_texture(path, folder, &mut soup)).collect();
    let last = polygons.add_to(&mut soup, &textures);
    if faces + 1 == header.elements.len() && ends_within_word(&text) && last_corner_strays(&soup, last, 0) {
        return Err(cut_short(file, "it ends within its last face"));
    }
    Ok(soup)
}

fn lacks(file: &File, what: &str) -> ImportError {
    ImportError::unsupported(format!("The header of {} gives its {what}. Export it again.", file.name()))
}

/// Colours are up to 255, unless they are floats that stay near 1 or integers that go beyond.
fn to_linear(colors: &mut [Vec3], scalar: Scalar) {
    let white = match (scalar, colors.iter().fold(0.0, |most, color| color.max_element().max(most))) {
        (Scalar::Float(_), ..=2.0) => 1.0,
        (_, ..=255.0) => 255.0,
        _ => 65_535.0,
    };
    colors.iter_mut().for_each(|color| *color = linear(*color / white));
}

fn read_vertices(file: &File, element: &Element, rows: &mut Rows, soup: &mut Soup) -> Result<(), ImportError> {
    let position = element.find_all(POSITION).ok_or_else(|| lacks(file, "vertices no x, y and z"))?;
    let (normal, color, uv) = (element.find_all(NORMAL), element.find_all(COLOR), element.find_all(UV));
    for row in 0..element.count {
        rows.advance(element, row)?;
        let vector = |places: [usize; 3]| Vec3::from(places.map(|place| rows.value(place)));
        soup.add_point(vector(position), color.map(vector));
        soup.normals.extend(normal.map(vector));
        soup.uvs.extend(uv.map(|[u, v]| Vec2::new(rows.value(u), 1.0 - rows.value(v))));
    }
    color.into_iter().for_each(|[red, ..]| to_linear(&mut soup.colors, element.properties[red].scalar));
    Ok(())
}

/// The index of a material that shows it, or `NONE`.
fn add_texture<'a>(path: &str, folder: &mut Folder<'a>, soup: &mut Soup<'a>) -> u32 {
    let Some(image) = folder.find_texture(path) else { return NONE };
    // A scan has the same colours in both, and their product would be too dark.
    soup.colors.clear();
    soup.materials.push(Material { texture: Some(soup.pictures.len()), ..Material::PAINT });
    soup.pictures.push(Picture { name: image.name().into(), bytes: image.bytes().into() });
    soup.materials.len() as u32 - 1
}

/// Kept until all is read, as faces may come before their vertices.
#[derive(Default)]
struct Polygons {
    /// Their `uv` is an index in `uvs`.
    corners: Vec<Corner>,
    uvs: Vec<Vec2>,
    /// The number of corners of each, and of its texture.
    shapes: Vec<(usize, usize)>,
    colors: Vec<Vec3>,
}

impl Polygons {
    fn read(&mut self, file: &File, element: &Element, rows: &mut Rows, vertices: u64) -> Result<(), ImportError> {
        let first_list = element.properties.iter().position(|property| property.length.is_some());
        let indices = element.find(INDICES).or(first_list).ok_or_else(|| lacks(file, "faces no list of vertices"))?;
        let (uvs, texture, color) =
            (element.find(&["texcoord"]), element.find(&["texnumber"]), element.find_all(COLOR));
        let mut triangles = 0;
        for row in 0..element.count {
            rows.advance(element, row)?;
            let mut add = |points: &[f32], uvs: &[[f32; 2]]| {
                triangles += points.len() as u64 - 2;
                check_count(file.name(), triangles)?;
                for (at, &point) in points.iter().enumerate() {
                    if !(0.0..vertices as f32).contains(&point) || point.fract() != 0.0 {
                        let cause = format!("face {} names a vertex that the file does not have", row + 1);
                        return Err(ImportError::unsupported(format!("In {}, {cause}. Export it again.", file.name())));
                    }
                    let uv = if at < uvs.len() { self.uvs.len() as u32 } else { NONE };
                    self.uvs.extend(uvs.get(at).map(|&[u, v]| Vec2::new(u, 1.0 - v)));
                    self.corners.push(Corner { point: point as u32, normal: NONE, uv });
                }
                self.shapes.push((points.len(), texture.map_or(0, |place| rows.value(place) as usize)));
                self.colors.extend(color.map(|places| Vec3::from(places.map(|place| rows.value(place)))));
                Ok(())
            };
            let points = rows.list(indices);
            if element.name == "tristrips" {
                for (at, three) in points.split(|&point| point == -1.0).flat_map(|strip| strip.windows(3).enumerate()) {
                    add(&[three[at % 2], three[1 - at % 2], three[2]], &[])?;
                }
            } else if points.len() > 2 {
                add(points, uvs.map_or(&[], |place| rows.list(place).as_chunks().0))?;
            }
        }
        color.into_iter().for_each(|[red, ..]| to_linear(&mut self.colors, element.properties[red].scalar));
        Ok(())
    }

    /// Returns the last polygon.
    fn add_to(&mut self, soup: &mut Soup, textures: &[u32]) -> &[Corner] {
        let (has_normals, vertex_uvs) = (!soup.normals.is_empty(), soup.uvs.len() as u32);
        soup.uvs.append(&mut self.uvs);
        for corner in &mut self.corners {
            corner.normal = if has_normals { corner.point } else { NONE };
            corner.uv = match corner.uv {
                NONE if vertex_uvs > 0 => corner.point,
                own => own.saturating_add(vertex_uvs),
            };
        }
        let (mut cutter, mut paints) = (Cutter::default(), Distinct::default());
        let (mut polygon, mut rest) = self.corners.split_at(0);
        for (index, &(count, texture)) in self.shapes.iter().enumerate() {
            (polygon, rest) = rest.split_at(count);
            let mut material = textures.get(texture).copied().unwrap_or(NONE);
            if let Some(color) = self.colors.get(index).filter(|_| material == NONE && soup.colors.is_empty()) {
                material = (soup.materials.len() + paints.insert_full(color.to_array().map(f32::to_bits)).0) as u32;
            }
            cutter.add(polygon, material, soup);
        }
        let paint = |bits: [u32; 3]| Material { color: bits.map(f32::from_bits).into(), ..Material::PAINT };
        soup.materials.extend(paints.into_iter().map(paint));
        polygon
    }
}
