//! The scene as the engine takes it: with every default and id, and with what a water body leaves unset worked out.

use super::{Scene, Water};
use crate::parameter::{Node, Reflect, pointer};

impl Scene {
    /// Hands `read` what lies at a JSON Pointer.
    pub fn resolve<T>(&self, pointer: &str, read: impl FnOnce(Node) -> T) -> T {
        let keys = pointer::keys(pointer);
        let needs_water = keys.first().is_none_or(|key| key == "water");
        let waters: Vec<Water> = self.water.iter().filter(|_| needs_water).map(Water::resolved).collect();
        let mut root = self.node();
        if let Node::Object(members) = &mut root
            && let Some(member) = members.iter_mut().find(|member| member.key() == "water")
        {
            member.value = &waters;
        }
        read(root.at(&keys).0)
    }
}

impl Water {
    fn resolved(&self) -> Self {
        let mut water = self.clone();
        (water.density, water.depth) = (Some(self.density()), Some(self.depth()));
        water.surf.enabled = Some(self.has_surf());
        water.look.water = Some(self.named_water());
        (water.look.absorption, water.look.scattering) = (Some(self.absorption()), Some(self.scattering()));
        if let Some(flow) = &mut water.flow {
            let [low, high] = flow.area(&self.path);
            (flow.area, flow.discharge) = (Some([low.x, low.y, high.x, high.y]), Some(flow.discharge(&self.path)));
        }
        water
    }
}
