//! From a file of any mesh format, known by its content, to a soup.

mod ending;
mod gdf;
mod gltf;
mod lines;
mod mtl;
mod obj;
mod ply;
mod polygon;
mod stl;
mod threemf;

use serde_json::{Value, json};

use super::MAX_TRIANGLES;
use super::soup::Soup;
use super::texture::is_webp;
use crate::codec::Codec;
use crate::file::plain_name;
use crate::{File, ImportError, Reading};

/// A file may name no end of others, and only so many are worth a note.
const MAX_NOTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Gltf,
    Obj,
    Stl,
    Ply,
    ThreeMf,
    Gdf,
}

/// The files that came with a mesh, and what was found on reading them.
pub struct Folder<'a> {
    files: &'a [File],
    names: Vec<String>,
    pub reading: Reading,
    pub used: Vec<usize>,
    pub notes: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a [File], main: usize, reading: Reading) -> Self {
        Self {
            files,
            names: files.iter().map(File::plain_name).collect(),
            reading,
            used: vec![main],
            notes: Vec::new(),
        }
    }

    /// By name alone: a drop has no folders, and paths from the author's machine are common.
    fn find(&mut self, reference: &str) -> Option<&'a File> {
        let wanted = plain_name(reference);
        let index = self.names.iter().position(|name| *name == wanted)?;
        if !self.used.contains(&index) {
            self.used.push(index);
        }
        Some(&self.files[index])
    }

    fn find_texture(&mut self, reference: &str) -> Option<&'a File> {
        let file = self.find(reference);
        if file.is_none() {
            self.note(format!("The texture {reference} is missing. Open it together with the mesh."));
        }
        file
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn format_of(file: &File) -> Option<Format> {
    let is_in = |format: &Format| match format {
        Format::Gltf => gltf::recognises(file),
        Format::Stl => stl::recognises(file),
        Format::Ply => ply::recognises(file),
        Format::ThreeMf => threemf::recognises(file),
        Format::Obj => obj::recognises(file),
        Format::Gdf => gdf::recognises(file),
    };
    [Format::Gltf, Format::Stl, Format::Ply, Format::ThreeMf, Format::Obj, Format::Gdf].into_iter().find(is_in)
}

/// For a damaged file, whose own reader can best say what is wrong with it.
fn format_in_name(file: &File) -> Option<Format> {
    let is_blank_or_a_page = file.opening().trim_start().chars().next().is_none_or(|first| first == '<');
    match file.plain_name().rsplit_once('.')?.1 {
        _ if is_blank_or_a_page => None,
        "glb" | "gltf" => Some(Format::Gltf),
        "obj" => Some(Format::Obj),
        "stl" => Some(Format::Stl),
        "ply" => Some(Format::Ply),
        "3mf" => Some(Format::ThreeMf),
        "gdf" => Some(Format::Gdf),
        _ => None,
    }
}

pub(crate) fn recognises(file: &File) -> bool {
    format_in_name(file).or_else(|| format_of(file)).is_some()
}

pub fn read<'a>(file: &'a File, folder: &mut Folder<'a>) -> Result<(Soup<'a>, Format), ImportError> {
    let unknown =
        || ImportError::unsupported(format!("{} is not a GLB, glTF, OBJ, STL, PLY, 3MF or GDF mesh.", file.name()));
    let format = format_of(file).or_else(|| format_in_name(file)).ok_or_else(unknown)?;
    let soup = match format {
        Format::Gltf => gltf::read(file, folder)?,
        Format::Obj => obj::read(file, folder)?,
        Format::Stl => stl::read(file, folder.reading)?,
        Format::Ply => ply::read(file, folder)?,
        Format::ThreeMf => threemf::read(file, folder)?,
        Format::Gdf => gdf::read(file, folder)?,
    };
    // Pictures are decoded last, and a page that lacks the decoder starts again: better now than then.
    if soup.pictures.iter().any(|picture| is_webp(&picture.bytes)) {
        unpack(file.name(), &json!({ "kind": "ready" }), &[])?;
    }
    Ok((soup, format))
}

/// Calls the codec for the file `name`.
fn unpack(name: &str, request: &Value, bytes: &[u8]) -> Result<Vec<u8>, ImportError> {
    Codec::Mesh.decode(request, bytes).map_err(|cause| match cause.strip_prefix("it has more than") {
        Some(limit) => over_limit(name, limit.trim_start()),
        None => ImportError::unsupported(format!("{name} cannot be read: {cause}. Export it again.")),
    })
}

fn over_limit(name: &str, limit: &str) -> ImportError {
    ImportError::limit(format!("{name} has more than {limit}. Decimate it, or export it more coarsely."))
}

fn check_vertices(name: &str, count: u64) -> Result<(), ImportError> {
    if count > 3 * MAX_TRIANGLES as u64 {
        return Err(over_limit(name, "the vertices that 2 million triangles can use"));
    }
    Ok(())
}

/// The paths of the files that a mesh or a material file needs, as it gives them.
pub fn references(file: &File) -> Vec<String> {
    match format_of(file) {
        Some(Format::Gltf) => gltf::references(file),
        Some(Format::Obj) => obj::references(file),
        Some(Format::Ply) => ply::references(file),
        None if file.plain_name().ends_with(".mtl") => mtl::references(file),
        _ => Vec::new(),
    }
}
