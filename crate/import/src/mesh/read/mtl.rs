//! The materials of an OBJ file.

use glam::Vec3;

use super::Folder;
use super::lines::{Line, linear, lines, number, plain_text};
use crate::File;
use crate::mesh::Distinct;
use crate::mesh::soup::{Material, NONE, Picture, Soup};

/// The names of a soup's materials, in their order.
pub struct Library {
    names: Distinct<String>,
    is_complete: bool,
}

pub fn references(file: &File) -> Vec<String> {
    lines(&plain_text(file)).filter(|line| line.is("map_Kd")).map(|line| picture_path(&line).into()).collect()
}

/// What follows options such as `-s 1 1 1` and `-clamp on`. It may have spaces in it.
fn picture_path<'a>(line: &Line<'a>) -> &'a str {
    let mut rest = line.rest;
    let mut is_in_options = false;
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_value = number(word).is_some() || matches!(word, "on" | "off");
        if !(word.starts_with('-') || is_in_options && is_value) {
            break;
        }
        (rest, is_in_options) = (after.trim_start(), true);
    }
    rest.trim_matches('"')
}

impl Library {
    pub fn read<'a>(paths: Distinct<&str>, folder: &mut Folder<'a>, soup: &mut Soup<'a>) -> Self {
        let mut library = Self { names: Distinct::default(), is_complete: !paths.is_empty() };
        let mut seen = Distinct::default();
        for path in paths {
            match folder.find(path) {
                Some(file) if seen.insert(file.name()) => library.add(file, folder, soup),
                Some(_) => {}
                None => {
                    library.is_complete = false;
                    let remedy = "Open them together for the mesh's colours";
                    folder.note(format!("{path} is missing, so the object's own material shows. {remedy}."));
                }
            }
        }
        library
    }

    pub fn index(&self, name: &str, folder: &mut Folder) -> u32 {
        let index = self.names.get_index_of(name);
        if index.is_none() && self.is_complete {
            folder.note(format!("The material \"{name}\" is not in the material file."));
        }
        index.map_or(NONE, |index| index as u32)
    }

    fn add<'a>(&mut self, file: &File, folder: &mut Folder<'a>, soup: &mut Soup<'a>) {
        let (mut current, mut has_roughness) = (None, false);
        for line in lines(&plain_text(file)) {
            if line.is("newmtl") {
                (current, has_roughness) = (Some(self.names.insert_full(line.rest.into()).0), false);
                soup.materials.resize(self.names.len(), Material::PAINT);
            }
            let Some(material) = current.map(|index| &mut soup.materials[index]) else { continue };
            let (values, count) = line.numbers::<3>();
            match (line.keyword.to_ascii_lowercase().as_str(), count) {
                ("kd", 1) => material.color = linear(Vec3::splat(values[0])),
                ("kd", 3) => material.color = linear(values.into()),
                ("kd", _) => folder.note(format!("Line {} of {} is not a colour.", line.number, file.name())),
                // The Beckmann slope that matches a Phong exponent (Walter and others, 2007) is roughness squared.
                ("ns", 1..) if !has_roughness => material.roughness = (2.0 / (values[0] + 2.0)).powf(0.25),
                ("pr", 1..) => (material.roughness, has_roughness) = (values[0], true),
                ("pm", 1..) => material.metalness = values[0],
                ("map_d", _) => material.surface.alpha_cutoff = 0.5,
                ("map_kd", _) => {
                    material.texture = folder.find_texture(picture_path(&line)).map(|image| {
                        soup.pictures.iter().position(|known| known.name == image.name()).unwrap_or_else(|| {
                            soup.pictures.push(Picture { name: image.name().into(), bytes: image.bytes().into() });
                            soup.pictures.len() - 1
                        })
                    });
                }
                _ => {}
            }
        }
        // Exporters write the colour that a texture replaces, which is often grey or black.
        let textured = soup.materials.iter_mut().filter(|material| material.texture.is_some());
        textured.for_each(|material| material.color = Vec3::ONE);
    }
}
