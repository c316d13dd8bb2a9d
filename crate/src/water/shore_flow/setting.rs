//! What the shore's flow takes from the scene as it is written, before any key has changed it.

use crate::scene::{Curve, Scene};

type Outline = (Vec<[f64; 2]>, Vec<Vec<[f64; 2]>>);

#[derive(Default)]
pub struct Setting {
    pub gravity: f64,
    /// For each body, its level and the keys of that.
    levels: Vec<(f64, Option<Curve>)>,
    outlines: Vec<Outline>,
    pub outlines_revision: u64,
    /// Counts the scenes that it has taken on.
    pub revision: u64,
}

impl Setting {
    pub fn update(&mut self, scene: &Scene) {
        self.levels =
            scene.water.iter().enumerate().map(|(body, water)| (water.level, scene.level_keys(body))).collect();
        let outlines: Vec<_> = scene.water.iter().map(|water| (water.outline.clone(), water.holes.clone())).collect();
        self.outlines_revision += u64::from(outlines != self.outlines);
        (self.gravity, self.outlines, self.revision) = (scene.gravity, outlines, self.revision + 1);
    }

    pub fn level_at(&self, body: usize, time: f64) -> f64 {
        self.levels.get(body).map_or(0.0, |(level, keys)| keys.as_ref().map_or(*level, |keys| keys.value_at(time)))
    }

    /// The keys of a body's level, if they move it.
    pub fn tide_of(&self, body: usize) -> Option<&Curve> {
        self.levels.get(body)?.1.as_ref().filter(|keys| keys.range()[0] < keys.range()[1])
    }
}
