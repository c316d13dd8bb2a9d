//! A body's state as its user sees it.

use super::descriptors::BodyDescriptors;
use super::records::{Solid, State};
use crate::gpu::Place;
use glam::{DQuat, DVec3, Vec3};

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
    pub(super) fn of(descriptors: &BodyDescriptors, index: usize, state: &State) -> Self {
        let (solid, center) = (&descriptors.solids[index], Place::point_in(state.cell, state.position));
        let (position, rotation) = state.pose();
        Self {
            id: descriptors.ids[index].clone(),
            position,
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

impl State {
    /// A body whose shape has its origin there. `spin` is in degrees a second.
    pub(super) fn at(solid: &Solid, origin: DVec3, rotation: DQuat, velocity: [f64; 3], spin: [f64; 3]) -> Self {
        let (cell, position) = Place::of_point(origin + rotation * solid.center_of_mass.as_dvec3());
        let moves = f64::from(u8::from(solid.is_fixed == 0));
        Self {
            position,
            cell,
            center_of_mass: solid.center_of_mass,
            rotation: rotation.as_quat(),
            last_rotation: rotation.as_quat(),
            velocity: (DVec3::from(velocity) * moves).as_vec3(),
            spin: (DVec3::from(spin.map(f64::to_radians)) * moves).as_vec3(),
            water_above: -1e6,
            water_normal: Vec3::Y,
            ..Self::default()
        }
    }

    /// The origin of the shape, and its attitude.
    pub(super) fn pose(&self) -> (DVec3, DQuat) {
        let rotation = self.rotation.as_dquat();
        (Place::point_in(self.cell, self.position) - rotation * self.center_of_mass.as_dvec3(), rotation)
    }
}
