//! A body's state as its user sees it.

use super::records::State;
use super::roster::Roster;
use crate::gpu::Place;
use glam::{DQuat, DVec3};

/// A body as it is now, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub id: String,
    /// The origin of the shape's frame.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Of the centre of mass.
    pub velocity: DVec3,
    /// Degrees per second.
    pub angular_velocity: DVec3,
    pub mass: f64,
    /// The dry part of its holds counts too.
    pub submerged_volume: f64,
    /// `None` for a dry body.
    pub center_of_buoyancy: Option<DVec3>,
    /// The water in its holds.
    pub flooded_volume: f64,
}

impl Report {
    pub(super) fn of(roster: &Roster, index: usize, state: &State) -> Self {
        let (solid, center) = (&roster.solids[index], Place::point_in(state.cell, state.position));
        let rotation = state.rotation.as_dquat();
        Self {
            id: roster.ids[index].clone(),
            position: center - rotation * solid.center_of_mass.as_dvec3(),
            rotation,
            velocity: state.velocity.as_dvec3(),
            angular_velocity: state.spin.as_dvec3().map(f64::to_degrees),
            mass: f64::from(solid.mass),
            submerged_volume: f64::from(state.submerged_volume),
            center_of_buoyancy: (state.submerged_volume > 0.0).then(|| center + state.center_of_buoyancy.as_dvec3()),
            flooded_volume: f64::from(state.flooded.element_sum()),
        }
    }
}
