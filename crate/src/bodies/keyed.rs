//! Gives the bodies that keys move their velocities, so that they carry and push what they touch.

use super::Bodies;
use super::records::State;
use crate::constants::STEP;
use glam::{DQuat, DVec3};

/// How keys move one of the scene's objects over the next step.
#[derive(Clone, Copy, PartialEq)]
pub struct KeyedMotion {
    pub object: usize,
    /// Of its origin.
    pub velocity: DVec3,
    pub spin: DVec3,
}

impl Bodies {
    /// They are where the scene starts them, which is where the keys have them now.
    pub fn set_moving(&self, motions: &[KeyedMotion]) {
        let descriptors = &self.buffers.descriptors;
        for &KeyedMotion { object, velocity, spin } in motions {
            let bodies = descriptors.members[object].bodies.clone();
            let moving = |start: &State| {
                let rotation = start.rotation.as_dquat();
                let velocity = (velocity + spin.cross(rotation * start.center_of_mass.as_dvec3())).as_vec3();
                let last_rotation = (DQuat::from_scaled_axis(spin * -STEP) * rotation).as_quat();
                State { velocity, spin: spin.as_vec3(), last_move: velocity * STEP as f32, last_rotation, ..*start }
            };
            let states: Vec<State> = descriptors.first_states[bodies.clone()].iter().map(moving).collect();
            self.buffers.states.write_at(bodies.start * size_of::<State>(), &states);
        }
    }
}
