//! Lowers a river whose path is above the land until its banks hold it.

use super::course::{Course, Key};
use crate::gpu::Reading;
use crate::scene::{Scene, Water};
use glam::{DVec2, Vec4};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Where the land is sampled across each key, in half widths: the middle, the waterlines, and the valley's sides.
const ACROSS: [f64; 7] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0];
/// A path that is too high by half its depth, and by no more than these metres, stays as it is. At twice that, when its
/// bed no longer touches the land, it is lowered all the way.
const MAX_TOLERANCE: f64 = 0.75;

#[derive(Default)]
pub struct Grounding {
    /// Each river's index among the water bodies, and its line as the path has it.
    courses: Vec<(usize, Course)>,
    /// The uncarved land at `points`. Empty with no land, and until a graph's heights have been read back.
    pub heights: Vec<f64>,
    pub awaited: Option<Reading<Vec<Vec4>>>,
    waters: Vec<Water>,
}

impl Grounding {
    pub fn new(scene: &Scene) -> Self {
        let rivers = scene.water.iter().enumerate().filter(|(_, water)| water.is_river());
        let courses = rivers.map(|(body, water)| (body, Course::new(&water.path))).collect();
        let mut grounding = Self { courses, ..Self::default() };
        grounding.meet(scene);
        grounding
    }

    /// Takes on the other water of a scene with the same paths, and returns whether that could move a river.
    pub fn meet(&mut self, scene: &Scene) -> bool {
        let [before, now] = [&self.waters, &scene.water].map(|waters| {
            waters.iter().map(|water| (water.r#type, water.level, &water.outline, &water.holes, water.flow.is_some()))
        });
        let is_new = !self.courses.is_empty() && !before.eq(now);
        if is_new {
            self.waters.clone_from(&scene.water);
        }
        is_new
    }

    pub fn points(&self) -> Vec<DVec2> {
        self.courses.iter().flat_map(|(_, course)| &course.keys).flat_map(points_across).collect()
    }

    /// Takes in the heights if they have arrived, and returns whether they just did.
    pub fn poll(&mut self) -> bool {
        let poll = |reading: &mut Reading<_>| reading.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Some(Poll::Ready(samples)) = self.awaited.as_mut().map(poll) else { return false };
        self.heights = samples.unwrap_or_default().iter().map(|sample: &Vec4| sample.x.into()).collect();
        self.awaited = None;
        true
    }

    pub fn courses(&self) -> Vec<(usize, Rc<Course>)> {
        let mut sections = self.heights.as_chunks().0.iter();
        let lowered = |(body, course): &(usize, Course)| {
            // Water that has come down does not climb again, so it cuts through whatever rises after that.
            let (mut course, mut ceiling) = (course.clone(), f64::MAX);
            for (key, land) in course.keys.iter_mut().zip(&mut sections) {
                let level = self.level_on(key, land, self.waters[*body].flow.is_some());
                if level < key.level {
                    ceiling = ceiling.min(level);
                }
                key.level = key.level.min(ceiling);
            }
            (*body, Rc::new(course))
        };
        self.courses.iter().map(lowered).collect()
    }

    fn level_on(&self, key: &Key, land: &[f64; ACROSS.len()], is_baked: bool) -> f64 {
        let tolerance = MAX_TOLERANCE.min(0.5 * key.depth);
        if land[0] > key.level - tolerance {
            return key.level;
        }
        let points = points_across(key);
        let [middle, left, right, far @ ..]: [f64; ACROSS.len()] =
            std::array::from_fn(|index| self.surface_at(points[index], land[index]));
        let bank = left.min(right);
        let mut held = middle.max(bank);
        if is_baked {
            // A baked flow finds its own level, so its path may be anywhere in a valley, or have its bed on the land.
            held = (held + key.depth).max(left.max(far[0]).max(far[2]).min(right.max(far[1]).max(far[3])));
        }
        key.level + (bank - key.level) * ((key.level - held) / tolerance - 1.0).clamp(0.0, 1.0)
    }

    /// Of the land, or of a lake or an ocean over it.
    fn surface_at(&self, point: DVec2, land: f64) -> f64 {
        let over = self.waters.iter().filter(|water| !water.is_river() && water.level > land && water.covers(point));
        over.map(|water| water.level).fold(land, f64::max)
    }
}

fn points_across(key: &Key) -> [DVec2; ACROSS.len()] {
    ACROSS.map(|aside| key.point + key.heading.perp() * (aside * key.half_width))
}
