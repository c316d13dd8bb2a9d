//! Which water body owns a ground point, for tools that lay water out. `shaders/water/extent.wesl` answers for the GPU.

use crate::scene::Water;
use crate::terrain::Course;
use glam::DVec2;

/// Some of a scene's bodies, each with its index there.
pub struct Owners<'a>(Vec<(usize, &'a Water, Option<Course>)>);

impl<'a> Owners<'a> {
    pub fn new(waters: impl Iterator<Item = (usize, &'a Water)>) -> Self {
        Self(waters.map(|(index, water)| (index, water, water.is_river().then(|| Course::new(&water.path)))).collect())
    }

    /// The owner's index and its still level there, whether or not land hides it. A river takes its area from a lake, a
    /// lake from an ocean, and a later body from an earlier one of its kind.
    pub fn at(&self, point: DVec2) -> Option<(usize, f64)> {
        let claims = self.0.iter().filter_map(|(index, water, course)| {
            Some((water.r#type as u8, *index, level_at(water, course.as_ref(), point)?))
        });
        claims.max_by_key(|&(kind, index, _)| (kind, index)).map(|(_, index, level)| (index, level))
    }
}

fn level_at(water: &Water, course: Option<&Course>, point: DVec2) -> Option<f64> {
    if let Some(key) = course.map(|course| course.nearest_key(point)) {
        return (key.point.distance(point) < key.half_width).then_some(key.level);
    }
    water.covers(point).then_some(water.level)
}
