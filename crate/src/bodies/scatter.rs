//! Where each of an object's bodies starts.

use crate::scene::Object;
use crate::sea::random::uniform;
use crate::shape::attitude;
use glam::{DQuat, DVec2, DVec3, IVec2};
use std::collections::HashMap;
use std::f64::consts::TAU;

/// A copy that finds no free place in this many tries overlaps another, and contacts push the two apart.
const TRIES: u64 = 24;

/// The origin and attitude of each body. Scattered copies keep `spacing` apart.
pub fn placements(object: &Object, seed: u32, spacing: f64) -> Vec<(DVec3, DQuat)> {
    let (origin, rotation) = (DVec3::from(object.position), attitude(object.rotation));
    let Some(scatter) = &object.scatter else { return vec![(origin, rotation)] };
    let (low, high) = (DVec2::from_slice(&scatter.area), DVec2::from_slice(&scatter.area[2..]));
    // Keyed to the id, so that adding another object does not move these.
    let key = object.id.bytes().fold(u64::from(seed), |key, byte| key.wrapping_mul(257) ^ u64::from(byte));
    // Squares so small that each holds one copy.
    let square_of = |point: DVec2| ((point - low) / (0.7 * spacing)).floor().as_ivec2();
    let mut taken: HashMap<IVec2, DVec2> = HashMap::new();
    let place = |copy: u64| {
        let random = |draw: u64| uniform(&[key, copy, draw]);
        let tried = |attempt: u64| low + (high - low) * DVec2::new(random(2 * attempt + 1), random(2 * attempt + 2));
        let is_free = |point: &DVec2| {
            let near = (0..25).map(|at| square_of(*point).saturating_add(IVec2::new(at % 5 - 2, at / 5 - 2)));
            near.filter_map(|square| taken.get(&square)).all(|other| other.distance(*point) >= spacing)
        };
        let point = (0..TRIES).map(tried).find(is_free).unwrap_or(tried(0));
        taken.entry(square_of(point)).or_insert(point);
        (DVec3::new(point.x, origin.y, point.y), DQuat::from_rotation_y(TAU * random(0)) * rotation)
    };
    (0..u64::from(scatter.count)).map(place).collect()
}
