//! Meshes: GLB, glTF, OBJ and STL.
//!
//! `read` turns any of them into a soup of triangles, and `frame` puts that in metres with Y up. From the soup come the
//! three forms of a [`Model`]: what is `drawn`, the closed `solid` that displaces water, and its `convex` pieces.

mod convex;
mod drawn;
mod frame;
mod read;
mod rigging;
mod solid;
mod soup;
mod surface;
mod texture;

use glam::{DMat4, DVec3, Vec3};
use serde_json::json;
use spindrift_model::{Model, Point};

pub use frame::{Axis, Frame, Likeness, Options, Units};
pub(crate) use read::recognises;
pub use read::references;

use crate::words::{counted, rounded};
use crate::{Content, File, Import, ImportError, progress};
use solid::Solid;
use surface::Surface;

pub const MAX_TRIANGLES: usize = 2_000_000;

/// Numbers distinct values in the order that they are met.
type Distinct<T> = indexmap::IndexSet<T, foldhash::fast::FixedState>;

#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub model: Model,
    /// Which of the given files it was made from, the mesh's own first.
    pub files: Vec<usize>,
    pub frame: Frame,
    /// The least and the greatest corner of the model.
    pub bounds: [Point; 2],
}

/// Builds the mesh in `files[main]`, which finds its buffers, materials and textures among the others by name.
pub fn build(files: &[File], main: usize, options: Options) -> Result<(Mesh, Vec<String>), ImportError> {
    make(files, main, options, false)
}

fn make(files: &[File], main: usize, options: Options, is_new: bool) -> Result<(Mesh, Vec<String>), ImportError> {
    let file = &files[main];
    let mut folder = read::Folder::new(files, main, options.reading);
    let (mut soup, format) = read::read(file, &mut folder)?;
    progress::report(0.2);
    let read::Folder { used, mut notes, .. } = folder;
    soup.drop_unusable(file.name(), &mut notes)?;

    let frame = frame::settle((file, format), &mut soup, options, is_new, &mut notes)?;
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
    let no_area = || ImportError::unsupported(format!("{} has no surface: its triangles are all lines.", file.name()));
    let Solid { skin, walls } = solid::make(surface, size, &mut notes).ok_or_else(no_area)?;
    progress::report(0.75);
    let colliders = convex::decompose(&skin, size);

    progress::report(0.8);
    drawn::make_missing_normals(&mut soup, &place_of, places.len());
    let mut model = drawn::model(&mut soup, &mut notes);
    model.solid = skin.corners().map(|corners| corners.map(restore)).collect();
    let to_metres = DMat4::from_translation(middle) * DMat4::from_scale(DVec3::splat(size));
    model.walls = walls.map(|walls| (to_metres * walls * to_metres.transpose() * size.powi(3)).to_cols_array());
    model.colliders = colliders.into_iter().map(|points| points.into_iter().map(restore).collect()).collect();
    model.sockets = soup.sockets.into_iter().map(|(name, position)| (name, position.to_array())).collect();
    Ok((Mesh { model, files: used, frame, bounds: bounds.map(Into::into) }, notes))
}

pub(crate) fn import(files: &[File], main: usize, options: Options) -> Result<Import, ImportError> {
    let (mesh, mut notes) = make(files, main, options, true)?;
    for (_, file) in files.iter().enumerate().filter(|(index, _)| !mesh.files.contains(index)) {
        let cause = if recognises(file) { "one mesh opens at a time" } else { "the mesh does not use it" };
        notes.push(format!("Ignored {}: {cause}.", file.name()));
    }
    let Frame { units, up, bow, is_mirrored, other_units, boat } = mesh.frame;
    let details = json!({
        "shape": { "units": units.name(), "up": up.name(), "bow": bow.map(Axis::name), "mirror": is_mirrored },
        "otherUnits": other_units.map(Units::name),
        "boat": boat.map(|likeness| ["perhaps", "surely"][likeness as usize]),
    });
    Ok(Import { content: Content::Mesh(Box::new(mesh)), notes, details })
}
