//! Where a steady flow breaks white, and how far it carries that foam.

use super::basin::Basin;
use super::field::{Water, gradient};
use super::grid::SIDES;
use crate::sorting::sort_by;
use glam::Vec2;

/// In which foam falls to 1/e.
const FOAM_SECONDS: f32 = 2.2;
const SWEEPS: usize = 3;

pub fn ramp(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn made_at(basin: &Basin, waters: &[Option<Water>], index: usize, gravity: f32) -> f32 {
    let (grid, Some(water)) = (&basin.site.grid, waters[index]) else { return 0.0 };
    let (speed, heading) = (water.velocity.length(), water.velocity.normalize_or_zero());
    // A thin sheet on a bank may be supercritical, but has too little in it to break.
    let froude = speed / (gravity * water.depth.max(0.15)).sqrt();
    let rapids = 0.45 * ramp(0.8, 2.0, froude);
    // In a jump, and before a rock, fast water climbs.
    let climb = gradient(grid, waters, index, |water| water.level).dot(heading);
    let jump = ramp(0.02, 0.16, climb) * ramp(0.3, 0.8, froude);
    // Eddy lines draw air down where the current tears past still water.
    let shear = gradient(grid, waters, index, |water| water.velocity.dot(heading)).perp_dot(heading).abs();
    let eddy_line = 0.4 * ramp(0.3, 1.0, shear * (water.depth / gravity).sqrt());
    rapids.max(jump).max(eddy_line) * ramp(0.5, 1.8, speed)
}

/// Solves the steady transport of foam by upwind sweeps down the river.
pub fn add_foam(basin: &Basin, waters: &mut [Option<Water>], gravity: f32) {
    let (grid, spots) = (&basin.site.grid, &basin.site.spots);
    let wet = basin.indices.iter().filter(|index| waters[**index].is_some());
    let mut order: Vec<(usize, f32)> = wet.map(|&index| (index, made_at(basin, waters, index, gravity))).collect();
    sort_by(&mut order, |a, b| spots[a.0].along.total_cmp(&spots[b.0].along));
    for &(index, made) in order.iter().cycle().take(SWEEPS * order.len()) {
        let velocity = waters[index].map_or(Vec2::ZERO, |water| water.velocity);
        let (mut brought, mut rate) = (0.0, 1.0 / FOAM_SECONDS);
        for way in SIDES {
            let inflow = (-way.as_vec2().dot(velocity / grid.cell.as_vec2())).max(0.0);
            brought += inflow * waters[grid.beside(index, way)].map_or(0.0, |water| water.foam);
            rate += inflow;
        }
        if let Some(water) = &mut waters[index] {
            water.foam = made.max(brought / rate);
        }
    }
}
