//! The spectrum of a record of the surface, by the averaged periodograms of Welch (1967).

use std::f64::consts::PI;

use super::Spectrum;
use super::spectrum::Band;

/// Each segment is padded to this, so that one transform serves for every length.
const SIZE: usize = 4096;
/// In seconds: what buoys use, for bands 0.005 Hz apart.
const SEGMENT: f64 = 200.0;
/// In Hz. Faster records are averaged down, which takes 1% from waves of half a second.
const FASTEST: f64 = 32.0;
/// In Hz. Below it are the tide, surges and a sensor's drift.
const LOWEST: f64 = 0.025;
/// The share of the variance in the tail that is cut, to keep links short.
const TAIL: f64 = 5e-4;

/// `step` is in seconds. Also gives the share of the variance that was waves, and not slower motion.
pub fn spectrum(heights: &[f64], step: f64) -> Option<(Spectrum, f64)> {
    let merged = ((step * FASTEST).recip().ceil() as usize).max(1);
    let heights: Vec<f64> = heights.chunks_exact(merged).map(mean).collect();
    let step = step * merged as f64;
    let length = ((SEGMENT / step) as usize).min(SIZE).min(heights.len());
    if length < 16 {
        return None;
    }

    let count = (2 * (heights.len() - length)).div_ceil(length) + 1;
    let hann: Vec<f64> = (0..length).map(|at| (PI * (at as f64 + 0.5) / length as f64).sin().powi(2)).collect();
    let (mut power, mut variance) = (vec![0.0; SIZE / 2], 0.0);
    for index in 0..count {
        let start = ((heights.len() - length) as f64 * index as f64 / (count - 1).max(1) as f64) as usize;
        // In a short record, a line would be fitted to the waves themselves.
        let segment = levelled(&heights[start..start + length], length as f64 * step >= SEGMENT / 2.0);
        variance += segment.iter().map(|height| height * height).sum::<f64>() / (length * count) as f64;
        let mut padded = [0.0; SIZE];
        padded.iter_mut().zip(segment.iter().zip(&hann)).for_each(|(to, (height, by))| *to = (height * by) as f32);
        let bins = microfft::real::rfft_4096(&mut padded);
        // The first bin's imaginary part holds the last's.
        bins[0].im = 0.0;
        power.iter_mut().zip(bins.iter()).for_each(|(sum, bin)| *sum += f64::from(bin.norm_sqr()));
    }

    // Scaled to the record's own variance, so that the window takes nothing from Hs.
    let (total, bin_width) = (power.iter().sum::<f64>(), (step * SIZE as f64).recip());
    // Padding gave more bins than the record can tell apart. Each band shares its end bins with its neighbours.
    let group = (SIZE / length / 4 * 2).max(1);
    let band = |centre: usize| {
        let bins = &power[centre - group / 2..=centre + group / 2];
        let level = if group == 1 { bins[0] } else { (mean(&bins[1..]) + mean(&bins[..group])) / 2.0 };
        Band::new(centre as f64 * bin_width, level * variance / total / bin_width)
    };
    let bands = (group..SIZE / 2 - group).step_by(group).map(band);
    let mut bands: Vec<Band> = bands.filter(|band| band.frequency >= LOWEST).collect();
    let mut spare = TAIL * bands.iter().map(|band| band.density).sum::<f64>();
    while bands.len() > 8
        && let Some(last) = bands.pop_if(|last| last.density < spare)
    {
        spare -= last.density;
    }
    let spectrum = Spectrum::of(bands)?;
    let share = spectrum.moment(0) / variance;
    Some((spectrum, share))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Less its mean, and perhaps its line of least squares.
fn levelled(heights: &[f64], has_trend: bool) -> Vec<f64> {
    let (level, count) = (mean(heights), heights.len() as f64);
    let places = || (0..heights.len()).map(|at| at as f64 - (count - 1.0) / 2.0).zip(heights);
    let moment: f64 = places().map(|(place, height)| place * (height - level)).sum();
    let slope = if has_trend { 12.0 * moment / (count * (count * count - 1.0)) } else { 0.0 };
    places().map(|(place, height)| height - level - slope * place).collect()
}
