//! Spray, which is launched at the ticks of the foam. It is picture only, follows the camera, and never moves a body.

use crate::constants::{FOAM_FIELD, HAS_PATCHES, PARTICLES_A_TICK, SPRAY_TICKS};
use crate::gpu::shaders::{effects::spray_birth, water::fields::tick};
use crate::gpu::*;
use crate::terrain::Land;
use crate::water::Reader;
use crate::water::{Waters, fields::Tick};
use glam::{IVec2, Vec2, Vec3};

const PARTICLES: u32 = SPRAY_TICKS * PARTICLES_A_TICK;

records! {
    in "effects/spray_birth";
    Particle {
        position: Vec3,
        size: f32,
        velocity: Vec3,
        tick: u32,
        wind: Vec2,
        cell: IVec2,
        opacity: f32,
        delay: f32,
        trailed_by: Vec2,
    }
}

pub struct Spray {
    pub particles: Buffer,
    /// The last tick that launched any.
    launched: Option<i64>,
}

impl Spray {
    pub fn new(gpu: &Gpu) -> Self {
        Self { particles: gpu.storage("spray", PARTICLES as usize * size_of::<Particle>()), launched: None }
    }

    /// Particles to draw, dead ones among them.
    pub fn particle_count(&self, waters: &Waters) -> u32 {
        let age = waters.fields.foam().latest_tick().zip(self.launched).map(|(tick, launched)| tick - launched);
        if age.is_some_and(|age| (0..i64::from(SPRAY_TICKS)).contains(&age)) { PARTICLES } else { 0 }
    }

    /// Follows each tick of a water field.
    pub fn launch(&mut self, recorder: &mut Recorder, land: &Land, waters: &Waters, tick: &Tick) {
        if tick.record.field != FOAM_FIELD {
            return;
        }
        if tick.is_first && self.launched.take().is_some() {
            self.particles.write(&vec![Particle::default(); PARTICLES as usize]);
        }
        if !waters.throw_spray() || tick.left >= i64::from(SPRAY_TICKS) {
            return;
        }
        let surface = waters.surface_for(Reader::Camera, land, recorder, tick.time);
        // Wakes throw none, and would only make the kernel longer.
        recorder.variant.features &= !HAS_PATCHES;
        // It reads the foam's new state, and writes none.
        let foam = tick::Bindings { tick: recorder.push(tick.record), next_state: &waters.fields.texture };
        let bindings = (spray_birth::Bindings { particles: &self.particles }, (foam, surface));
        let mut pass = recorder.compute("foam");
        surface.transform_velocities(&mut pass);
        pass.run_list(&spray_birth::LAUNCH_SPRAY, &bindings, PARTICLES_A_TICK as usize);
        self.launched = Some(tick.number);
    }
}
