//! A body's state as its user sees it.

use super::descriptors::BodyDescriptors;
use super::records::State;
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
    /// All that the water does to its shape, buoyancy included.
    pub water_force: DVec3,
    /// At its own end of each mooring line.
    pub tension: Vec<f64>,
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
            flooded_volume: f64::from(state.flooded_volume),
            water_force: (state.buoyant_force + state.fluid_force).as_dvec3(),
            tension: state.tensions[..solid.lines.y as usize].iter().copied().map(f64::from).collect(),
        }
    }
}

impl BodyDescriptors {
    /// A body whose shape has its origin there. `spin` is in degrees a second.
    pub(super) fn state_at(
        &self,
        body: usize,
        origin: DVec3,
        rotation: DQuat,
        velocity: [f64; 3],
        spin: [f64; 3],
    ) -> State {
        let solid = &self.solids[body];
        let (cell, position) = Place::of_point(origin + rotation * solid.center_of_mass.as_dvec3());
        let moves = f64::from(solid.is_fixed == 0);
        let [velocity, spin] = [velocity, spin.map(f64::to_radians)].map(|rate| DVec3::from(rate) * moves);
        let wind = self.wind.map_or(velocity, |wind| DVec3::new(wind.x, 0.0, wind.y));
        State {
            position,
            cell,
            center_of_mass: solid.center_of_mass,
            rotation: rotation.as_quat(),
            last_rotation: rotation.as_quat(),
            velocity: velocity.as_vec3(),
            last_velocity: velocity.as_vec3(),
            spin: spin.as_vec3(),
            last_spin: spin.as_vec3(),
            water_above: -1e6,
            water_normal: Vec3::Y,
            sheet: -1.0,
            air: (rotation.inverse() * (wind - velocity)).as_vec3(),
            ..State::default()
        }
    }
}

impl State {
    /// The origin of the shape, and its attitude.
    pub(super) fn pose(&self) -> (DVec3, DQuat) {
        let rotation = self.rotation.as_dquat();
        (Place::point_in(self.cell, self.position) - rotation * self.center_of_mass.as_dvec3(), rotation)
    }
}
