//! Seas of Fourier modes, and the passes that turn them into periodic tiles.

#[cfg(test)]
mod tests;

use super::fade::{Fader, Fades, ease};
use crate::constants::{BAND_COUNT, FIELD_DISPLACEMENT, FIELD_SLOPES, FIELD_VELOCITY, MODES, TILE_TEXELS};
use crate::gpu::{Bind, Bindings, Buffer, ComputePass, Gpu, Kernel, MipChain};
use crate::sea::bands::{self, BANDS};
use crate::sea::dispersion::Medium;
use glam::{DVec2, Vec2, Vec4};
use std::f64::consts::TAU;
use std::ops::Range;
use wgpu::TextureFormat;

const AMPLITUDES: usize = BANDS * bands::MODES_EACH;
/// A band's longest wave is 25 texels, so nothing is left of it below this many levels.
const MIPS: u32 = 7;
/// A slope tile spans this many standard deviations each way, which clips a few texels in 100,000.
const DEVIATIONS: f64 = 4.5;
const FIELDS: [u32; 3] = [FIELD_SLOPES, FIELD_DISPLACEMENT, FIELD_VELOCITY];

records! {
    in "water/transform";
    Generation {
        first_amplitude: u32,
        seed: u32,
        gain: f32,
        choppiness: f32,
        gravity: f32,
        depth: f32,
        fold_wavelength: f32,
        phase_shift: f32,
    }

    TransformJob {
        generations: [Generation; 2],
        bands: [Vec4; BANDS],
        generation_count: u32,
        field: u32,
        first_band: u32,
        first_layer: u32,
    }
}

#[derive(Clone, PartialEq)]
pub struct TileSpectrum {
    /// Of the wave along each mode of each band, in the order of `bands::modes`.
    pub amplitudes: Vec<f32>,
    pub seed: u32,
    pub medium: Medium,
    pub choppiness: f64,
    pub fold_wavelength: f64,
    /// The bands that move the surface; the others only tilt its normals.
    pub moving_bands: Range<u32>,
}

impl TileSpectrum {
    /// Of a band's slope along its steeper axis, and of its squeeze.
    fn variances(&self, band: usize) -> DVec2 {
        let (mut height, mut slopes) = (1e-30, DVec2::ZERO);
        for (k, amplitude) in bands::modes(band).zip(&self.amplitudes[band * bands::MODES_EACH..]) {
            let (k, variance) = (TAU * k.unwrap_or_default(), 0.5 * f64::from(amplitude * amplitude));
            height += variance;
            slopes += variance * k * k;
        }
        let shallowness = ((slopes.element_sum() / height).sqrt() * self.medium.depth).tanh().max(0.2);
        DVec2::new(slopes.max_element(), slopes.element_sum() * (self.choppiness / shallowness).powi(2))
    }
}

impl Fades for TileSpectrum {
    fn is_same_wave(&self, other: &Self) -> bool {
        (self.seed, self.medium) == (other.seed, other.medium)
    }

    fn ease_toward(&mut self, target: &Self, share: f64) {
        for (amplitude, target) in self.amplitudes.iter_mut().zip(&target.amplitudes) {
            *amplitude += (target - *amplitude) * share as f32;
        }
        ease(&mut self.choppiness, target.choppiness, share);
        ease(&mut self.fold_wavelength, target.fold_wavelength, share);
        self.moving_bands = spanning(self.moving_bands.clone(), &target.moving_bands);
    }

    fn energy(&self) -> f64 {
        1.0
    }
}

fn spanning(a: Range<u32>, b: &Range<u32>) -> Range<u32> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// Sea `s` has slope layers from `s * BAND_COUNT`, and displacement then velocity layers from twice that.
pub struct Tiles {
    seas: Vec<Fader<TileSpectrum>>,
    /// The last sea, if any body needs it.
    ripples: Option<Fader<TileSpectrum>>,
    pub storage: TileStorage,
    /// By layer: the greatest slope and squeeze that its eight bits stand for.
    ranges: Vec<Vec2>,
    kernels: [Kernel; 3],
    /// The last pass and the mip levels: for `slopes`, then for `motion`.
    finishers: [[Kernel; 2]; 2],
}

pub struct TileStorage {
    pub slopes: MipChain,
    pub motion: MipChain,
    jobs: Buffer,
    amplitudes: Buffer,
    _scratch: [Buffer; 2],
    bindings: Bindings,
    /// For writing to `slopes`, then to `motion`.
    targets: [Bindings; 2],
    capacity: (usize, usize),
}

impl TileStorage {
    fn new(gpu: &Gpu, clock: &Buffer, (seas, moving_seas): (usize, usize)) -> Self {
        let chain = |label, layers: usize, format| match layers {
            0 => MipChain::new(gpu, label, 1, 2, 1, format),
            _ => MipChain::new(gpu, label, TILE_TEXELS, layers as u32 * BAND_COUNT, MIPS, format),
        };
        let slopes = chain("slope tiles", seas, TextureFormat::Rgba8Unorm);
        let motion = chain("motion tiles", 2 * moving_seas, TextureFormat::Rgba16Float);
        let jobs = gpu.uniform_slots("transforms", FIELDS.len() * seas);
        let amplitudes = gpu.storage("mode amplitudes", seas * 2 * AMPLITUDES * 4);
        let scratch = [MODES, TILE_TEXELS]
            .map(|line| gpu.storage("transform", seas.min(1) * BANDS * (TILE_TEXELS * line) as usize * 16));
        let bindings = gpu.bindings(&[
            Bind::UniformSlot(&jobs),
            Bind::Uniform(clock),
            Bind::Read(&amplitudes),
            Bind::Write(&scratch[0]),
            Bind::Write(&scratch[1]),
        ]);
        let targets = [&slopes, &motion].map(|target| gpu.bindings(&[Bind::Image(&target.texture, 0)]));
        Self { slopes, motion, jobs, amplitudes, _scratch: scratch, bindings, targets, capacity: (seas, moving_seas) }
    }
}

impl Tiles {
    pub fn new(gpu: &Gpu, clock: &Buffer) -> Self {
        let kernel = |entry| Kernel::new(shader!("water/transform"), entry);
        Self {
            seas: Vec::new(),
            ripples: None,
            storage: TileStorage::new(gpu, clock, (0, 0)),
            ranges: Vec::new(),
            kernels: [kernel("evolve"), kernel("first_half"), kernel("finish_rows")],
            finishers: [
                [kernel("finish_slopes"), MipChain::byte_kernel()],
                [kernel("finish_motion"), MipChain::kernel()],
            ],
        }
    }

    /// The slope and the squeeze at either end of a slope tile's scale.
    pub fn range(&self, sea: usize, band: usize) -> Vec2 {
        self.ranges.get(sea * BANDS + band).copied().unwrap_or_default()
    }

    /// Sets the seas that belong to bodies. One that is `None` fades out.
    pub fn aim_at(&mut self, spectra: Vec<Option<TileSpectrum>>) {
        self.seas.resize_with(spectra.len().max(self.seas.len()), Fader::default);
        let mut spectra = spectra.into_iter();
        self.seas.iter_mut().for_each(|sea| sea.aim_at(spectra.next().flatten().into_iter().collect()));
    }

    pub fn aim_ripples_at(&mut self, spectrum: Option<TileSpectrum>) {
        match spectrum {
            Some(spectrum) => self.ripples.get_or_insert_default().aim_at(vec![spectrum]),
            None => self.ripples = None,
        }
    }

    pub fn ripple_sea(&self) -> usize {
        self.seas.len()
    }

    pub fn is_silent(&self, sea: usize) -> bool {
        self.seas.get(sea).is_none_or(|sea| sea.waves().next().is_none())
    }

    fn all(&self) -> impl Iterator<Item = &Fader<TileSpectrum>> {
        self.seas.iter().chain(&self.ripples)
    }

    pub fn moving_bands(&self, sea: usize) -> Range<u32> {
        self.seas
            .get(sea)
            .into_iter()
            .flat_map(Fader::waves)
            .fold(0..0, |bands, (spectrum, _)| spanning(bands, &spectrum.moving_bands))
    }

    /// Moves the fades on, and says whether anything changed.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let changed =
            self.seas.iter_mut().chain(&mut self.ripples).fold(false, |changed, sea| sea.advance(seconds) | changed);
        self.drop_silent_seas() || changed
    }

    /// Stands at `share` of the fades, and says whether anything changed.
    pub fn seek(&mut self, share: f64) -> bool {
        let changed =
            self.seas.iter_mut().chain(&mut self.ripples).fold(false, |changed, sea| sea.seek(share) | changed);
        self.drop_silent_seas() || changed
    }

    /// Returns whether the storage no longer fits.
    fn drop_silent_seas(&mut self) -> bool {
        self.seas.truncate((0..self.seas.len()).rfind(|&sea| !self.is_silent(sea)).map_or(0, |sea| sea + 1));
        self.storage.capacity.0 != self.all().count()
    }

    /// Returns whether the textures were replaced.
    pub fn upload(&mut self, gpu: &Gpu, clock: &Buffer) -> bool {
        let moving_seas =
            (0..self.seas.len()).rfind(|&sea| !self.moving_bands(sea).is_empty()).map_or(0, |sea| sea + 1);
        let is_replaced = self.storage.capacity != (self.all().count(), moving_seas);
        if is_replaced {
            self.storage = TileStorage::new(gpu, clock, (self.all().count(), moving_seas));
        }
        let mut ranges = Vec::new();
        for (sea, fader) in self.all().enumerate() {
            let bands = std::array::from_fn(|band| {
                let mut variances = DVec2::splat(1e-20);
                for (spectrum, gain) in fader.waves() {
                    variances += gain * gain * spectrum.variances(band);
                }
                let range = (DEVIATIONS * DVec2::new(variances.x.sqrt(), variances.y.sqrt())).as_vec2();
                ranges.push(range);
                Vec4::new(bands::tile_size(band) as f32, range.x, range.y, 0.0)
            });
            let mut job = TransformJob { bands, ..Default::default() };
            for (index, ((spectrum, gain), shift)) in fader.waves().zip(fader.phase_shifts()).take(2).enumerate() {
                let first_amplitude = (2 * sea + index) * AMPLITUDES;
                self.storage.amplitudes.write_at(4 * first_amplitude, &spectrum.amplitudes);
                job.generation_count += 1;
                job.generations[index] = Generation {
                    first_amplitude: first_amplitude as u32,
                    seed: spectrum.seed.wrapping_mul(0x9e37_79b9),
                    gain: gain as f32,
                    choppiness: spectrum.choppiness as f32,
                    gravity: spectrum.medium.gravity as f32,
                    depth: spectrum.medium.depth as f32,
                    fold_wavelength: spectrum.fold_wavelength as f32,
                    phase_shift: shift as f32,
                };
            }
            for field in FIELDS {
                let (first_band, first_layer) = match field {
                    FIELD_SLOPES => (0, sea as u32 * BAND_COUNT),
                    _ => (self.moving_bands(sea).start, (2 * sea as u32 + field - FIELD_DISPLACEMENT) * BAND_COUNT),
                };
                self.storage.jobs.write_slot(
                    FIELDS.len() * sea + field as usize,
                    TransformJob { field, first_band, first_layer, ..job },
                );
            }
        }
        self.ranges = ranges;
        is_replaced
    }

    /// Brings one field of every sea to the clock's time.
    pub fn transform(&self, pass: &mut ComputePass, field: u32) {
        let ([evolve, first_half, finish_rows], target) = (&self.kernels, usize::from(field != FIELD_SLOPES));
        let ([finish_columns, mips], groups) = (&self.finishers[target], [&self.storage.bindings]);
        for sea in 0..self.all().count() {
            let bands = if field == FIELD_SLOPES { BAND_COUNT } else { self.moving_bands(sea).len() as u32 };
            pass.slot = FIELDS.len() * sea + field as usize;
            pass.run_grid(evolve, &groups, [MODES, MODES / 2, bands]);
            pass.run(first_half, &groups, [1, MODES / 4, bands]);
            pass.run(finish_rows, &groups, [1, MODES / 4, bands]);
            pass.run(first_half, &groups, [1, TILE_TEXELS / 4, bands]);
            pass.run(finish_columns, &[groups[0], &self.storage.targets[target]], [1, TILE_TEXELS / 4, bands]);
        }
        let (seas, moving_seas) = self.storage.capacity;
        match field {
            FIELD_SLOPES => self.storage.slopes.reduce(pass, mips, seas as u32 * BAND_COUNT),
            FIELD_DISPLACEMENT => {
                self.storage.motion.reduce(pass, mips, (2 * moving_seas as u32).saturating_sub(1) * BAND_COUNT)
            }
            _ => {}
        }
    }
}
