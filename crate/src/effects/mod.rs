//! What the waves leave behind: foam and spray. It is picture only, follows the camera, and never moves a body.
//!
//! Both run on ticks of water time, so they do not depend on the frame rate. Nothing outlives `MEMORY` ticks:
//! a picture at any time needs only those, however it was reached.

use crate::constants::{FOAM_SECONDS, FOAM_TEXELS as TEXELS, SPRAY_TICKS};
use crate::gpu::*;
use crate::water::Waters;
use glam::{DVec2, IVec2, Vec2, Vec3};

pub const TICK_SECONDS: f64 = 0.2;
const MEMORY: i64 = (FOAM_SECONDS as f64 / TICK_SECONDS).round() as i64;
/// The coarse level's texel over the fine one's.
const LEVEL_RATIO: f64 = 4.0;
const PARTICLES_A_TICK: u32 = 768;
/// The wind in m/s under which whitecaps throw no spray.
const SPRAY_WIND: f64 = 10.0;

records! {
    in "effects/spray_birth";
    FoamLevel {
        corner: Vec2,
        texel: f32,
        spare: f32,
    }

    FoamTick {
        levels: [FoamLevel; 2],
        levels_before: [FoamLevel; 2],
        cell: IVec2,
        kept: f32,
        seconds: f32,
        number: u32,
        first_particle: u32,
        particle_count: u32,
        seed: u32,
    }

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

/// Where the history lies.
#[derive(Clone, Copy, PartialEq)]
struct Window {
    /// Of the fine level.
    texel: f64,
    corners: [DVec2; 2],
}

impl Window {
    /// Mostly ahead of the eye, and on whole texels so that moving it blurs nothing.
    fn new(texel: f64, eye: DVec2, ahead: DVec2) -> Self {
        let corner = |texel: f64| ((eye / texel) + (0.33 * ahead - 0.5) * f64::from(TEXELS)).round() * texel;
        Self { texel, corners: [corner(texel), corner(texel * LEVEL_RATIO)] }
    }

    fn levels(&self, origin: DVec2) -> [FoamLevel; 2] {
        [0, 1].map(|level| FoamLevel {
            corner: (self.corners[level] - origin).as_vec2(),
            texel: (self.texel * LEVEL_RATIO.powi(level as i32)) as f32,
            spare: 0.0,
        })
    }
}

pub struct Effects {
    gpu: Gpu,
    /// The history, and the copy that a tick reads while it writes the history.
    pub history: Texture,
    before: Texture,
    pub particles: Buffer,
    job: Buffer,
    foam_bindings: Bindings,
    spray_bindings: Bindings,
    age_foam: Kernel,
    launch_spray: Kernel,
    /// The last tick that was run, and where.
    latest: Option<(i64, Window)>,
    /// The last tick that launched spray.
    sprayed: Option<i64>,
}

impl Effects {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = |usage| {
            let format = wgpu::TextureFormat::Rgba8Unorm;
            gpu.texture(
                "foam",
                TextureSetup { layers: Some(2), format, usage, ..TextureSetup::computed(TEXELS, TEXELS) },
            )
        };
        let history = texture(wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC);
        let before = texture(wgpu::TextureUsages::COPY_DST);
        let particles = gpu.storage("spray", (SPRAY_TICKS * PARTICLES_A_TICK) as usize * size_of::<Particle>());
        let (job, sampler) = (gpu.uniform::<FoamTick>("foam tick"), gpu.bilinear_sampler());
        Self {
            gpu: gpu.clone(),
            foam_bindings: gpu.bindings(&[
                Bind::Uniform(&job),
                Bind::Texture(&before),
                Bind::Sampler(&sampler),
                Bind::Image(&history, 0),
            ]),
            spray_bindings: gpu.bindings(&[
                Bind::Uniform(&job),
                Bind::Texture(&history),
                Bind::Sampler(&sampler),
                Bind::Write(&particles),
            ]),
            history,
            before,
            particles,
            job,
            age_foam: Kernel::specialised(shader!("effects/foam_tick"), "age_foam", Waters::FEATURES),
            launch_spray: Kernel::specialised(shader!("effects/spray_birth"), "launch_spray", Waters::FEATURES),
            latest: None,
            sprayed: None,
        }
    }

    /// For when the water has changed at once, so that its foam no longer belongs to it.
    pub fn forget(&mut self) {
        self.latest = None;
        if self.sprayed.take().is_some() {
            self.particles.write(&vec![Particle::default(); (SPRAY_TICKS * PARTICLES_A_TICK) as usize]);
        }
    }

    /// The tick at or after `time`, and how far `time` has come toward it from the one before.
    pub fn tick_at(time: f64) -> (i64, f64) {
        let tick = (time / TICK_SECONDS - 1e-6).ceil();
        (tick as i64, (time / TICK_SECONDS - tick + 1.0).min(1.0))
    }

    /// Where the levels lie from `origin`; `None` when there is no history.
    pub fn levels(&self, origin: DVec2) -> Option<[FoamLevel; 2]> {
        self.latest.map(|(_, window)| window.levels(origin))
    }

    /// Particles to draw, dead ones among them.
    pub fn particle_count(&self) -> u32 {
        let is_flying = self
            .latest
            .zip(self.sprayed)
            .is_some_and(|((tick, _), sprayed)| (0..i64::from(SPRAY_TICKS)).contains(&(tick - sprayed)));
        if is_flying { SPRAY_TICKS * PARTICLES_A_TICK } else { 0 }
    }

    /// Runs the ticks that `time` needs. This moves the water's clock.
    pub fn catch_up(&mut self, waters: &mut Waters, time: f64, eye: DVec2, ahead: DVec2, timer: Option<&Timer>) {
        let has_spray =
            waters.bodies.iter().any(|body| body.character.wind_speed() > SPRAY_WIND || body.surf_height() > 0.3);
        let foaming = waters.bodies.iter().filter(|body| body.character.has_whitecaps());
        let Some(wavelength) =
            foaming.map(|body| body.character.fold_wavelength).reduce(f64::max).or(has_spray.then_some(2.0))
        else {
            return self.forget();
        };
        let (goal, window) =
            (Self::tick_at(time).0, Window::new((wavelength / 5.0).log2().round().clamp(-1.0, 1.0).exp2(), eye, ahead));
        // A view that has jumped would look at water whose foam was never kept.
        let is_near = |known: &Window| {
            known.corners[1].distance(window.corners[1]) < 0.5 * f64::from(TEXELS) * LEVEL_RATIO * window.texel
        };
        if !self.latest.is_some_and(|(tick, known)| (goal - MEMORY..=goal).contains(&tick) && is_near(&known)) {
            self.forget();
        }
        let first = self.latest.map_or(goal - MEMORY + 1, |(tick, _)| tick + 1);
        for tick in first..=goal {
            let launches = has_spray && goal - tick < i64::from(SPRAY_TICKS);
            self.run_tick(waters, tick, window, launches, timer);
        }
    }

    fn run_tick(&mut self, waters: &mut Waters, tick: i64, window: Window, launches: bool, timer: Option<&Timer>) {
        let place = Place::of(window.corners[0]);
        self.job.write(&[FoamTick {
            levels: window.levels(place.origin()),
            levels_before: self.levels(place.origin()).unwrap_or(window.levels(place.origin())),
            cell: place.cell,
            kept: f32::from(u8::from(self.latest.is_some())),
            seconds: TICK_SECONDS as f32,
            number: tick as u32,
            first_particle: tick.rem_euclid(i64::from(SPRAY_TICKS)) as u32 * PARTICLES_A_TICK,
            particle_count: PARTICLES_A_TICK,
            seed: waters.repeat.0.map_or(tick, |seconds| tick.rem_euclid((seconds / TICK_SECONDS).round() as i64))
                as u32,
        }]);
        waters.set_time(tick as f64 * TICK_SECONDS);
        let mut recorder = self.gpu.record(waters.features(), timer);
        recorder.copy_texture(&self.history, &self.before);
        let mut pass = recorder.compute("foam");
        waters.prepare(&mut pass, launches);
        pass.run(&self.age_foam, &[waters.bindings(), &self.foam_bindings], [TEXELS / 32, TEXELS / 32, 2]);
        if launches {
            pass.run_list(&self.launch_spray, &[waters.bindings(), &self.spray_bindings], PARTICLES_A_TICK as usize);
            self.sprayed = Some(tick);
        }
        drop(pass);
        recorder.submit();
        self.latest = Some((tick, window));
    }
}
