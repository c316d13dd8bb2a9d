//! A reach's steady flow in one dimension, by the standard step method (Chow 1959).
//!
//! It is the coarse level of a bake. A slow river takes many minutes to find its level, but from this start the cells
//! have only the local flow left to settle.

use super::reach::Reach;
use super::site::Site;
use crate::sorting::sort_by;

const MAX_SECTIONS: f64 = 1000.0;
/// Sections reach this many half widths to each side.
pub const SECTION_REACH: f64 = 8.0;
/// A bed that is flatter has no normal depth to speak of.
const LEAST_SLOPE: f64 = 2e-5;
/// With no friction at all, normal depth would be nothing.
const LEAST_MANNING: f64 = 0.005;

#[derive(Clone, Copy, PartialEq)]
pub struct Stream {
    pub discharge: f64,
    pub manning: f64,
    pub gravity: f64,
}

#[derive(Clone, Copy)]
pub enum Outlet {
    /// The speed at which water 1 m deep leaves.
    Normal(f64),
    Level(f64),
}

/// Strips of one width. Each has the level at which water reaches it, and its bed; the lowest come first.
struct Section {
    strip: f64,
    strips: Vec<[f64; 2]>,
}

/// The integrals across a section of 1, and of the depth to the powers 1, 5/3 and 2.
#[derive(Default)]
struct Wetted {
    width: f64,
    area: f64,
    conveyance: f64,
    squares: f64,
}

impl Section {
    fn new(site: &Site, reach: &Reach, along: f64) -> Self {
        let key = site.key_at(along);
        let strip = (0.5 * site.grid.step()).max(key.half_width / 24.0);
        let half_widths = if along > reach.mouth { 1.5 } else { SECTION_REACH };
        let mut strips = Vec::new();
        for side in [-1.0, 1.0] {
            let mut sill = f64::MIN;
            for number in 0..(half_widths * key.half_width / strip).ceil() as u32 {
                let aside = (f64::from(number) + 0.5) * strip;
                let index = site.grid.index_near(key.point + side * aside * key.heading.perp());
                if site.grid.is_in_ring(index) {
                    break;
                }
                // Water flows about a rock in the river, but not through a bank.
                sill = if aside > key.half_width { sill.max(site.bed_samples[index].bed.into()) } else { sill };
                strips.push([sill.max(site.beds[index].into()), site.beds[index].into()]);
            }
        }
        strips.extend(strips.is_empty().then(|| [site.beds[site.grid.index_near(key.point)].into(); 2]));
        sort_by(&mut strips, |a, b| a[0].total_cmp(&b[0]));
        Self { strip, strips }
    }

    fn bottom(&self) -> f64 {
        self.strips[0][0]
    }

    fn wetted(&self, level: f64) -> Wetted {
        let mut sum = Wetted { area: 1e-12, conveyance: 1e-20, ..Wetted::default() };
        for [_, bed] in self.strips.iter().take_while(|[sill, _]| *sill < level) {
            let depth = level - bed;
            sum.width += self.strip;
            sum.area += self.strip * depth;
            sum.conveyance += self.strip * depth.powf(5.0 / 3.0);
            sum.squares += self.strip * depth * depth;
        }
        sum
    }

    /// The lowest level from `low` up that is high enough.
    fn level_where(&self, mut low: f64, is_enough: impl Fn(f64, Wetted) -> bool) -> f64 {
        let mut span = 0.25;
        while span < 1e4 && !is_enough(low + span, self.wetted(low + span)) {
            low += span;
            span *= 2.0;
        }
        for _ in 0..13 {
            span *= 0.5;
            low += if is_enough(low + span, self.wetted(low + span)) { 0.0 } else { span };
        }
        low + 0.5 * span
    }
}

/// The median fall between points half the list apart, which no rock or pool can sway.
fn slope_of(heights: &[f64], spacing: f64) -> f64 {
    let apart = heights.len() / 2;
    let mut falls: Vec<f64> = heights.iter().zip(&heights[apart..]).map(|(above, below)| above - below).collect();
    sort_by(&mut falls, f64::total_cmp);
    falls[falls.len() / 2] / (apart as f64 * spacing)
}

pub struct Backwater {
    pub outlet: Outlet,
    first: f64,
    spacing: f64,
    /// At each section: the level, and the speed of water 1 m deep.
    profile: Vec<[f64; 2]>,
}

impl Backwater {
    pub fn new(site: &Site, reach: &Reach, stream: Stream) -> Self {
        let count = ((reach.end - reach.start) / (1.5 * site.grid.step())).ceil().min(MAX_SECTIONS);
        let spacing = (reach.end - reach.start) / count;
        let first = reach.start + 0.5 * spacing;
        let section = |number: u32| Section::new(site, reach, first + f64::from(number) * spacing);
        let sections: Vec<Section> = (0..count as u32).map(section).collect();

        let end = site.key_at(reach.end);
        let last_few = ((12.0 * end.half_width / spacing) as usize).clamp(2, sections.len());
        let bottoms: Vec<f64> = sections[sections.len() - last_few..].iter().map(Section::bottom).collect();
        let run = last_few as f64 * spacing;
        let slopes = [slope_of(&bottoms, spacing), (site.key_at(reach.end - run).level - end.level) / run];
        let outlet = match (reach.receiver, slopes.into_iter().find(|slope| *slope > LEAST_SLOPE)) {
            (None, Some(slope)) => Outlet::Normal(slope.sqrt() / stream.manning.max(LEAST_MANNING)),
            (receiver, _) => Outlet::Level(receiver.unwrap_or(end.level)),
        };
        let levels = levels(&sections, spacing, outlet, stream);
        let flow = |(section, level): (&Section, f64)| [level, stream.discharge / section.wetted(level).conveyance];
        Self { outlet, first, spacing, profile: sections.iter().zip(levels).map(flow).collect() }
    }

    /// The level, and the speed of water 1 m deep.
    pub fn at(&self, along: f64) -> [f64; 2] {
        let number = (along - self.first) / self.spacing;
        let span = (number as usize).min(self.profile.len() - 2);
        let (above, below, t) = (self.profile[span], self.profile[span + 1], number - span as f64);
        [above[0] + (below[0] - above[0]) * t, above[1] + (below[1] - above[1]) * t.clamp(0.0, 1.0)]
    }
}

/// Slow water is ruled from downstream and fast water from upstream. Where both are possible, the one with more
/// momentum holds, and a jump lies between them.
fn levels(sections: &[Section], spacing: f64, outlet: Outlet, stream: Stream) -> Vec<f64> {
    let Stream { discharge, manning, gravity } = stream;
    let head = |level: f64, wet: &Wetted| level + (discharge / wet.area).powi(2) / (2.0 * gravity);
    let loss = |wet: &Wetted| spacing * (manning.max(LEAST_MANNING) * discharge / wet.conveyance).powi(2);
    let momentum = |wet: Wetted| discharge.powi(2) / (gravity * wet.area) + 0.5 * wet.squares;
    let is_slow = |wet: &Wetted| wet.width > 0.0 && discharge.powi(2) * wet.width <= gravity * wet.area.powi(3);
    let critical = |section: &Section| section.level_where(section.bottom(), |_, wet| is_slow(&wet));
    let criticals: Vec<f64> = sections.iter().map(critical).collect();

    let (last, mut levels) = (sections.len() - 1, criticals.clone());
    levels[last] = match outlet {
        Outlet::Normal(speed) => sections[last].level_where(levels[last], |_, wet| speed * wet.conveyance >= discharge),
        Outlet::Level(level) => level.max(levels[last]),
    };
    for number in (0..last).rev() {
        let below = head(levels[number + 1], &sections[number + 1].wetted(levels[number + 1]));
        let is_enough = |level: f64, wet: Wetted| head(level, &wet) - loss(&wet) >= below;
        levels[number] = sections[number].level_where(criticals[number], is_enough);
    }

    // A steep reach begins at its normal depth, as if it had come from afar.
    let bottoms: Vec<f64> = sections.iter().take(8).map(Section::bottom).collect();
    let fall = spacing * slope_of(&bottoms, spacing);
    for (number, section) in sections.iter().enumerate() {
        let above = number.checked_sub(1).map(|above| head(levels[above], &sections[above].wetted(levels[above])));
        let fast = section.level_where(section.bottom(), |level, wet| {
            level >= criticals[number] || loss(&wet) <= above.map_or(fall, |above| above - head(level, &wet))
        });
        if momentum(section.wetted(fast)) > momentum(section.wetted(levels[number])) {
            levels[number] = fast;
        }
    }
    levels
}
