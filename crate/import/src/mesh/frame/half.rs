//! Finds the centre plane of a half hull, which is how naval architects draw and compute.

use glam::Vec3;

use super::Axis;
use super::body::is_pointed;
use super::voxels::{SIDE, Voxels, across};

/// In lengths of the mesh: how near to zero a plane is at zero, and a corner to the plane is on it.
const AT_ZERO: f32 = 2e-3;
const ON_PLANE: f32 = 2e-4;
/// Lengths over a half's breadth, and over a ship's depth.
const LEAST_SLENDERNESS: f32 = 3.0;
const SHIP_SLENDERNESS: f32 = 6.0;
/// Of the surface, the share with a twin in a mirror that makes a mesh whole already.
const WHOLE: f32 = 0.93;
/// Of a side of the bounds, the share that a hull's profile fills at least.
const LEAST_PROFILE: f32 = 0.35;

pub struct CentrePlane {
    pub axis: usize,
    pub at: f32,
    pub tolerance: f32,
    /// Whether the mesh is a half hull, by all the signs.
    pub is_evident: bool,
}

/// How the surface meets one side of its bounds.
struct Cut {
    /// The share of that side within the outline.
    share: f32,
    is_open: bool,
}

impl Cut {
    fn of(voxels: &Voxels, along: usize, axis: usize, is_high: bool) -> Self {
        let layer = if is_high { SIDE - 1 } else { 0 };
        let within = voxels.spanned(along).areas(axis)[layer];
        Self { share: within / SIDE.pow(2) as f32, is_open: voxels.areas(axis)[layer] < 0.5 * within }
    }
}

impl CentrePlane {
    /// Of the sides of the bounds that could be one. `up` is the up axis if it is known.
    pub fn likeliest(voxels: &Voxels, bounds: [Vec3; 2], up: Option<Axis>, usual_up: Axis, is_named: bool) -> Self {
        let extent = bounds[1] - bounds[0];
        let known = up.map(Axis::index);
        let level = (0..3).filter(|&axis| Some(axis) != known);
        let along = level.max_by(|&a, &b| extent[a].total_cmp(&extent[b])).unwrap_or(0);
        let near = (0..3).fold(voxels.clone(), |near, axis| near.or(&voxels.map(axis, |row| row << 1 | row >> 1)));
        let twins = |axis: usize| near.and(&voxels.mirrored(axis, [0, SIDE - 1])).count();
        let is_whole = across(along).into_iter().any(|axis| twins(axis) > WHOLE * voxels.count());
        let rate = |(axis, is_high): (usize, bool)| {
            let (cut, at) = (Cut::of(voxels, along, axis, is_high), bounds[usize::from(is_high)][axis]);
            let is_at_zero = at.abs() < AT_ZERO * extent[along];
            let vertical = 3 - along - axis;
            let deck = Cut::of(voxels, along, vertical, true);
            let has_no_deck = cut.is_open && deck.is_open && deck.share > LEAST_PROFILE;
            // Much stands on zero with no bottom, and is no half of anything.
            let is_ships_side = has_no_deck || cut.is_open && extent[along] >= SHIP_SLENDERNESS * extent[vertical];
            let is_placed = is_named || is_at_zero && (known.is_some() || axis != usual_up.index() || is_ships_side);
            let is_evident = (is_placed && !is_whole && cut.share > LEAST_PROFILE)
                && extent[along] >= LEAST_SLENDERNESS * extent[axis]
                && (has_no_deck || is_pointed(&voxels.widths(along, vertical)));
            let votes = [is_evident, is_at_zero, cut.is_open, axis != usual_up.index()];
            let merit = votes.into_iter().fold(0.0, |merit, vote| 2.0 * merit + f32::from(vote)) + cut.share;
            (merit, Self { axis, at, tolerance: ON_PLANE * extent[along], is_evident })
        };
        let axes = across(along).map(|axis| if Some(axis) == known { 3 - along - axis } else { axis });
        let mut rated = [(axes[0], false), (axes[0], true), (axes[1], false), (axes[1], true)].map(rate);
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [(_, best), ..] = rated;
        best
    }
}
