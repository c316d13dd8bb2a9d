//! A record of the surface's elevation against time.

use super::clock::Clock;
use super::sheet::Sheet;
use super::stations::Stations;
use crate::waves::series::{Series, too_many};
use crate::waves::titles::Title;
use crate::waves::{Time, Waves, welch};
use crate::words::rounded;

/// Nine days at 2.5 Hz.
const MAX_SAMPLES: usize = 2_000_000;
/// In seconds. A slower record cannot follow the waves.
const LONGEST_STEP: f64 = 2.05;
/// In seconds: how long a sea is taken to stay the same.
const BURST: f64 = 1800.0;
/// In metres from the median. Further off are the marks of a missing sample.
const FURTHEST: f64 = 40.0;

pub fn column(sheet: &Sheet) -> Option<usize> {
    let is_motion = |title: &Title| title.says("vel acc speed rate press") || title.has("/s");
    let is_sure = |title: &Title| {
        let of_water = title.says("water surface sea wave free") && title.says("elev level displ");
        of_water || title.says("heave wse") || title.opens_with("eta η zeta ζ wl ssh sse outz watlev waterlevel")
    };
    let is_likely = |title: &Title| {
        let is_short = title.opens_with("z h wg gauge probe level") && title.metres().is_some();
        is_short || title.says("elev") || title.says("vertical") && title.says("displ")
    };
    // With a position, an elevation is that of a track over land.
    let is_track = sheet.column(|title| title.opens_with("lat latitude")).is_some();
    let likely = || sheet.column(|title| !is_track && is_likely(title) && !is_motion(title));
    sheet.column(|title| is_sure(title) && !is_motion(title)).or_else(likely).filter(|_| Clock::is_in(sheet))
}

pub fn read(sheet: &Sheet, column: usize, series: &mut Series) -> Result<(), String> {
    let title = &sheet.titles[column];
    let clock = Clock::find(sheet).ok_or("has times that cannot be read. Give them in seconds.")?;
    let mut samples = samples(sheet, column, &clock, series)?;
    let level = median(samples.iter().map(|sample| sample.1));
    samples.retain(|sample| (sample.1 - level).abs() <= FURTHEST);

    let steps = || samples.windows(2).map(|pair| pair[1].0 - pair[0].0);
    let step = median(steps());
    if step > LONGEST_STEP {
        return Err(format!(
            "has a sample every {} s, as a tide gauge does, which is too seldom to show waves. They need one at least \
             every 2 s. To play a tide, key the water's level.",
            rounded(step)
        ));
    }
    // Times may be rounded to the second.
    let mut runs: Vec<&[(f64, f64)]> = samples.chunk_by(|a, b| b.0 - a.0 <= (5.0 * step).max(1.0)).collect();
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    runs.retain(|run| 4 * run.len() >= longest.min(2400));
    if !clock.is_dated {
        runs = runs.into_iter().max_by_key(|run| run.len()).into_iter().collect();
    }
    for run in runs {
        let count = if clock.is_dated { (duration(run) / BURST).round().max(1.0) as usize } else { 1 };
        for burst in run.chunks(run.len().div_ceil(count)) {
            let step = duration(burst) / (burst.len() - 1) as f64;
            let spectrum = (step > 0.0).then(|| welch::spectrum(&evened(burst, step), step)).flatten();
            let spectrum = spectrum.filter(|(spectrum, share)| {
                let peak = spectrum.state().period;
                *share > 0.25 && peak < 30.0 && 1.5 * peak <= duration(burst)
            });
            let time = Time::of(burst[0].0).filter(|_| clock.is_dated);
            series.add(time, spectrum.map(|(spectrum, _)| Waves::Spectrum(spectrum)));
        }
    }
    if series.chosen.is_none() && series.count() == series.empty.len() {
        return Err(format!("shows no waves in \"{:.40}\": it is too short, or changes too slowly.", title.text));
    }
    let unit = if title.metres().is_some() { "" } else { ", taken to be in metres" };
    let (count, name) = (samples.len(), &title.text);
    series.note(format!("The spectrum is worked out from {count} samples of the surface in \"{name:.40}\"{unit}."));
    Ok(())
}

/// Seconds and metres, in order of time.
fn samples(sheet: &Sheet, column: usize, clock: &Clock, series: &mut Series) -> Result<Vec<(f64, f64)>, String> {
    let (metres, stations) = (sheet.titles[column].metres().unwrap_or(1.0), Stations::find(sheet, None));
    let mut samples = Vec::new();
    for row in sheet.body().filter(|row| !row.is_comment()) {
        let Some(time) = clock.seconds(&row) else { continue };
        sheet.check_width(&row)?;
        match row.value(column, "elevation") {
            Ok(None | Some(-99.0 | -99.9 | -999.0 | 999.0 | -9999.0 | 9999.0)) if metres > 0.1 => {}
            Ok(Some(height)) if stations.is_wanted(&row, true, series) => samples.push((time, height * metres)),
            Ok(_) => {}
            Err(fault) => series.damage.add(|| format!("line {}: {fault}", row.line)),
        }
        if samples.len() > MAX_SAMPLES {
            return Err(too_many(MAX_SAMPLES, "samples"));
        }
    }
    if series.damage.count > 1 + samples.len() / 100 {
        return Err(format!("has too many samples that cannot be read. See {}.", series.damage.first));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(samples)
}

fn duration(samples: &[(f64, f64)]) -> f64 {
    samples[samples.len() - 1].0 - samples[0].0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// Heights at even steps. Interpolating flattens short waves, so it is kept for a model's changing time step.
fn evened(samples: &[(f64, f64)], step: f64) -> Vec<f64> {
    let time = |index: usize| samples[0].0 + step * index as f64;
    let is_rounded = samples.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let is_even = samples.iter().enumerate().all(|(index, sample)| (sample.0 - time(index)).abs() <= 5.0 * step);
    let between = |index: usize| {
        let next = samples.partition_point(|sample| sample.0 < time(index)).clamp(1, samples.len() - 1);
        let ((before, from), (after, to)) = (samples[next - 1], samples[next]);
        from + (to - from) * (time(index) - before) / (after - before)
    };
    (0..samples.len()).map(|index| if is_rounded || is_even { samples[index].1 } else { between(index) }).collect()
}
