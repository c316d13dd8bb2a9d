//! The objects and the build of 3MF model parts (3MF Core Specification, and its Materials and Production extensions).

use std::collections::{BTreeMap, HashMap};

use glam::{DAffine3, Vec3};

use super::package::{Element, Package, part_name};
use crate::mesh::TOO_MANY_TRIANGLES;

/// Of objects, colour groups, and each placing of an object.
pub const MAX_PARTS: usize = 250_000;
pub const TOO_MANY_PARTS: &str = "it has more than the 250,000 parts allowed a 3MF";
pub const TOO_MANY_VERTICES: &str = "it has more than the vertices that 2 million triangles can use";
/// Any other that a file requires gives it a shape that its triangles do not.
const READ_EXTENSIONS: [&str; 4] = ["/production/", "/material/", "/slice/", "/trianglesets/"];

/// A part's place in `Model::parts`, and an object's `id` there.
pub type Key = (usize, u32);

pub struct Triangle {
    pub corners: [u32; 3],
    /// Red, green, blue and 255, or zeros for none.
    pub colors: [[u8; 4]; 3],
}

#[derive(Default)]
pub struct Object {
    /// A printer's support, or a slicer's modifier.
    pub is_aid: bool,
    pub points: Vec<Vec3>,
    pub triangles: Vec<Triangle>,
    pub components: Vec<(Key, DAffine3)>,
}

#[derive(Default)]
pub struct Model {
    pub unit: Option<String>,
    pub objects: BTreeMap<Key, Object>,
    pub build: Vec<(Key, DAffine3)>,
    /// Whether a triangle has a property that is not a plain colour.
    pub has_textures: bool,
    /// The root first.
    parts: Vec<String>,
    part_numbers: HashMap<String, usize>,
    colors: BTreeMap<Key, Vec<[u8; 4]>>,
    /// The object or the colour group that is being read.
    current: Key,
    /// The `pid` and `pindex` of that object.
    property: [Option<u32>; 2],
    /// Slices have vertices too, which are no part of a mesh.
    is_in_slices: bool,
    /// Of triangles, vertices, colours and parts.
    counts: [usize; 4],
}

/// Programs in some locales write a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.trim().parse().or_else(|_| text.trim().replace(',', ".").parse()).ok()
}

fn color(text: &str) -> Option<[u8; 4]> {
    let [_, red, green, blue] = u32::from_str_radix(text.trim().strip_prefix('#')?.get(..6)?, 16).ok()?.to_be_bytes();
    Some([red, green, blue, 255])
}

fn check_extensions(model: &Element) -> Result<(), String> {
    for prefix in model.get("requiredextensions").unwrap_or_default().split_whitespace().take(16) {
        let address = model.get(prefix).filter(|address| !READ_EXTENSIONS.iter().any(|known| address.contains(known)));
        if let Some(address) = address {
            return Err(format!("its shape needs the extension {address}, and only plain triangles are read"));
        }
    }
    Ok(())
}

impl Model {
    /// Reads the root, and each part that it leads to.
    pub fn read(package: &mut Package, max_triangles: usize) -> Result<Self, String> {
        let mut model = Self::default();
        model.part_number(package.root()?);
        let mut part = 0;
        while let Some(name) = model.parts.get(part).cloned() {
            package.read(&name, &mut |element| {
                model.count(element.name(), max_triangles)?;
                model.add(part, element)
            })?;
            part += 1;
        }
        Ok(model)
    }

    fn part_number(&mut self, name: String) -> usize {
        *self.part_numbers.entry(name).or_insert_with_key(|name| {
            self.parts.push(name.clone());
            self.parts.len() - 1
        })
    }

    fn count(&mut self, element: &str, max_triangles: usize) -> Result<(), String> {
        let (kind, most, cause) = match element {
            "triangle" => (0, max_triangles, TOO_MANY_TRIANGLES),
            "vertex" => (1, 3 * max_triangles, TOO_MANY_VERTICES),
            "base" | "color" => (2, 3 * max_triangles, "it has more than the colours that 2 million triangles can use"),
            "object" | "component" | "item" | "basematerials" | "colorgroup" => (3, MAX_PARTS, TOO_MANY_PARTS),
            _ => return Ok(()),
        };
        self.counts[kind] += 1;
        if self.counts[kind] > most { Err(cause.into()) } else { Ok(()) }
    }

    fn object(&mut self) -> &mut Object {
        self.objects.entry(self.current).or_default()
    }

    fn add(&mut self, part: usize, element: &Element) -> Result<(), String> {
        let name = element.name();
        let malformed = || format!("one of its <{name}> elements lacks a number that it needs");
        if matches!(name, "object" | "basematerials" | "colorgroup") {
            self.current = (part, element.indices(["id"])[0].ok_or_else(malformed)?);
        }
        match name {
            "model" => {
                check_extensions(element)?;
                if part == 0 {
                    self.unit = element.get("unit").map(Into::into);
                }
            }
            "object" => {
                self.is_in_slices = false;
                self.property = element.indices(["pid", "pindex"]);
                let is_aid = matches!(element.get("type").as_deref(), Some("support" | "solidsupport" | "other"));
                *self.object() = Object { is_aid, ..Object::default() };
            }
            "base" | "color" => {
                let [shown, plain] = element.parsed(["displaycolor", "color"], color);
                self.colors.entry(self.current).or_default().push(shown.or(plain).unwrap_or_default());
            }
            "slicestack" => self.is_in_slices = true,
            "vertex" if !self.is_in_slices => {
                let [Some(x), Some(y), Some(z)] = element.parsed(["x", "y", "z"], number) else {
                    return Err(malformed());
                };
                self.object().points.push(Vec3::new(x as f32, y as f32, z as f32));
            }
            "triangle" => {
                let triangle = self.triangle(part, element).ok_or("a triangle names a vertex that it does not have")?;
                self.object().triangles.push(triangle);
            }
            "component" => {
                let placing = self.placing(part, element).ok_or_else(malformed)?;
                self.object().components.push(placing);
            }
            "item" if part == 0 => {
                let placing = self.placing(part, element).ok_or_else(malformed)?;
                self.build.push(placing);
            }
            _ => {}
        }
        Ok(())
    }

    fn triangle(&mut self, part: usize, element: &Element) -> Option<Triangle> {
        let [a, b, c, group, first, second, third] = element.indices(["v1", "v2", "v3", "pid", "p1", "p2", "p3"]);
        let (corners, count) = ([a?, b?, c?], self.object().points.len());
        let (group, first) = (group.or(self.property[0]), first.or(self.property[1]));
        let palette = group.and_then(|group| self.colors.get(&(part, group)));
        self.has_textures |= group.is_some() && palette.is_none();
        let color = |index: Option<u32>| palette?.get(index.or(first)? as usize).copied();
        let colors = [first, second, third].map(|index| color(index).unwrap_or_default());
        corners.iter().all(|&corner| (corner as usize) < count).then_some(Triangle { corners, colors })
    }

    /// A transform's rows multiply a row vector, so they are the columns of ours.
    fn placing(&mut self, part: usize, element: &Element) -> Option<(Key, DAffine3)> {
        let transform = match element.get("transform").filter(|text| !text.trim().is_empty()) {
            Some(text) => {
                let numbers: Vec<f64> = text.split_whitespace().take(13).map(number).collect::<Option<_>>()?;
                DAffine3::from_cols_array(&numbers.try_into().ok()?)
            }
            None => DAffine3::IDENTITY,
        };
        let path = element.get("path").filter(|path| !path.is_empty());
        let part = path.map_or(part, |path| self.part_number(part_name(&path)));
        Some(((part, element.indices(["objectid"])[0]?), transform))
    }
}
