//! The outer skin of closed shells, which is what displaces water: where they overlap they count once, and air that
//! they seal in between them counts too.

use glam::DMat4;

use super::rays;
use super::wrap::Grid;
use crate::mesh::surface::Surface;

/// Shares of the volume that are not worth a new surface.
const SLIGHT_OVERLAP: f64 = 0.004;
const SLIGHT_AIR: f64 = 0.02;

pub struct Outer {
    /// Second moments of the space in any shell, and of the air between them.
    pub union: DMat4,
    pub air: Option<DMat4>,
    /// The volume that a sum of the shells would count more than once.
    pub overlap: Option<f64>,
    /// `None` if the shells will serve as they are.
    pub skin: Option<Surface>,
}

impl Outer {
    /// One shell alone can pass through itself, but seals no air in.
    pub fn of(shells: &Surface, are_several: bool) -> Self {
        let is_simple =
            !are_several && rays::spans(shells, rays::COARSE).iter().all(|span| matches!(span.winding, 0 | 1));
        let spans = if is_simple { Vec::new() } else { rays::spans(shells, rays::FINE) };
        let union = rays::union(shells, &spans);
        let volume = union.w_axis.w;
        let overlap = Some(shells.volume() - volume).filter(|overlap| overlap.abs() > SLIGHT_OVERLAP * volume);
        if overlap.is_none() && !are_several {
            return Self { union, air: None, overlap, skin: None };
        }
        let grid = Grid::flooded(shells);
        let gaps = || spans.iter().filter(|span| span.winding == 0);
        let enclosed = gaps().filter(|span| grid.passes_enclosed(span.ends));
        let has_air = enclosed.map(|span| span.second_moments().w_axis.w).sum::<f64>() > SLIGHT_AIR * volume;
        let air =
            has_air.then(|| gaps().filter(|span| grid.is_sealed(span.ends)).map(rays::Span::second_moments).sum());
        Self { union, air, overlap, skin: (has_air || overlap.is_some()).then(|| grid.into_skin(0.0)) }
    }

    /// Of all that is within the skin.
    pub fn second_moments(&self) -> DMat4 {
        self.union + self.air.unwrap_or(DMat4::ZERO)
    }
}
