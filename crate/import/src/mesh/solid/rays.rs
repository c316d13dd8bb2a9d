//! Measures what closed shells enclose, however they overlap, along a bundle of parallel rays.

use glam::{DMat3, DMat4, DVec3, EulerRot};

use crate::mesh::surface::{Surface, area_vector, bounds, outer_product};

/// About how many times rays cross the surface: to measure a volume to near a thousandth, and to look for overlaps.
pub const FINE: f64 = 200_000.0;
pub const COARSE: f64 = 10_000.0;
const LEAST_SPACING: f64 = 5e-4;
/// Rows of rays over all triangles, which bounds the time that slivers take.
const MAX_ROWS: f64 = 3e7;

/// The stretch of a ray from one crossing of the surface to the next.
pub struct Span {
    pub ends: [DVec3; 2],
    /// How many shells it lies in.
    pub winding: i32,
    /// The cross-section that its ray stands for.
    area: f64,
}

impl Span {
    /// As `Surface::second_moments`.
    pub fn second_moments(&self) -> DMat4 {
        let [from, to] = self.ends;
        let spread = outer_product(from.midpoint(to).extend(1.0)) + outer_product((to - from).extend(0.0)) / 12.0;
        spread * (self.area * from.distance(to))
    }
}

pub fn spans(surface: &Surface, crossings: f64) -> Vec<Span> {
    // Askew, since rays along a thin wall would miss it.
    let turn = DMat3::from_euler(EulerRot::XYZ, 0.67, 0.59, 0.31);
    let turned = || surface.corners().map(|corners| corners.map(|corner| turn * corner));
    let shadow: f64 = turned().map(|corners| area_vector(corners).z.abs()).sum();
    let heights: f64 = turned().map(bounds).map(|[low, high]| high.y - low.y).sum();
    let spacing = (shadow / crossings).sqrt().max(heights / MAX_ROWS).max(LEAST_SPACING);

    let mut crossings = Vec::new();
    for corners in turned() {
        let step = if area_vector(corners).z < 0.0 { 1 } else { -1 };
        let corners = corners.map(|corner| corner / spacing);
        rasterise(corners, |ray, depth| crossings.push((ray, depth, step)));
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let mut spans = Vec::new();
    for ray in crossings.chunk_by(|a, b| a.0 == b.0) {
        let ([x, y], mut winding) = (ray[0].0.map(f64::from), 0);
        for pair in ray.windows(2) {
            winding += pair[0].2;
            let ends = [pair[0].1, pair[1].1].map(|depth| turn.transpose() * DVec3::new(x, y, depth) * spacing);
            spans.push(Span { ends, winding, area: spacing * spacing });
        }
    }
    spans
}

/// Visits the whole x and y within a triangle, with its z there. One on a shared side goes to one triangle alone.
fn rasterise(mut corners: [DVec3; 3], mut visit: impl FnMut([i32; 2], f64)) {
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [low, middle, high] = corners;
    for row in low.y.ceil() as i32..high.y.ceil() as i32 {
        let y = f64::from(row);
        let cut = |from: DVec3, to: DVec3| from.lerp(to, (y - from.y) / (to.y - from.y));
        let (long, short) = (cut(low, high), if y < middle.y { cut(low, middle) } else { cut(middle, high) });
        let (left, right) = if long.x < short.x { (long, short) } else { (short, long) };
        for column in left.x.ceil() as i32..right.x.ceil() as i32 {
            visit([column, row], left.lerp(right, (f64::from(column) - left.x) / (right.x - left.x)).z);
        }
    }
}

/// The second moments of the space in any shell. Only the overlaps are sampled, so without them this is exact.
pub fn union(surface: &Surface, spans: &[Span]) -> DMat4 {
    let surplus = |span: &Span| span.second_moments() * f64::from(span.winding - i32::from(span.winding != 0));
    surface.second_moments() - spans.iter().map(surplus).sum::<DMat4>()
}
