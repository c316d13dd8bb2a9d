//! What a point of the picture shows, and what is selected in it.

use super::Engine;
use crate::gpu::Reading;
use crate::render::{Picked, Thing, View};
use glam::{DVec2, DVec3, UVec2};

/// By id.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Water(String),
    Object(String),
}

impl Engine {
    /// Highlights a thing until it is removed or a scene is loaded. With no such thing, returns false and changes nothing.
    pub fn select(&mut self, selection: Option<Selection>) -> bool {
        let found = selection.map(|selection| self.find(selection));
        let is_known = found != Some(None);
        if is_known {
            self.selected = found.flatten();
        }
        is_known
    }

    pub fn selected(&self) -> Option<&Selection> {
        self.selected.as_ref().map(|(selection, _)| selection)
    }

    pub(super) fn find(&self, selection: Selection) -> Option<(Selection, Thing)> {
        let thing = match &selection {
            Selection::Water(id) => Thing::Water(self.world.water.ids().iter().position(|known| known == id)?),
            Selection::Object(id) => Thing::Body(self.world.bodies.ids().iter().position(|known| known == id)?),
        };
        Some((selection, thing))
    }

    /// Undoes `pick`. `None` behind the camera.
    pub fn project(&mut self, point: DVec3, size: UVec2) -> Option<DVec2> {
        self.animate_picture();
        let context = self.frame_context(size).1;
        View::of(&context).project(&context, point)
    }

    /// `point` runs from 0 to 1 across and down a frame of this size.
    pub fn pick(&mut self, point: DVec2, size: UVec2) -> Reading<Option<Picked>> {
        if !self.is_drawn(size) {
            self.draw(size, None);
        }
        // A question since the frame may have been about another time.
        self.world.water.upload(&self.world.terrain, &mut self.gpu.record(0), self.timeline.drawn_time());
        let (renderer, context) = self.frame_context(size);
        renderer.pick(&context, point)
    }
}
