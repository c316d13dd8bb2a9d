//! The most arithmetic operations that one body can take in each expensive stage of a step, roughly.

use crate::shape::Collider;

/// The greatest of each count among the bodies.
#[derive(Default)]
pub struct Work {
    colliders: usize,
    edges: usize,
    entries: usize,
}

impl Work {
    /// `entries` are the shape's in the list of geometry.
    pub fn allow_for(&mut self, colliders: &[Collider], entries: usize) {
        self.colliders = self.colliders.max(colliders.len());
        self.edges = colliders.iter().fold(self.edges, |most, collider| most.max(collider.edges.len()));
        self.entries = self.entries.max(entries);
    }

    /// By the bounds of `collide.wesl`: 2,048 visits, 16 neighbours, 2,048 pairs of colliders, and 64 that touch.
    pub fn of_contacts(&self) -> f64 {
        let (near, edge_pairs) = (16.0 * self.colliders.pow(2) as f64, self.edges.pow(2) as f64);
        60_000.0 + 40.0 * near + (3.0 * near.min(2048.0) + 60.0 * near.min(64.0)) * edge_pairs
    }

    pub fn of_forces(&self) -> f64 {
        f64::from(super::SUBSTEPS) * (5000.0 + 50.0 * self.entries as f64)
    }
}
