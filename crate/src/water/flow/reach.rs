//! The stretches of a river that are solved: those inside the area, from where they leave any lake.

use super::site::Site;

/// A reach goes on this many widths into a lake that the river leaves again.
const WIDTHS_INTO_LAKE: f64 = 3.0;
const LEAST_CELLS: f64 = 4.0;

/// Its ends are in metres along the river.
#[derive(Clone, Copy)]
pub struct Reach {
    pub start: f64,
    pub end: f64,
    /// From here on, open water lies on both sides.
    pub mouth: f64,
    /// The level of the lake or ocean that it runs into.
    pub receiver: Option<f64>,
}

/// The runs of places that pass a test, each as its first and last.
fn runs([from, to]: [f64; 2], step: f64, passes: impl Fn(f64) -> bool) -> Vec<[f64; 2]> {
    let spans = ((to - from) / step).ceil().max(1.0);
    let (mut runs, mut is_in_run) = (Vec::<[f64; 2]>::new(), false);
    for along in (0..=spans as u32).map(|number| from + (to - from) * f64::from(number) / spans) {
        let was_in_run = std::mem::replace(&mut is_in_run, passes(along));
        match runs.last_mut() {
            Some(run) if was_in_run && is_in_run => run[1] = along,
            _ => runs.extend(is_in_run.then_some([along; 2])),
        }
    }
    runs
}

fn is_in_open_water(site: &Site, along: f64) -> bool {
    let key = site.key_at(along);
    [-1.0, 1.0].iter().all(|side| {
        let bank = key.point + side * (key.half_width + 1.5 * site.grid.step()) * key.heading.perp();
        let sample = site.bed_samples[site.grid.index_near(bank)];
        sample.is_open_water() && f64::from(sample.still_level) > key.level - 0.5 * key.depth
    })
}

/// Whether the area's edge crosses the river askew here, so that only part of the section is inside. `inward` is 1 at
/// a start and -1 at an end.
fn is_cut_askew(site: &Site, along: f64, inward: f64) -> bool {
    let key = site.key_at(along);
    [-1.3, 1.3].iter().any(|side| {
        let bank = key.point + side * key.half_width * key.heading.perp();
        !site.grid.holds(bank) && site.grid.holds(bank + inward * 6.0 * key.half_width * key.heading)
    })
}

fn receiver_at(site: &Site, end: f64) -> Option<f64> {
    let key = site.key_at(end);
    [0.0, key.half_width].iter().find_map(|ahead| {
        let sample = site.bed_samples[site.grid.index_near(key.point + *ahead * key.heading)];
        (sample.still_level > sample.bed).then_some(sample.still_level.into())
    })
}

pub fn reaches(site: &Site) -> Vec<Reach> {
    let step = (0.25 * site.grid.step()).max(site.length() / 100_000.0);
    let mut reaches = Vec::new();
    for [mut first, mut last] in runs([0.0, site.length()], step, |along| site.grid.holds(site.key_at(along).point)) {
        let (latest, earliest) = (first + 0.3 * (last - first), last - 0.3 * (last - first));
        while first < latest && is_cut_askew(site, first, 1.0) {
            first += step;
        }
        while last > earliest && is_cut_askew(site, last, -1.0) {
            last -= step;
        }
        let mut banked = runs([first, last], step, |along| !is_in_open_water(site, along));
        banked.retain(|[start, end]| end - start >= LEAST_CELLS * site.grid.step());
        if banked.is_empty() && site.key_at(first).level > site.key_at(last).level {
            banked.push([first, last]);
        }
        for (number, &[start, mouth]) in banked.iter().enumerate() {
            let farthest = mouth + WIDTHS_INTO_LAKE * 2.0 * site.key_at(mouth).half_width;
            let end = banked.get(number + 1).map_or(last, |next| farthest.min(0.5 * (mouth + next[0])));
            reaches.push(Reach { start, end, mouth, receiver: receiver_at(site, end) });
        }
    }
    reaches.retain(|reach| reach.end - reach.start >= LEAST_CELLS * site.grid.step());
    reaches
}

/// The reach whose ends are nearest a place on the river.
pub fn nearest_reach(reaches: &[Reach], along: f64) -> usize {
    reaches.windows(2).take_while(|pair| along > 0.5 * (pair[0].end + pair[1].start)).count()
}
