//! The connected parts of a surface, and what state each is in.

use crate::mesh::surface::{Fans, Groups, Surface, unmatched};

pub enum Part {
    /// It encloses a volume, though it may face inward.
    Closed(Surface),
    /// It has a border, and elsewhere its triangles meet in pairs that agree on the outside.
    Open(Surface),
    Tangled(Surface),
}

/// A sheet with a face on each side is closed too, but does not.
pub fn encloses_volume(closed: &Surface) -> bool {
    closed.volume().abs() > 1e-7 * closed.area().powf(1.5)
}

/// Triangles that share an edge belong to one part.
pub fn split(surface: &Surface, mut take: impl FnMut(Part)) {
    const BORDER: u8 = 1;
    const CLASH: u8 = 2;
    let mut groups = Groups::new(surface.triangles.len());
    let mut faults = vec![0; surface.triangles.len()];
    surface.for_each_edge(|sides| {
        sides[1..].iter().for_each(|side| groups.join(sides[0].triangle, side.triangle));
        if unmatched(sides).next().is_some() {
            faults[sides[0].triangle as usize] |= if sides.len() == 1 { BORDER } else { CLASH };
        }
    });
    let (part_of, count) = groups.numbered();
    let members = Fans::new(count, part_of.iter().copied());
    // For each point, the last part that used it and its index there.
    let mut renumbered = vec![(u32::MAX, 0); surface.points.len()];
    for index in 0..count as u32 {
        let (mut part, mut fault) = (Surface::default(), 0);
        for &triangle in members.around(index) {
            fault |= faults[triangle as usize];
            part.triangles.push(surface.triangles[triangle as usize].map(|point| {
                let entry = &mut renumbered[point as usize];
                if entry.0 != index {
                    *entry = (index, part.points.len() as u32);
                    part.points.push(surface.points[point as usize]);
                }
                entry.1
            }));
        }
        take(match fault {
            0 if encloses_volume(&part) => Part::Closed(part),
            BORDER => Part::Open(part),
            _ => Part::Tangled(part),
        });
    }
}
