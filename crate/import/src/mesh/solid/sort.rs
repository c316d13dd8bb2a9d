//! Sorts the parts of a mesh by how each is to become solid, mending what can be mended.

use glam::{DVec3, IVec3};

use super::mend;
use super::open::Sheet;
use super::parts::{self, Part};
use crate::mesh::surface::Surface;
use crate::mesh::{Distinct, counted};

/// Rims that run within about this of each other are the two sides of a seam.
const SEAM: f64 = 0.012;
const MAX_RIM_SAMPLES: f64 = 1e6;

#[derive(Default)]
pub struct Sorted {
    pub closed: Vec<Surface>,
    /// To be given a wall.
    pub thin: Surface,
    /// To be wrapped.
    pub tangled: Surface,
}

pub fn sort(surface: &Surface, area: f64, notes: &mut Vec<String>) -> Sorted {
    let (mut sorted, mut broken) = (Sorted::default(), Surface::default());
    parts::split(surface, |part| match part {
        Part::Closed(shell) => sorted.closed.push(shell),
        Part::Open(surface) | Part::Tangled(surface) => broken.append(surface),
    });
    if broken.triangles.is_empty() {
        return sorted;
    }
    mend::mend(&mut broken, notes);

    let (mut sheets, mut open) = (Vec::new(), Surface::default());
    parts::split(&broken, |part| match part {
        Part::Closed(shell) => sorted.closed.push(shell),
        Part::Tangled(surface) => {
            open.append(surface.clone());
            sorted.tangled.append(surface);
        }
        Part::Open(surface) => {
            open.append(surface.clone());
            sheets.push(surface);
        }
    });
    let are_panels = find_panels(&sheets, &sorted.tangled);
    let (mut capped, mut holes) = (Vec::new(), 0);
    for (surface, is_panel) in sheets.into_iter().zip(are_panels) {
        if is_panel {
            sorted.tangled.append(surface);
            continue;
        }
        let sheet = Sheet::new(surface);
        let is_alone = sheet.area > 0.8 * area;
        if sheet.area > 0.2 * area && sheet.is_tub() || is_alone && sheet.is_flat() && !sheet.has_small_holes() {
            sorted.thin.append(sheet.into_tub());
        } else if is_alone || sheet.has_small_holes() {
            holes += sheet.hole_count();
            capped.push(sheet.into_capped());
        } else {
            sorted.tangled.append(sheet.into_surface());
        }
    }
    // Panels that do not share their corners enclose something only all together.
    if sorted.tangled.area() > 0.3 * open.area() && sorted.thin.triangles.is_empty() {
        return Sorted { tangled: open, ..sorted };
    }
    if holes > 0 {
        notes.push(format!("It is open, with {}. Fallback: holes closed.", counted(holes, "hole")));
    }
    sorted.closed.extend(capped);
    sorted
}

/// Whether most of each sheet's rim runs along that of another part. Such a rim is a seam and no hole: capping the
/// wall of a well would fill the well.
fn find_panels(sheets: &[Surface], tangled: &Surface) -> Vec<bool> {
    let rim_of = |part: &Surface| -> Vec<[DVec3; 2]> {
        part.border().iter().map(|side| [side.from, side.to].map(|point| part.points[point as usize])).collect()
    };
    let rims: Vec<_> = sheets.iter().chain([tangled]).map(rim_of).collect();
    let length: f64 = rims.iter().flatten().map(|[from, to]| from.distance(*to)).sum();
    let spacing = (SEAM / 3.0).max(length / MAX_RIM_SAMPLES);
    // On two grids, so that a cell's wall seldom keeps the sides of a seam apart.
    let cells_along = |&[from, to]: &[DVec3; 2]| {
        let steps = (from.distance(to) / spacing).ceil().max(1.0);
        (0..steps as usize).map(move |step| {
            let point = from.lerp(to, step as f64 / steps) / SEAM;
            [0, 1].map(|grid: u8| (grid, (point + 0.21 + 0.5 * f64::from(grid)).floor().as_ivec3()))
        })
    };
    let (mut seen, mut shared) = (Distinct::<(u8, IVec3)>::default(), Distinct::default());
    for rim in &rims {
        let earlier = seen.len();
        let cells = rim.iter().flat_map(cells_along).flatten();
        shared.extend(cells.filter(|&cell| seen.insert_full(cell).0 < earlier));
    }
    let is_seam = |rim: &Vec<[DVec3; 2]>| {
        let votes = rim.iter().flat_map(cells_along).map(|cells| cells.iter().any(|cell| shared.contains(cell)));
        votes.map(|is_shared| if is_shared { 1 } else { -1 }).sum::<i64>() > 0
    };
    rims.iter().map(is_seam).collect()
}
