//! What a point of the picture shows, and what is selected in it.

use super::Engine;
use crate::gpu::Reading;
use crate::render::Thing;
use glam::{DVec2, DVec3, UVec2};

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    /// `water`, `terrain` or `object`.
    pub kind: &'static str,
    /// `None` for the terrain.
    pub id: Option<String>,
    pub position: DVec3,
}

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
            Selection::Water(id) => Thing::Water(self.waters.ids().iter().position(|known| known == id)?),
            Selection::Object(id) => Thing::Body(self.bodies.ids().iter().position(|known| known == id)?),
        };
        Some((selection, thing))
    }

    /// Whether a frame of this size has been drawn since anything last changed, so that `pick` may be asked.
    pub fn is_drawn(&self, size: UVec2) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| *drawn == (self.camera.clone(), self.timeline.drawn_time(), size))
    }

    /// `point` runs from 0 to 1 across and down the last frame.
    pub fn pick(&self, point: DVec2) -> Reading<Option<Picked>> {
        let picked = self.renderer.pick(&self.waters, point);
        let waters = self.waters.ids();
        let body_id = self.bodies.id_lookup();
        Box::pin(async move {
            Ok(picked.await?.map(|(thing, position)| match thing {
                Thing::Water(index) => Picked { kind: "water", id: waters.get(index).cloned(), position },
                Thing::Ground => Picked { kind: "terrain", id: None, position },
                Thing::Body(index) => Picked { kind: "object", id: body_id(index), position },
            }))
        })
    }
}
