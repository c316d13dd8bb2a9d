//! Seas of Fourier modes, and the passes that turn them into periodic cascades.

#[cfg(test)]
mod tests;

use super::fade::{Fader, Fades, ease};
use crate::constants::{BAND_COUNT, CASCADE_TEXELS, MODES, OUTPUT_DISPLACEMENT, OUTPUT_SLOPES, OUTPUT_VELOCITY};
use crate::gpu::shaders::{gpu::mips, water::transform};
use crate::gpu::{Buffer, ComputePass, Gpu, Slot, Texture, TextureSetup, reduce_mips};
use crate::sea::bands::{self, BANDS};
use crate::sea::dispersion::Medium;
use glam::{DVec2, Vec2, Vec4};
use std::f64::consts::TAU;
use std::ops::Range;
use wgpu::TextureFormat;

const AMPLITUDES: usize = BANDS * bands::MODES_EACH;
/// A band's longest wave is 25 texels, so nothing is left of it below this many levels.
const MIPS: u32 = 7;
/// A slope cascade spans this many standard deviations each way, which clips a few texels in 100,000.
const DEVIATIONS: f64 = 4.5;
const OUTPUTS: [u32; 3] = [OUTPUT_SLOPES, OUTPUT_DISPLACEMENT, OUTPUT_VELOCITY];

records! {
    in "water/transform";
    Generation {
        first_amplitude: u32,
        seed: u32,
        gain: f32,
        choppiness: f32,
        gravity: f32,
        depth: f32,
        jacobian_wavelength: f32,
        phase_shift: f32,
    }

    TransformJob {
        generations: [Generation; 2],
        bands: [Vec4; BANDS],
        generation_count: u32,
        output: u32,
        first_band: u32,
        first_layer: u32,
    }
}

#[derive(Clone, PartialEq)]
pub struct CascadeSpectrum {
    /// Of the wave along each mode of each band, in the order of `bands::modes`.
    pub amplitudes: Vec<f32>,
    pub seed: u32,
    pub medium: Medium,
    pub choppiness: f64,
    pub jacobian_wavelength: f64,
    /// The bands that move the surface; the others only tilt its normals.
    pub moving_bands: Range<u32>,
}

impl CascadeSpectrum {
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

impl Fades for CascadeSpectrum {
    fn is_same_wave(&self, other: &Self) -> bool {
        (self.seed, self.medium) == (other.seed, other.medium)
    }

    fn ease_toward(&mut self, target: &Self, share: f64) {
        for (amplitude, target) in self.amplitudes.iter_mut().zip(&target.amplitudes) {
            *amplitude += (target - *amplitude) * share as f32;
        }
        ease(&mut self.choppiness, target.choppiness, share);
        ease(&mut self.jacobian_wavelength, target.jacobian_wavelength, share);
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
pub struct Cascades {
    seas: Vec<Fader<CascadeSpectrum>>,
    /// The last sea, if any body needs it.
    ripples: Option<Fader<CascadeSpectrum>>,
    pub storage: CascadeStorage,
    /// By layer: the greatest slope and squeeze that its eight bits stand for.
    ranges: Vec<Vec2>,
}

pub struct CascadeStorage {
    pub slopes: Texture,
    pub motion: Texture,
    jobs: Buffer,
    amplitudes: Buffer,
    scratch: [Buffer; 2],
    capacity: (usize, usize),
}

impl CascadeStorage {
    fn new(gpu: &Gpu, (seas, moving_seas): (usize, usize)) -> Self {
        let chain = |label, layers: usize, format| {
            let (size, layers, mips) =
                if layers == 0 { (1, 2, 1) } else { (CASCADE_TEXELS, layers as u32 * BAND_COUNT, MIPS) };
            let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC;
            gpu.texture(
                label,
                TextureSetup { layers: Some(layers), mips, format, usage, ..TextureSetup::computed(size, size) },
            )
        };
        let slopes = chain("slope cascades", seas, TextureFormat::Rgba8Unorm);
        let motion = chain("motion cascades", 2 * moving_seas, TextureFormat::Rgba16Float);
        let jobs = gpu.slots("transforms", OUTPUTS.len() * seas);
        let amplitudes = gpu.storage("mode amplitudes", seas * 2 * AMPLITUDES * 4);
        let scratch = [MODES, CASCADE_TEXELS]
            .map(|line| gpu.storage("transform", seas.min(1) * BANDS * (CASCADE_TEXELS * line) as usize * 16));
        Self { slopes, motion, jobs, amplitudes, scratch, capacity: (seas, moving_seas) }
    }
}

impl Cascades {
    pub fn new(gpu: &Gpu) -> Self {
        Self { seas: Vec::new(), ripples: None, storage: CascadeStorage::new(gpu, (0, 0)), ranges: Vec::new() }
    }

    /// The slope and the squeeze at either end of a slope cascade's scale.
    pub fn range(&self, sea: usize, band: usize) -> Vec2 {
        self.ranges.get(sea * BANDS + band).copied().unwrap_or_default()
    }

    /// Sets the seas that belong to bodies. One that is `None` fades out.
    pub fn aim_at(&mut self, spectra: Vec<Option<CascadeSpectrum>>) {
        self.seas.resize_with(spectra.len().max(self.seas.len()), Fader::default);
        let mut spectra = spectra.into_iter();
        self.seas.iter_mut().for_each(|sea| sea.aim_at(spectra.next().flatten().into_iter().collect()));
    }

    pub fn aim_ripples_at(&mut self, spectrum: Option<CascadeSpectrum>) {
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

    fn all(&self) -> impl Iterator<Item = &Fader<CascadeSpectrum>> {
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

    pub fn upload(&mut self, gpu: &Gpu) {
        let moving_seas =
            (0..self.seas.len()).rfind(|&sea| !self.moving_bands(sea).is_empty()).map_or(0, |sea| sea + 1);
        if self.storage.capacity != (self.all().count(), moving_seas) {
            self.storage = CascadeStorage::new(gpu, (self.all().count(), moving_seas));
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
                Vec4::new(bands::cascade_size(band) as f32, range.x, range.y, 0.0)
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
                    jacobian_wavelength: spectrum.jacobian_wavelength as f32,
                    phase_shift: shift as f32,
                };
            }
            for output in OUTPUTS {
                let (first_band, first_layer) = match output {
                    OUTPUT_SLOPES => (0, sea as u32 * BAND_COUNT),
                    _ => (self.moving_bands(sea).start, (2 * sea as u32 + output - OUTPUT_DISPLACEMENT) * BAND_COUNT),
                };
                self.storage.jobs.write_slot(
                    OUTPUTS.len() * sea + output as usize,
                    TransformJob { output, first_band, first_layer, ..job },
                );
            }
        }
        self.ranges = ranges;
    }

    /// Brings one output of every sea to the time of the clock `now`.
    pub fn transform(&self, pass: &mut ComputePass, now: Slot, output: u32) {
        let CascadeStorage { slopes, motion, jobs, amplitudes, scratch: [lines, halfway], capacity } = &self.storage;
        let finish_columns =
            if output == OUTPUT_SLOPES { &transform::FINISH_SLOPES } else { &transform::FINISH_MOTION };
        for sea in 0..self.all().count() {
            let bands = if output == OUTPUT_SLOPES { BAND_COUNT } else { self.moving_bands(sea).len() as u32 };
            let (transform, motion_out, slopes_out) =
                (jobs.slot(OUTPUTS.len() * sea + output as usize), motion.mip(0), slopes.mip(0));
            let bindings = transform::Bindings { transform, now, amplitudes, lines, halfway, motion_out, slopes_out };
            pass.run(&transform::EVOLVE, &bindings, [MODES, MODES / 2, bands]);
            pass.dispatch(&transform::FIRST_HALF, &bindings, [1, MODES / 4, bands]);
            pass.dispatch(&transform::FINISH_ROWS, &bindings, [1, MODES / 4, bands]);
            pass.dispatch(&transform::FIRST_HALF, &bindings, [1, CASCADE_TEXELS / 4, bands]);
            pass.dispatch(finish_columns, &bindings, [1, CASCADE_TEXELS / 4, bands]);
        }
        let (seas, moving_seas) = (capacity.0 as u32, capacity.1 as u32);
        match output {
            OUTPUT_SLOPES => reduce_mips(pass, &mips::HALVE_BYTES, slopes, seas * BAND_COUNT),
            OUTPUT_DISPLACEMENT => {
                reduce_mips(pass, &mips::HALVE, motion, (2 * moving_seas).saturating_sub(1) * BAND_COUNT)
            }
            _ => {}
        }
    }
}
