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

/// Of all their points, the one that is nearest to the origin.
pub fn nearest_point(areas: impl IntoIterator<Item = Area>) -> Option<DVec2> {
    let points = areas.into_iter().map(|[low, high]| DVec2::ZERO.clamp(low, high));
    points.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}
