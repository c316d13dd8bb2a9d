//! The B-spline patches of a higher-order GDF file (`IGDEF = 1`; WAMIT User Manual, section 7.6), cut into panels.

use glam::Vec3;

use super::Panel;

const MAX_ORDER: usize = 16;
/// Along a patch. A whole circle in this many steps loses 0.3% of its area.
const MAX_STEPS: usize = 48;
const FEWEST_STEPS: usize = 4;
/// Over all patches, unless they have more spans than this.
const USUAL_PANELS: usize = 40_000;

struct Basis<'a> {
    order: usize,
    spans: usize,
    knots: &'a [f32],
    /// In each span.
    steps: usize,
}

pub struct Patch<'a> {
    bases: [Basis<'a>; 2],
    /// With u running fastest.
    points: &'a [[f32; 3]],
}

pub enum Fault {
    Ended,
    Malformed,
}

impl Basis<'_> {
    fn size(&self) -> usize {
        self.spans + self.order - 1
    }

    /// At each step, the first of the functions that are not zero, and their values (the Cox-de Boor recursion).
    fn samples(&self) -> Vec<(usize, [f32; MAX_ORDER])> {
        let knot = |index: usize| f64::from(self.knots[index]);
        let spans = (self.order - 1..self.size()).filter(|&span| knot(span) < knot(span + 1));
        let end = spans.clone().next_back().map(|span| (span, self.steps));
        let sample = |(span, step): (usize, usize)| {
            let at = knot(span) + (knot(span + 1) - knot(span)) * step as f64 / self.steps as f64;
            let mut values = [0.0; MAX_ORDER];
            values[0] = 1.0;
            for degree in 1..self.order {
                for index in (0..degree).rev() {
                    let (low, high) = (knot(span + 1 + index - degree), knot(span + 1 + index));
                    let onward = values[index] * (at - low) / (high - low);
                    values[index + 1] += onward;
                    values[index] -= onward;
                }
            }
            (span + 1 - self.order, values.map(|value| value as f32))
        };
        spans.flat_map(|span| (0..self.steps).map(move |step| (span, step))).chain(end).map(sample).collect()
    }
}

impl<'a> Patch<'a> {
    /// Takes one of `count` patches from the start of `values`.
    pub fn take(values: &mut &'a [f32], count: usize) -> Result<Self, Fault> {
        let mut take = |count: usize| values.split_off(..count).ok_or(Fault::Ended);
        let sizes = take(4)?;
        // The same along every patch, so that neighbours meet at their corners.
        let steps = (USUAL_PANELS / count).isqrt().clamp(FEWEST_STEPS, MAX_STEPS);
        let mut basis = |spans: f32, order: f32| {
            let is_whole = spans.fract() == 0.0 && order.fract() == 0.0;
            if !(is_whole && (1.0..1e4).contains(&spans) && (2.0..=MAX_ORDER as f32).contains(&order)) {
                return Err(Fault::Malformed);
            }
            let (spans, order) = (spans as usize, order as usize);
            let knots = take(spans + 2 * order - 1)?;
            let basis = Basis { order, spans, knots, steps: steps.div_ceil(spans) };
            if knots.is_sorted() && knots[order - 1] < knots[basis.size()] { Ok(basis) } else { Err(Fault::Malformed) }
        };
        let bases = [basis(sizes[0], sizes[2])?, basis(sizes[1], sizes[3])?];
        let points = take(3 * bases[0].size() * bases[1].size())?.as_chunks().0;
        Ok(Self { bases, points })
    }

    /// At most.
    pub fn panel_count(&self) -> u64 {
        self.bases.iter().map(|basis| (basis.spans * basis.steps) as u64).product()
    }

    pub fn panels(&self) -> Vec<Panel> {
        let [along, across] = &self.bases;
        let columns = along.samples();
        let mut grid = Vec::new();
        for (first_row, row_weights) in across.samples() {
            grid.extend(columns.iter().map(|(first_column, column_weights)| {
                let row = |row: usize| {
                    let points = &self.points[(first_row + row) * along.size() + first_column..][..along.order];
                    points.iter().zip(column_weights).map(|(&point, weight)| Vec3::from(point) * weight).sum::<Vec3>()
                };
                (0..across.order).map(|index| row(index) * row_weights[index]).sum::<Vec3>()
            }));
        }
        let width = columns.len();
        // The cross product of u and v points into the body.
        let starts = (0..grid.len() - width).filter(|at| at % width + 1 < width);
        starts.map(|at| [at, at + width, at + width + 1, at + 1].map(|corner| grid[corner])).collect()
    }
}
