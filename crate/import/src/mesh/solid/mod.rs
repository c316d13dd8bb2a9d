//! The closed solid that displaces water, from a surface of size 1 about the origin.
//!
//! Shells that are closed keep their volume. The rest are mended if they can be, and otherwise get the gentlest
//! fallback that serves: holes closed, a thin shell, or a voxel wrap. The solid is the outer skin of them all.

mod mend;
mod open;
mod outer;
mod parts;
mod quadric;
mod rays;
mod simplify;
mod sort;
mod stitch;
mod wrap;

use glam::{DMat4, DVec4};
use spindrift_model::{Hull, MAX_SOLID_TRIANGLES};

use super::surface::Surface;
use super::{counted, rounded};
use outer::Outer;
use sort::Sorted;
use wrap::Grid;

/// The wall given to a surface that has none, over the root of its area: 2 cm for a dinghy.
const WALL: f64 = 0.006;
/// The share of that wall which a sail or a rail gets, on a model that has a body to float by.
const FITTINGS_WALL: f64 = 0.05;
const LEAST_AREA: f64 = 1e-9;
/// Triangles kept for the rest of a mesh that has a thin shell.
const FITTINGS_TRIANGLES: usize = 320;

pub struct Solid {
    pub skin: Surface,
    /// The second moments of its walls, if the file draws them round sealed air.
    pub walls: Option<DMat4>,
}

/// `size` is the mesh's length in metres, for the notes. `None` if it has no area.
pub fn make(mut surface: Surface, size: f64, notes: &mut Vec<String>) -> Option<Solid> {
    surface.merge_points(|point| point);
    let area = Some(surface.area()).filter(|&area| area > LEAST_AREA)?;
    let wall = (WALL * area.sqrt()).clamp(1e-3, 0.02);
    let cubic_metres = |volume: f64| rounded(volume * size.powi(3));
    let Sorted { mut closed, thin, tangled } = sort::sort(&surface, area, notes);
    let has_own_walls = thin.triangles.is_empty() && tangled.triangles.is_empty();

    let (flipped, voids) = mend::turn_outward(&mut closed);
    if flipped > 0 {
        notes.push(format!("Mended {} that faced inward.", counted(flipped, "flipped shell")));
    }
    let pieces = closed.len() + [&thin, &tangled].iter().filter(|part| !part.triangles.is_empty()).count();
    let mut body = Surface::default();
    closed.into_iter().for_each(|shell| body.append(shell));
    if !tangled.triangles.is_empty() {
        let grid = Grid::flooded(&tangled);
        let has_body = !thin.triangles.is_empty() || body.volume() + grid.enclosed_volume() > tangled.area() * wall;
        body.append(grid.into_skin(if has_body { FITTINGS_WALL * wall } else { wall }));
        notes.push("Its surface is open or broken, and too tangled to close. Fallback: voxel wrap.".into());
    }
    let mut shell = Surface::default();
    if !thin.triangles.is_empty() {
        let most = MAX_SOLID_TRIANGLES - body.triangles.len().min(FITTINGS_TRIANGLES);
        match open::thicken(thin.clone(), wall, most) {
            Some(thickened) => shell = thickened,
            None => body.append(Grid::flooded(&thin).into_skin(wall)),
        }
        let thickness = rounded(wall * size * 1000.0);
        notes.push(format!("It is an open surface with no thickness. Fallback: thin shell, {thickness} mm thick."));
    }

    let mut whole = body.clone();
    whole.append(shell.clone());
    let outer = Outer::of(&whole, pieces > 1);
    if let Some(overlap) = outer.overlap.filter(|&overlap| overlap > 0.0) {
        notes.push(format!("Its parts overlap by {} m³, which counts once.", cubic_metres(overlap)));
    }
    let walls = if voids.triangles.is_empty() {
        outer.air.filter(|_| has_own_walls).map(|_| outer.union)
    } else {
        whole.append(voids);
        Some(rays::union(&whole, &rays::spans(&whole, rays::FINE)))
    };
    let wanted = outer.second_moments().w_axis;
    let skin = match outer.skin {
        Some(skin) => simplify::to_moments(skin, wanted, MAX_SOLID_TRIANGLES),
        None => simplify::keeping_volume(body, MAX_SOLID_TRIANGLES - shell.triangles.len()).map(|mut body| {
            body.append(shell);
            body
        }),
    };
    let skin = skin.filter(|skin| parts::encloses_volume(skin) && skin.volume() > 0.0).or_else(|| {
        notes.push("It is too intricate to simplify, or encloses nothing. Fallback: convex hull.".into());
        shrunk_hull(&Grid::flooded(&surface).into_skin(wall), wanted)
    })?;

    notes.push(format!("Its volume is {} m³.", cubic_metres(skin.volume())));
    let walls = walls.filter(|walls| walls.w_axis.w > 1e-6 * skin.volume());
    if let Some(volume) = walls.map(|walls| cubic_metres(walls.w_axis.w)) {
        notes.push(format!(
            "It is hollow and sealed: all of it displaces water, and only its {volume} m³ of wall weigh."
        ));
    }
    Some(Solid { skin, walls })
}

/// The convex hull, brought down to the volume that is `wanted`, or else to that of the wrap.
fn shrunk_hull(wrap: &Surface, wanted: DVec4) -> Option<Surface> {
    let hull = Hull::of(&wrap.points, MAX_SOLID_TRIANGLES / 2, 1e-4)?;
    let mut hull = Surface { triangles: hull.triangles().collect(), points: hull.points };
    let own = hull.moments();
    let volume = [wanted.w, wrap.volume()].into_iter().find(|&volume| volume > 1e-6 * own.w).unwrap_or(own.w);
    let (centroid, scale) = (own.truncate() / own.w, (volume / own.w).cbrt().min(1.0));
    hull.points.iter_mut().for_each(|point| *point = centroid.lerp(*point, scale));
    Some(hull)
}
