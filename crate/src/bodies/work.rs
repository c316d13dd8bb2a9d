//! The most arithmetic operations that one body can take in each expensive stage of a step, roughly.

use crate::constants::{BODY_LANES, MAX_COLLIDER_PAIRS, MAX_NEIGHBOURS, MAX_SERIAL_EDGE_PAIRS, SNAGS};
use crate::shape::Collider;

/// For the visits that `broad_phase.wesl` allows: in the grids, and again if those are overfull.
const NEIGHBOUR_SEARCH: f64 = 120_000.0;
/// To compare the balls about two colliders.
const PAIR_TEST: f64 = 40.0;
/// For each pair of two colliders' edges: to try their faces, and to find the nearest edges if no face parts them.
const FACE_TEST: f64 = 3.0;
const EDGE_TEST: f64 = 60.0;
/// The pairs that can touch before a body's slots are full.
const MAX_TOUCHING: f64 = 64.0;
const TRIANGLE: f64 = 200.0;
/// The rest of a substep, which one lane does while any others wait.
const SOLVE: f64 = 5000.0;
/// Twelve rounds of finding the level in a hold, at 64 triangles each.
pub const FLOODING: f64 = 12.0 * 64.0 * TRIANGLE;

/// The greatest of each count among the bodies.
#[derive(Default)]
pub struct Work {
    colliders: usize,
    /// Of one collider, and of all that a body has.
    edges: usize,
    body_edges: usize,
}

impl Work {
    pub fn allow_for(&mut self, colliders: &[Collider]) {
        let edges = || colliders.iter().map(|collider| collider.edges.len());
        self.colliders = self.colliders.max(colliders.len());
        self.edges = edges().fold(self.edges, usize::max);
        self.body_edges = self.body_edges.max(edges().sum());
    }

    /// Whether any of so many bodies could have too much to compare for one thread.
    pub fn may_spread_contacts(&self, bodies: usize) -> bool {
        let neighbours = bodies.saturating_sub(1).min(MAX_NEIGHBOURS as usize);
        neighbours * self.body_edges.pow(2) > MAX_SERIAL_EDGE_PAIRS as usize
    }

    pub fn of_contacts(&self) -> f64 {
        let bound = NEIGHBOUR_SEARCH + f64::from(MAX_SERIAL_EDGE_PAIRS) * (PAIR_TEST + FACE_TEST + EDGE_TEST);
        self.of_spread_contacts().min(bound)
    }

    pub fn of_spread_contacts(&self) -> f64 {
        let pairs = f64::from(MAX_NEIGHBOURS) * self.colliders.pow(2) as f64;
        let tests = FACE_TEST * pairs.min(MAX_COLLIDER_PAIRS.into()) + EDGE_TEST * pairs.min(MAX_TOUCHING);
        NEIGHBOUR_SEARCH + PAIR_TEST * pairs + tests * self.edges.pow(2) as f64
    }

    /// Of one of a body's threads, in a body that is as large as any that `snags.wesl` samples more finely.
    pub fn of_snags(&self) -> f64 {
        let ground_samples = 48.0 * (48.0 + self.body_edges as f64) / f64::from(SNAGS);
        ground_samples * (TRIANGLE + PAIR_TEST * self.colliders as f64)
    }

    /// `cost` is as the schedule counts it.
    pub fn of_forces(&self, cost: usize) -> f64 {
        self.of_step(cost, 1)
    }

    pub fn of_spread_forces(&self, cost: usize) -> f64 {
        self.of_step(cost, BODY_LANES)
    }

    fn of_step(&self, cost: usize, lanes: u32) -> f64 {
        let substeps = f64::from(super::step::SUBSTEPS);
        substeps * TRIANGLE * cost as f64 + f64::from(lanes) * substeps * SOLVE
    }
}
