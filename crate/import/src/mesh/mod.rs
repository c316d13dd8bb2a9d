//! Meshes: GLB, glTF, OBJ and STL.
//!
//! `read` turns any of them into a soup of triangles, and `frame` puts that in metres with Y up. From the soup come the
//! three forms of a [`Model`]: what is `drawn`, the closed `solid` that displaces water, and its `convex` pieces.

mod convex;
mod drawn;
mod frame;
mod read;
mod solid;
mod soup;
mod surface;
mod texture;

use glam::{DVec3, Vec3};
use spindrift_model::{Model, Point};

pub use frame::{Options, Units, Up};
pub(crate) use read::recognises;
pub use read::references;

use crate::words::{counted, rounded};
use crate::{Content, File, Import, Refusal, progress};
use surface::Surface;

pub const MAX_TRIANGLES: usize = 2_000_000;

/// Numbers distinct values in the order that they are met.
type Distinct<T> = indexmap::IndexSet<T, foldhash::fast::FixedState>;

#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub model: Model,
    /// Which of the given files it was made from, the mesh's own first.
    pub files: Vec<usize>,
    pub units: Units,
    pub up: Up,
    /// The least and the greatest corner of the model.
    pub bounds: [Point; 2],
}

/// Builds the mesh in `files[main]`, which finds its buffers, materials and textures among the others by name.
pub fn build(files: &[File], main: usize, options: Options) -> Result<(Mesh, Vec<String>), Refusal> {
    let file = &files[main];
    let mut folder = read::Folder::new(files, main, options.reading);
    let (mut soup, format) = read::read(file, &mut folder)?;
    progress::report(0.2);
    let read::Folder { used, mut notes, .. } = folder;
    soup.drop_unusable(file.name(), &mut notes)?;

    let (frame::Frame { units, up, scale }, note) = frame::choose(file, format, soup.bounds(), options)?;
    notes.insert(0, note);
    soup.reframe(scale as f32, up);
    let bounds = soup.bounds();

    // At size 1 about the origin, every tolerance of the geometry is a plain number.
    let [least, greatest] = bounds.map(Vec3::as_dvec3);
    let (middle, size) = (least.midpoint(greatest), (greatest - least).max_element());
    let restore = |point: DVec3| (point * size + middle).as_vec3().to_array();
    let (places, place_of) = soup.weld();
    let surface = Surface {
        points: places.iter().map(|place| (place.as_dvec3() - middle) / size).collect(),
        triangles: soup.triangles.iter().map(|face| face.corners.map(|at| place_of[at.point as usize])).collect(),
    };
    progress::report(0.35);
    let no_area = || Refusal::unsupported(format!("{} has no surface: its triangles are all lines.", file.name()));
    let solid = solid::make(surface, size, &mut notes).ok_or_else(no_area)?;
    progress::report(0.75);
    let colliders = convex::decompose(&solid, size);

    progress::report(0.8);
    drawn::make_missing_normals(&mut soup, &place_of, places.len());
    let mut model = drawn::model(&soup, &mut notes);
    model.solid = solid.corners().map(|corners| corners.map(restore)).collect();
    model.colliders = colliders.into_iter().map(|points| points.into_iter().map(restore).collect()).collect();
    model.sockets = soup.sockets.into_iter().map(|(name, position)| (name, position.to_array())).collect();
    Ok((Mesh { model, files: used, units, up, bounds: bounds.map(Into::into) }, notes))
}

pub(crate) fn import(files: &[File], main: usize, options: Options) -> Result<Import, Refusal> {
    let (mesh, mut notes) = build(files, main, options)?;
    for (_, file) in files.iter().enumerate().filter(|(index, _)| !mesh.files.contains(index)) {
        let cause = if recognises(file) { "one mesh opens at a time" } else { "the mesh does not use it" };
        notes.push(format!("Ignored {}: {cause}.", file.name()));
    }
    Ok(Import { content: Content::Mesh(Box::new(mesh)), notes, details: Default::default() })
}
