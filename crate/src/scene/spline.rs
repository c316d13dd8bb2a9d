//! The curve that a river takes through the points of its path.

use super::RiverPoint;
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, Vec4Swizzles};

/// The river at one place on its spline.
pub struct Station {
    pub point: DVec2,
    /// Downstream, of any length.
    pub tangent: DVec2,
    /// Level, half width, depth and speed.
    pub values: DVec4,
}

/// Between `ends`, whose slopes are by the share `t` of the span.
fn hermite(ends: [DVec4; 2], slopes: [DVec4; 2], t: f64) -> DVec4 {
    ends[0].lerp(ends[1], t * t * (3.0 - 2.0 * t)) + t * (1.0 - t) * ((1.0 - t) * slopes[0] - t * slopes[1])
}

fn hermite_slope(ends: [DVec4; 2], slopes: [DVec4; 2], t: f64) -> DVec4 {
    6.0 * t * (1.0 - t) * (ends[1] - ends[0])
        + (1.0 - t) * (1.0 - 3.0 * t) * slopes[0]
        + t * (3.0 * t - 2.0) * slopes[1]
}

impl Station {
    /// `path` has two points or more, which lie `along` it at 0, 1, 2 and so on.
    pub fn on(path: &[RiverPoint], along: f64) -> Self {
        let place = |index: usize| DVec3::from(path[index].position).xz();
        let values = |index: usize| {
            let point = &path[index];
            DVec4::new(point.position[1], point.width / 2.0, point.depth, point.speed)
        };
        let last = path.len() - 1;
        // In the middle of a drag, two points may lie over each other.
        let chord = |span: usize| place(span).distance(place(span + 1)).max(1e-6);
        let spans_about = |index: usize| [index.max(1) - 1, index.min(last - 1)];
        // Halving the angle between the chords keeps the line free of loops however unevenly the points lie.
        let heading = |index: usize| {
            let [before, after] = spans_about(index).map(|span| (place(span + 1) - place(span)) / chord(span));
            (0.5 * (before + after)).extend(0.0).extend(0.0)
        };
        // The harmonic mean never overshoots, so a river that falls from point to point falls all the way
        // (Fritsch and Butland 1984).
        let rates = |index: usize| {
            let [before, after] = spans_about(index).map(|span| (values(span + 1) - values(span)) / chord(span));
            DVec4::select((before * after).cmpgt(DVec4::ZERO), 2.0 * before * after / (before + after), DVec4::ZERO)
        };
        let span = (along as usize).min(last - 1);
        let (ends, t) = ([span, span + 1], along - span as f64);
        let places = ends.map(|end| place(end).extend(0.0).extend(0.0));
        let headings = ends.map(|end| heading(end) * chord(span));
        Self {
            point: hermite(places, headings, t).xy(),
            tangent: hermite_slope(places, headings, t).xy(),
            values: hermite(ends.map(values), ends.map(|end| rates(end) * chord(span)), t),
        }
    }
}
