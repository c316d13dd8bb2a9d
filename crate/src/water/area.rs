//! Rectangles on the ground.

use glam::DVec2;

/// The lowest and the highest corner.
pub type Area = [DVec2; 2];

pub fn longest_side([low, high]: Area) -> f64 {
    (high - low).max_element()
}

pub fn grown([low, high]: Area, margin: f64) -> Area {
    [low - margin, high + margin]
}

pub fn joined(a: Area, b: Area) -> Area {
    [a[0].min(b[0]), a[1].max(b[1])]
}

pub fn overlap(a: Area, b: Area) -> Option<Area> {
    Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|[low, high]| low.cmple(*high).all())
}
