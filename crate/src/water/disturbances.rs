//! The scene's disturbances, and those that have been added since it started.

use crate::scene::{Disturbance, MAX_DISTURBANCES};

#[derive(Clone, Default)]
pub struct Disturbances {
    pub of_scene: Vec<Disturbance>,
    /// The latest, in order of time.
    added: Vec<Disturbance>,
    /// Counts those ever added, so that a solver can tell which it has yet to take in.
    pub added_count: u64,
}

impl Disturbances {
    pub fn add(&mut self, disturbance: Disturbance) {
        if self.added.len() == MAX_DISTURBANCES {
            self.added.remove(0);
        }
        self.added.push(disturbance);
        self.added_count += 1;
    }

    pub fn forget_added(&mut self) {
        self.added.clear();
    }

    pub fn added(&self) -> &[Disturbance] {
        &self.added
    }

    pub fn iter(&self) -> impl Iterator<Item = &Disturbance> {
        self.of_scene.iter().chain(&self.added)
    }

    /// Those that came after `added_count` was `count`.
    pub fn added_since(&self, count: u64) -> &[Disturbance] {
        &self.added[self.added.len().saturating_sub((self.added_count - count) as usize)..]
    }
}
