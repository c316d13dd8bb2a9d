//! Work that a scene needs and that takes too long for one call. Until it is done, rivers keep their splines.

use super::Engine;
use crate::water::flow::Progress;

impl Engine {
    pub(super) fn plan_bakes(&mut self, is_new_scene: bool) {
        let makers = self.world.bodies.makers(&self.world.water);
        self.world.water.allow_for_makers(makers, is_new_scene);
        self.world.water.meet_solids(
            &self.world.terrain,
            self.document.scene(),
            self.world.bodies.fixed_solids(),
            is_new_scene,
        );
    }

    /// Goes up with each load or edit that leaves something to bake.
    pub fn bakes_asked(&self) -> u32 {
        self.world.water.flows.asked + self.world.terrain.groundings_asked
    }

    /// Makes at most one small submission; `None` if nothing is left. In a browser, wait for the GPU between calls.
    pub fn bake(&mut self) -> Option<Progress> {
        if self.world.terrain.ground_rivers(&self.gpu) {
            self.world.water.take_courses(&self.world.terrain);
            self.plan_bakes(false);
            self.forget_old_water();
        }
        if self.world.terrain.is_grounding_rivers() {
            return Some(Progress { id: String::new(), done: 0.0 });
        }
        let progress = self.world.water.bake_flows(&self.world.terrain, self.timeline.now())?;
        if progress.done == 1.0 {
            self.forget_old_water();
        }
        Some(progress)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn finish_bakes(&mut self) {
        while self.bake().is_some() || self.prepare_hulls() {}
    }

    pub fn cancel_bakes(&mut self) {
        if self.world.water.flows.is_baking() {
            self.world.water.cancel_flows();
            self.forget_old_water();
        }
    }

    /// So that a picture does not depend on what was drawn during the bake.
    fn forget_old_water(&mut self) {
        self.world.water.fields.reset();
        self.drawn = None;
    }
}
