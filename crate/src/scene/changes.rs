//! What an edit or a track dirties, from the flags that are declared with each parameter.

use super::{Document, Scene, Terrain};
use crate::parameter::{Dirty, Reflect};
use std::sync::Arc;

impl Scene {
    /// What a change at these keys of a JSON Pointer may dirty.
    pub fn dirty_at(&self, keys: &[String]) -> Dirty {
        self.node().at(keys).1
    }

    /// Whether going from `before` to this scene dirties one of `flags`.
    pub fn dirties(&self, before: &Self, flags: Dirty) -> bool {
        // A file's heights are no parameter, and count as their terrain does.
        let heights = |scene: &Self| match &scene.terrain {
            Some(Terrain::Heightmap(heightmap)) => heightmap.heights.as_ref().map(Arc::as_ptr),
            _ => None,
        };
        (heights(self) != heights(before) && self.dirty_at(&["terrain".into()]).intersects(flags))
            || self.node().differs(&before.node(), flags)
    }
}

impl Document {
    /// As for its scene, but the data of its assets counts too.
    pub fn dirties(&self, before: &Self, flags: Dirty) -> bool {
        (self.scene().dirty_at(&["assets".into()]).intersects(flags) && self.files() != before.files())
            || self.scene().dirties(before.scene(), flags)
    }
}
