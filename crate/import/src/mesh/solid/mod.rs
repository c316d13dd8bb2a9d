//! The closed solid that displaces water, from a surface of size 1 about the origin.
//!
//! Shells that are closed keep their volume. The rest are mended if they can be, and otherwise get the gentlest
//! fallback that serves: holes closed, a thin shell, or a voxel wrap.

mod mend;
mod open;
mod parts;
mod quadric;
mod simplify;
mod wrap;

use spindrift_model::MAX_SOLID_TRIANGLES;

use super::convex::Hull;
use super::surface::Surface;
use super::{counted, rounded};
use open::Sheet;
use parts::Part;

/// The wall given to a surface that has none, over the root of its area: 2 cm for a dinghy.
const WALL: f64 = 0.006;
const LEAST_AREA: f64 = 1e-9;
/// Triangles kept for the rest of a mesh that has a thin shell.
const FITTINGS_TRIANGLES: usize = 320;

/// The parts of a mesh, by what is to become of them.
#[derive(Default)]
struct Sorted {
    closed: Vec<Surface>,
    thin: Surface,
    tangled: Surface,
}

/// `size` is the mesh's length in metres, for the notes. `None` if it has no area.
pub fn make(mut surface: Surface, size: f64, notes: &mut Vec<String>) -> Option<Surface> {
    surface.merge_points(|point| point);
    let area = Some(surface.area()).filter(|&area| area > LEAST_AREA)?;
    let wall = (WALL * area.sqrt()).clamp(1e-3, 0.02);
    let Sorted { mut closed, thin, tangled } = sort(&surface, area, notes);
    let is_exact = thin.triangles.is_empty() && tangled.triangles.is_empty() && !closed.is_empty();

    let flipped = mend::turn_outward(&mut closed);
    if flipped > 0 {
        notes.push(format!("Mended {} that faced inward.", counted(flipped, "flipped shell")));
    }
    let mut solid = Surface::default();
    closed.into_iter().for_each(|shell| solid.append(shell));
    if !tangled.triangles.is_empty() {
        solid.append(wrap::wrap(&tangled, wall));
        notes.push("Its surface is open or broken, and too tangled to close. Fallback: voxel wrap.".into());
    }
    let mut shell = Some(Surface::default());
    if !thin.triangles.is_empty() {
        shell = open::thicken(thin, wall, MAX_SOLID_TRIANGLES - solid.triangles.len().min(FITTINGS_TRIANGLES));
        let thickness = rounded(wall * size * 1000.0);
        notes.push(format!("It is an open surface with no thickness. Fallback: thin shell, {thickness} mm thick."));
    }
    let joined = shell.and_then(|shell| {
        let mut solid = simplify::keeping_volume(solid, MAX_SOLID_TRIANGLES - shell.triangles.len())?;
        solid.append(shell);
        parts::encloses_volume(&solid).then_some(solid).filter(|solid| solid.volume() > 0.0)
    });
    let solid = joined.or_else(|| {
        let cause = if is_exact { "It is too intricate to simplify" } else { "That encloses nothing" };
        notes.push(format!("{cause}. Fallback: convex hull."));
        Hull::of(&wrap::wrap(&surface, wall).points, MAX_SOLID_TRIANGLES / 2, 1e-4).map(Hull::into_surface)
    })?;
    notes.push(format!("Its volume is {} m³.", rounded(solid.volume() * size.powi(3))));
    Some(solid)
}

fn sort(surface: &Surface, area: f64, notes: &mut Vec<String>) -> Sorted {
    let (mut sorted, mut broken) = (Sorted::default(), Surface::default());
    parts::split(surface, |part| match part {
        Part::Closed(shell) => sorted.closed.push(shell),
        Part::Open(surface) | Part::Tangled(surface) => broken.append(surface),
    });
    if broken.triangles.is_empty() {
        return sorted;
    }
    mend::mend(&mut broken, notes);

    let (broken_area, mut holes) = (broken.area(), 0);
    let (mut capped, mut open) = (Vec::new(), Surface::default());
    parts::split(&broken, |part| match part {
        Part::Closed(shell) => sorted.closed.push(shell),
        Part::Tangled(surface) => {
            open.append(surface.clone());
            sorted.tangled.append(surface);
        }
        Part::Open(surface) => {
            open.append(surface.clone());
            let sheet = Sheet::new(surface);
            let is_alone = sheet.area > 0.8 * broken_area;
            if sheet.area > 0.2 * area && sheet.is_tub() || is_alone && sheet.is_flat() && !sheet.has_small_holes() {
                sorted.thin.append(sheet.into_tub());
            } else if is_alone || sheet.has_small_holes() {
                holes += sheet.hole_count();
                capped.push(sheet.into_capped());
            } else {
                sorted.tangled.append(sheet.into_surface());
            }
        }
    });
    // Panels that do not share their corners enclose something only all together.
    if sorted.tangled.area() > 0.3 * open.area() {
        return Sorted { closed: sorted.closed, thin: Surface::default(), tangled: open };
    }
    if holes > 0 {
        notes.push(format!("It is open, with {}. Fallback: holes closed.", counted(holes, "hole")));
    }
    sorted.closed.extend(capped);
    sorted
}
