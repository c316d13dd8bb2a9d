//! All the state that a scene has on the GPU, which steps move on and frames only read.

use crate::bodies::Bodies;
use crate::constants::STEP;
use crate::effects::Spray;
use crate::gpu::{Gpu, Recorder};
use crate::scene::{Document, Scene, Snapshot};
use crate::terrain::Land;
use crate::water::fields::Viewer;
use crate::water::{Reader, Waters};

pub struct World {
    gpu: Gpu,
    pub terrain: Land,
    pub water: Waters,
    pub bodies: Bodies,
    pub spray: Spray,
}

impl World {
    pub fn new(gpu: &Gpu, document: &Document, snapshot: Option<&Snapshot>) -> Self {
        let terrain = Land::new(gpu, document.scene());
        let (water, bodies) = (Waters::new(gpu, &terrain, document.scene()), Bodies::new(gpu, document, snapshot));
        Self { gpu: gpu.clone(), terrain, water, bodies, spray: Spray::new(gpu) }
    }

    /// Takes on the land of `scene`, and heads for its water; `Waters::advance` takes the waves there.
    pub fn aim_at(&mut self, before: &Scene, scene: &Scene) {
        self.terrain.update(&self.gpu, before, scene);
        self.water.aim_at(&self.terrain, before, scene);
    }

    pub fn features(&self) -> u32 {
        self.water.features(&self.terrain) | self.bodies.features()
    }

    /// Readies the surface function for `time`, with the stepped water that it adds.
    pub fn prepare_surface(&mut self, recorder: &mut Recorder, time: f64) {
        self.water.update_shore_flow(&mut self.terrain, recorder, time);
        self.water.update_fields(&self.terrain, recorder, time, None, &mut |_, _, _| {});
        self.water.catch_up_patches(&self.terrain, recorder, time);
        self.water.upload(&self.terrain, recorder, time);
    }

    /// One step of the bodies and their waves, from `time` on. Returns whether their touches must be taken before the next.
    pub fn step_bodies(&mut self, recorder: &mut Recorder, time: f64, least_speed: f64) -> bool {
        self.prepare_surface(recorder, time);
        let Self { terrain, water, bodies, .. } = self;
        bodies.provide_sectors(terrain, water, recorder);
        let surface = water.surface_for(Reader::Bodies, terrain, recorder, time);
        let has_many_touches = bodies.step(recorder, surface, least_speed);
        if water.has_makers() {
            water.step_patches(Reader::Bodies, terrain, recorder, time, STEP);
        }
        has_many_touches
    }

    /// Brings what only the picture has to `time`, which may lie between two steps.
    pub fn prepare_picture(&mut self, recorder: &mut Recorder, time: f64, viewer: Viewer) {
        let Self { terrain, water, spray, bodies, .. } = self;
        water.wind = bodies.wind();
        water.update_fields(terrain, recorder, time, Some(viewer), &mut |recorder, water, tick| {
            spray.launch(recorder, terrain, water, tick)
        });
        water.upload(terrain, recorder, time);
    }
}
