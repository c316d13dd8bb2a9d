//! The bodies as a scene's snapshot has them.

use super::descriptors::BodyDescriptors;
use super::records::{Pool, State};
use super::{Bodies, Helm};
use crate::constants::IS_WHOLE;
use crate::gpu::{Reading, Recorder};
use crate::scene::{BodyState, HelmState, MAX_DISTANCE, MAX_STATE_RATE};
use crate::shape::attitude;
use glam::DVec3;
use std::collections::HashMap;

/// Rounded well below what shows, which keeps a link short.
fn describe(descriptors: &BodyDescriptors, index: usize, state: &State, pools: &[Pool]) -> BodyState {
    let (solid, (position, rotation)) = (&descriptors.solids[index], state.pose());
    let round =
        |value: f64, per_unit: f64| if value.is_finite() { (value * per_unit).round() / per_unit + 0.0 } else { 0.0 };
    let per_metre = if solid.radius < 0.1 { 1e6 } else { 1e4 };
    let vector =
        |vector: DVec3, per_unit, most: f64| vector.to_array().map(|it| round(it.clamp(-most, most), per_unit));
    let pools = &pools[solid.first_pool as usize..][..solid.hold_count as usize];
    let holds = pools.iter().map(|pool| pool.volume).filter(|_| pools.iter().any(|pool| pool.volume > 0.0));
    BodyState {
        id: descriptors.ids[index].clone(),
        position: vector(position, per_metre, MAX_DISTANCE),
        rotation: rotation.to_array().map(|part| round(part, 1e5)),
        velocity: vector(state.velocity.as_dvec3(), per_metre / 10.0, MAX_STATE_RATE),
        angular_velocity: vector(state.spin.as_dvec3().map(f64::to_degrees), 100.0, MAX_STATE_RATE),
        flooded: holds.map(|volume| round(f64::from(volume.max(0.0)), per_metre * per_metre)).collect(),
        mark: state.mark,
        agitation: round(f64::from(state.agitation), 100.0),
    }
}

impl BodyDescriptors {
    /// Starts the bodies in these states.
    pub(super) fn resume(&mut self, states: &[BodyState]) {
        let by_id: HashMap<&str, &BodyState> = states.iter().map(|state| (&*state.id, state)).collect();
        for index in 0..self.ids.len() {
            let Some(body) = by_id.get(&*self.ids[index]) else { continue };
            let (solid, position, rotation) = (&self.solids[index], body.position.into(), attitude(body.rotation));
            let pools = &mut self.first_pools[solid.first_pool as usize..][..solid.hold_count as usize];
            pools.iter_mut().zip(&body.flooded).for_each(|(pool, &volume)| pool.volume = volume as f32);
            self.first_states[index] = State {
                // Or its holds would be as flooded as its pose implies.
                has_stepped: 1,
                flooded_volume: pools.iter().map(|pool| pool.volume).sum(),
                mark: body.mark,
                agitation: body.agitation as f32,
                ..self.state_at(index, position, rotation, body.velocity, body.angular_velocity)
            };
            self.place_fixed(index, position, rotation);
        }
    }
}

impl Bodies {
    /// Of those that have left their starts.
    pub fn states(&self) -> Reading<Vec<BodyState>> {
        if !IS_WHOLE {
            return Box::pin(async { Ok(Vec::new()) });
        }
        let descriptors = self.buffers.descriptors.clone();
        let (states, pools) = self.gpu.submit_reads(|recorder| self.read_states(recorder));
        Box::pin(async move {
            let (states, pools) = (states.await?, pools.await?);
            // An edit may have kept a body where it was, though its start has moved.
            let has_left = |&(index, state): &(usize, &State)| {
                state.has_stepped != 0 || state.pose().0.distance(descriptors.first_states[index].pose().0) > 1e-3
            };
            Ok(states
                .iter()
                .enumerate()
                .filter(has_left)
                .map(|(index, state)| describe(&descriptors, index, state, &pools))
                .collect())
        })
    }

    /// Every body's, with the water in their holds.
    pub(super) fn read_states(&self, recorder: &mut Recorder) -> (Reading<Vec<State>>, Reading<Vec<Pool>>) {
        let buffers = &self.buffers;
        let pools: Reading<_> = match buffers.descriptors.first_pools.len() {
            0 => Box::pin(async { Ok(Vec::new()) }),
            count => buffers.staging.read_in(recorder, &buffers.pools, 0, count),
        };
        (buffers.staging.read_in(recorder, &buffers.states, 0, buffers.descriptors.ids.len()), pools)
    }

    pub fn helm(&self) -> Option<HelmState> {
        self.helm.map(|(index, Helm { throttle, rudder, sheet })| HelmState {
            id: self.ids()[index].clone(),
            throttle,
            rudder,
            sheet,
        })
    }
}
