//! The GPU's cascades against the same waves summed one by one in f64.

use super::Cascades;
use crate::constants::{BAND_COUNT, CASCADE_TEXELS, OUTPUT_DISPLACEMENT, OUTPUT_SLOPES, OUTPUT_VELOCITY};
use crate::gpu::Gpu;
use crate::scene::{Scene, Waves};
use crate::sea::bands::{self, BANDS, MODES_EACH};
use crate::sea::dispersion::Medium;
use crate::water::records::Clock;
use crate::water::{CascadeSpectrum, systems};
use glam::{DVec2, DVec3, Vec2Swizzles};
use serde_json::json;
use std::f64::consts::{PI, TAU};

const MEDIUM: Medium = Medium { gravity: 9.81, depth: 40.0 };
/// Surface tension over density, m³/s².
const CAPILLARITY: f64 = 7.4e-5;
const TIME: f64 = 7.31;

fn gale() -> CascadeSpectrum {
    let scene = Scene::read(&json!({ "water": [{ "waves": { "system": "fft", "sea": [{ "beaufort": 8 }] } }] }));
    let waves: &Waves = &scene.unwrap().water[0].waves;
    CascadeSpectrum { moving_bands: 0..BAND_COUNT, ..systems::wave_set(waves, MEDIUM, 3).cascades.unwrap() }
}

/// A mode's random phase in turns: the PCG hash of its index and the seed.
fn phase(index: usize, seed: u32) -> f64 {
    let key = (index as u32).wrapping_add(seed.wrapping_mul(0x9e37_79b9));
    let state = key.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let word = ((state >> ((state >> 28) + 4)) ^ state).wrapping_mul(277_803_737);
    f64::from((word >> 22) ^ word) / 2f64.powi(32)
}

/// At a texel: x and z of the slope and the squeeze; then displacement and velocity, each as x, z and y.
fn summed(spectrum: &CascadeSpectrum, band: usize, texel: DVec2) -> [DVec3; 3] {
    let texel_size = bands::cascade_size(band) / f64::from(CASCADE_TEXELS);
    let mut sums = [DVec3::ZERO; 3];
    for (index, turns_per_metre) in (band * MODES_EACH..).zip(bands::modes(band)) {
        let Some(turns_per_metre) = turns_per_metre else { continue };
        let (k, way) = (TAU * turns_per_metre.length(), turns_per_metre.normalize());
        let shallowness = (k * MEDIUM.depth).tanh();
        let omega = ((MEDIUM.gravity + CAPILLARITY * k * k) * k * shallowness).sqrt();
        // A cascade holds each wave raised by what bilinear sampling will take from it.
        let dimming = (PI * turns_per_metre * texel_size).map(|x| if x == 0.0 { 1.0 } else { (x.sin() / x).powi(2) });
        let amplitude = f64::from(spectrum.amplitudes[index]) / dimming.element_product();
        let sideways = amplitude * spectrum.choppiness / shallowness.max(0.2);
        let turns = turns_per_metre.dot(texel * texel_size) + phase(index, spectrum.seed);
        let (sin, cos) = (TAU * turns - omega * TIME).sin_cos();
        sums[0] += (-way * k * amplitude * sin).extend(k * sideways * cos);
        sums[1] += (-way * sideways * sin).extend(amplitude * cos);
        sums[2] += (way * sideways * cos).extend(amplitude * sin) * omega;
    }
    sums
}

#[test]
fn every_field_of_every_band_matches_a_plain_sum() {
    let (gpu, spectrum) = (pollster::block_on(Gpu::request()).unwrap(), gale());
    let mut cascades = Cascades::new(&gpu);
    cascades.aim_at(vec![Some(spectrum.clone())]);
    cascades.advance(f64::INFINITY);
    cascades.upload(&gpu);
    let mut recorder = gpu.record(0);
    let now = recorder.push(Clock::at(TIME, MEDIUM.gravity, 1, Default::default()));
    let mut pass = recorder.compute("cascades");
    [OUTPUT_SLOPES, OUTPUT_DISPLACEMENT, OUTPUT_VELOCITY]
        .into_iter()
        .for_each(|output| cascades.transform(&mut pass, now, output));
    recorder.submit();

    // These meet every lane of both radix-16 passes, along both axes.
    let texels: Vec<[u32; 2]> =
        (0..32).map(|index| [index * 23, index * 41 + 5].map(|at| at % CASCADE_TEXELS)).collect();
    for band in 0..BANDS {
        let sums: Vec<_> =
            texels.iter().map(|&[x, z]| summed(&spectrum, band, DVec2::new(x.into(), z.into()))).collect();
        let slopes = pollster::block_on(gpu.read_texture::<[u8; 4]>(&cascades.storage.slopes, band as u32)).unwrap();
        let steps = cascades.range(0, band).as_dvec2().xxy() / 127.5;
        for (&[x, z], sum) in texels.iter().zip(&sums) {
            let [a, b, c, _] = slopes[(z * CASCADE_TEXELS + x) as usize].map(|byte| f64::from(byte) - 128.0);
            let error = (DVec3::new(a, b, c) - sum[0] / steps).abs().max_element();
            // Rounding to a byte loses half a step; the rest is the thousandth that motion is allowed below.
            assert!(error < 0.65, "the slopes of band {band} are off by {error} steps at {x}, {z}");
        }
        let deviation = (sums.iter().map(|sum| (sum[0] / steps).length_squared()).sum::<f64>() / 96.0).sqrt();
        assert!(deviation > 15.0, "band {band} uses only {deviation} steps");
        for (field, layer) in [(1, band), (2, BANDS + band)] {
            let motion = &cascades.storage.motion;
            let cascade = pollster::block_on(gpu.read_texture::<[u16; 4]>(motion, layer as u32)).unwrap();
            let largest = sums.iter().map(|sum| sum[field].length()).fold(0.0, f64::max);
            assert!(largest > 0.0, "band {band} is empty");
            for (&[x, z], sum) in texels.iter().zip(&sums) {
                let [a, b, c, _] =
                    cascade[(z * CASCADE_TEXELS + x) as usize].map(|bits| half::f16::from_bits(bits).to_f64());
                let error = DVec3::new(a, b, c).distance(sum[field]) / largest;
                // Half floats keep one part in a thousand.
                assert!(error < 2e-3, "field {field} of band {band} is off by {error} at {x}, {z}");
            }
        }
    }
}

#[test]
fn no_wavelength_is_in_two_bands() {
    let spectrum = gale();
    let mut longest_so_far = 0.0;
    for (band, amplitudes) in spectrum.amplitudes.chunks(MODES_EACH).enumerate() {
        let side = MODES_EACH.isqrt();
        let mode = |index: usize| DVec2::new((index % side) as f64, (index / side) as f64) - (side / 2) as f64;
        let wavelengths = || {
            (0..MODES_EACH)
                .filter(|&index| amplitudes[index] > 0.0)
                .map(|index| bands::cascade_size(band) / mode(index).length())
        };
        let shortest = wavelengths().fold(f64::MAX, f64::min);
        assert!(shortest > longest_so_far, "band {band} starts at {shortest} m, under {longest_so_far} m");
        assert!(band == 0 || shortest < 1.05 * longest_so_far, "a gap from {longest_so_far} m to {shortest} m");
        longest_so_far = wavelengths().fold(0.0, f64::max);
    }
}
