//! How fine a wave patch is, and what follows from that.

use crate::constants::{MAX_PATCH_SUBSTEPS, PATCH_COURANT, PATCH_LIFE, STEP};
use crate::scene::DropDisturbance;

/// Cells in a drop's radius and in a body's beam; and the most in the radius of a long body.
const DROP_CELLS: f64 = 5.0;
const BEAM_CELLS: f64 = 5.0;
const RADIUS_CELLS: f64 = 28.0;

/// The finest cell that so many substeps can carry. With the most it is 2 cm on Earth, where surface tension takes over.
fn finest(substeps: u32, gravity: f64) -> f64 {
    1.001 * gravity * (STEP / (f64::from(substeps) * f64::from(PATCH_COURANT))).powi(2)
}

pub fn drop_cell(drop: &DropDisturbance, gravity: f64) -> f64 {
    (drop.radius / DROP_CELLS).max(finest(MAX_PATCH_SUBSTEPS, gravity))
}

/// Substeps come in odd numbers, so a cell is made a little coarser if that saves two.
pub fn body_cell(beam: f64, radius: f64, gravity: f64) -> f64 {
    let cell = (beam / BEAM_CELLS).max(radius / RADIUS_CELLS);
    let saving = [1, 3].map(|substeps| finest(substeps, gravity)).into_iter().find(|&finest| finest < 1.5 * cell);
    cell.max(saving.unwrap_or(finest(MAX_PATCH_SUBSTEPS, gravity)))
}

/// The longest substep, in seconds.
pub fn stable_seconds(cell: f64, gravity: f64) -> f64 {
    f64::from(PATCH_COURANT) * (cell / gravity).sqrt()
}

/// How long waves outlast what made them, in seconds.
pub fn life(cell: f64, gravity: f64) -> f64 {
    f64::from(PATCH_LIFE) * (cell / gravity).sqrt()
}
