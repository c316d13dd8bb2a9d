//! What a bake knows of each cell before it starts: the bed, other water, and where the cell lies on the river.

use super::grid::Grid;
use crate::gpu::shaders::water::flow_survey;
use crate::gpu::{Place, Reading};
use crate::terrain::Land;
use crate::terrain::{Course, Key};
use crate::water::Waters;
use crate::water::rocks::Rock;
use glam::{DVec2, IVec2, UVec2, Vec2};
use std::rc::Rc;

records! {
    in "water/flow_survey";
    SurveyRequest {
        first: Place,
        cell: Vec2,
        size: UVec2,
        channel: u32,
        padding: u32,
    }

    BedSample {
        bed: f32,
        still_level: f32,
        uncarved: f32,
    }
}

impl BedSample {
    /// Whether a lake or an ocean would lie here without the river.
    pub fn is_open_water(&self) -> bool {
        self.still_level > self.uncarved
    }
}

/// Asks the GPU, which alone knows the carved land.
pub fn survey(waters: &Waters, land: &Land, time: f64, channel: usize, grid: &Grid) -> Reading<Vec<BedSample>> {
    let (gpu, mut recorder) = (&waters.gpu, waters.gpu.record(0));
    let surface = waters.surface(land, &mut recorder, time);
    let (first, cell, size) = (Place::of(grid.middle(0)), grid.cell.as_vec2(), grid.size.as_uvec2());
    let request = SurveyRequest { first, cell, size, channel: channel as u32, padding: 0 };
    let bed_samples = gpu.storage("flow bed_samples", size_of::<BedSample>() * grid.count());
    let own = flow_survey::Bindings { request: recorder.push(request), bed_samples: &bed_samples };
    recorder.compute("flow survey").run_list(&flow_survey::SAMPLE_BED, &(own, surface), grid.count());
    recorder.submit();
    gpu.read(&bed_samples, grid.count())
}

/// In metres: down the river from its head, and from its middle.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub along: f32,
    pub aside: f32,
}

pub struct Site {
    pub grid: Grid,
    course: Rc<Course>,
    pub bed_samples: Vec<BedSample>,
    /// The samples' bed, with the rocks on it.
    pub beds: Vec<f32>,
    pub spots: Vec<Spot>,
}

impl Site {
    pub fn new(grid: Grid, course: Rc<Course>, bed_samples: Vec<BedSample>, rocks: &[Rock]) -> Self {
        let beds = bed_samples.iter().map(|sample| sample.bed).collect();
        let mut site = Self { grid, course, bed_samples, beds, spots: Vec::new() };
        site.spots = site.locate_cells();
        rocks.iter().for_each(|rock| site.add_rock(rock));
        site
    }

    pub fn length(&self) -> f64 {
        self.course.spacing * (self.course.keys.len() - 1) as f64
    }

    pub fn key_at(&self, along: f64) -> Key {
        let (keys, number) = (&self.course.keys, along.clamp(0.0, self.length()) / self.course.spacing);
        let span = (number as usize).min(keys.len() - 2);
        let (a, b, t) = (&keys[span], &keys[span + 1], number - span as f64);
        let mix = |a: f64, b: f64| a + (b - a) * t;
        Key {
            point: a.point.lerp(b.point, t),
            heading: a.heading.lerp(b.heading, t).normalize_or(a.heading),
            level: mix(a.level, b.level),
            half_width: mix(a.half_width, b.half_width),
            depth: mix(a.depth, b.depth),
            speed: mix(a.speed, b.speed),
        }
    }

    pub fn key_of(&self, index: usize) -> Key {
        self.key_at(self.spots[index].along.into())
    }

    /// Searches from the place `near` along the river, as the shaders' `section_at` does.
    fn locate(&self, point: DVec2, near: f64) -> Spot {
        let (keys, spacing) = (&self.course.keys, self.course.spacing);
        let past = |key: usize| (point - keys[key].point).dot(keys[key].heading);
        let mut span = ((near / spacing) as usize).min(keys.len() - 2);
        while span > 0 && past(span) < 0.0 {
            span -= 1;
        }
        while span + 2 < keys.len() && past(span + 1) > 0.0 {
            span += 1;
        }
        let (start, end) = (past(span), past(span + 1));
        let t = (start / (start - end).max(1e-9)).clamp(0.0, 1.0);
        let aside = point.distance(keys[span].point.lerp(keys[span + 1].point, t));
        Spot { along: ((span as f64 + t) * spacing + start.min(0.0) + end.max(0.0)) as f32, aside: aside as f32 }
    }

    /// Each cell starts its search from a neighbour that is nearer the river.
    fn locate_cells(&self) -> Vec<Spot> {
        let (grid, mut seeds) = (&self.grid, Vec::new());
        let mut spots = vec![Spot::default(); grid.count()];
        for (number, key) in self.course.keys.iter().enumerate() {
            if grid.distance_beyond(key.point) < key.half_width + self.course.spacing {
                let index = grid.index_near(key.point);
                spots[index] = self.locate(grid.middle(index), number as f64 * self.course.spacing);
                seeds.push(index);
            }
        }
        grid.flood(&seeds, |from, to, _| {
            spots[to] = self.locate(grid.middle(to), spots[from].along.into());
            true
        });
        spots
    }

    /// What stays in the upper half of the water, or above it as a bridge does, is no part of the bed.
    fn add_rock(&mut self, rock: &Rock) {
        let [low, high] = rock.bounds.map(|corner| self.grid.coordinates(self.grid.index_near(corner)));
        for at in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))) {
            let index = self.grid.index(at);
            let Some([bottom, top]) = rock.heights_at(self.grid.middle(index)) else { continue };
            let (bed, level) = (f64::from(self.beds[index]), self.key_of(index).level);
            if bottom <= bed.max(0.5 * (bed + level)) {
                self.beds[index] = bed.max(top) as f32;
            }
        }
    }
}
