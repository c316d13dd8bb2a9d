//! The outside of any heap of triangles: air floods a grid of voxels from its walls, and the faces at which it stops
//! are drawn in to the triangles. Gaps narrower than a voxel are bridged, and hollows open to the air stay hollow.

use glam::{DVec3, IVec3};

use crate::mesh::Distinct;
use crate::mesh::surface::{Surface, area_vector, bounds};

const MAX_VOXELS: f64 = 150_000.0;
const MAX_VOXELS_ALONG: f64 = 128.0;
const MAX_SAMPLES: f64 = 16e6;
const SAMPLES_PER_VOXEL: f64 = 2.5;

#[derive(Clone, Copy, PartialEq)]
enum Voxel {
    Enclosed,
    Touched,
    Air,
}

/// Voxels, each with the point of the surface that is nearest to its least corner. The outermost are empty.
pub struct Grid {
    origin: DVec3,
    side: f64,
    counts: IVec3,
    voxels: Vec<Voxel>,
    nearest: Vec<(f64, DVec3)>,
    /// The faces between air and touched voxels, and the corner of the grid that each of their points is.
    faces: Vec<[u32; 3]>,
    corners: Distinct<IVec3>,
}

/// The corners with the one that faces the longest side first, and the numbers of rows and columns to sample.
fn sampling([a, b, c]: [DVec3; 3], voxel: f64) -> ([DVec3; 3], f64, f64) {
    let base = |[_, from, to]: [DVec3; 3]| from.distance(to);
    let longer = |best: [DVec3; 3], other: [DVec3; 3]| if base(other) > base(best) { other } else { best };
    let corners = [[b, c, a], [c, a, b]].into_iter().fold([a, b, c], longer);
    let height = 2.0 * area_vector(corners).length() / base(corners).max(1e-12);
    let steps = |length: f64| (length * SAMPLES_PER_VOXEL / voxel).ceil().max(1.0);
    (corners, steps(height), steps(base(corners)))
}

impl Grid {
    pub fn flooded(surface: &Surface) -> Self {
        let mut grid = Self::around(surface);
        for corners in surface.corners() {
            let ([apex, from, to], rows, _) = sampling(corners, grid.side);
            for row in 0..=rows as usize {
                let [start, end] = [from, to].map(|base| base.lerp(apex, row as f64 / rows));
                let steps = (start.distance(end) * SAMPLES_PER_VOXEL / grid.side).ceil().max(1.0);
                (0..=steps as usize).for_each(|step| grid.touch(start.lerp(end, step as f64 / steps)));
            }
        }
        grid.flood();
        grid
    }

    /// A closed surface on the outermost triangles. Where they enclose nothing, it is `wall` thick.
    pub fn into_skin(mut self, wall: f64) -> Surface {
        let points = self.corners.iter().map(|corner| corner.as_dvec3()).collect();
        let mut skin = Surface { points, triangles: std::mem::take(&mut self.faces) };
        let outward = skin.point_areas();
        let overhead = self.origin + self.counts.as_dvec3() * self.side * DVec3::new(0.5, 1.0, 0.5);
        for ((point, &corner), outward) in skin.points.iter_mut().zip(&self.corners).zip(outward) {
            let (on_surface, outward) = (self.nearest[self.index(corner)].1, outward.normalize_or_zero());
            // The wall goes on the side that faces in and up, so that a hull displaces what was drawn.
            let share = (0.5 + 20.0 * outward.dot((overhead - on_surface).normalize_or_zero())).clamp(0.02, 0.98);
            let offset = if wall == 0.0 || self.is_near_enclosed(corner) { 0.0 } else { share * wall };
            *point = on_surface + outward * offset;
        }
        skin
    }

    pub fn enclosed_volume(&self) -> f64 {
        self.voxels.iter().filter(|&&voxel| voxel == Voxel::Enclosed).count() as f64 * self.side.powi(3)
    }

    pub fn passes_enclosed(&self, line: [DVec3; 2]) -> bool {
        self.along(line).any(|voxel| voxel == Voxel::Enclosed)
    }

    /// Whether a line keeps out of the open air, and in or beside what is enclosed.
    pub fn is_sealed(&self, line @ [from, to]: [DVec3; 2]) -> bool {
        self.along(line).all(|voxel| voxel != Voxel::Air) && self.is_near_enclosed(self.voxel_at(from.midpoint(to)))
    }

    fn along(&self, [from, to]: [DVec3; 2]) -> impl Iterator<Item = Voxel> {
        let steps = (from.distance(to) / self.side).ceil().max(1.0);
        let point = move |step: usize| from.lerp(to, (step as f64 + 0.5) / steps);
        (0..steps as usize).map(move |step| self.voxels[self.index(self.voxel_at(point(step)))])
    }

    fn voxel_at(&self, point: DVec3) -> IVec3 {
        ((point - self.origin) / self.side).as_ivec3().clamp(IVec3::ONE, self.counts - 2)
    }

    fn around(surface: &Surface) -> Self {
        let [least, greatest] = bounds(surface.corners().flatten());
        let extent = greatest - least;
        let samples = |side: f64| -> f64 {
            surface.corners().map(|corners| sampling(corners, side)).map(|(_, rows, columns)| rows * columns).sum()
        };
        let mut side = (extent.max_element() / MAX_VOXELS_ALONG).max((extent.element_product() / MAX_VOXELS).cbrt());
        side = side.max(1e-5);
        while side < 0.25 && samples(side) > MAX_SAMPLES {
            side *= 1.5;
        }
        let counts = (extent / side).ceil().as_ivec3() + 4;
        let total = counts.element_product() as usize;
        let (voxels, nearest) = (vec![Voxel::Enclosed; total], vec![(f64::INFINITY, DVec3::ZERO); total]);
        Self {
            origin: least - 1.43 * side,
            side,
            counts,
            voxels,
            nearest,
            faces: Vec::new(),
            corners: Distinct::default(),
        }
    }

    fn index(&self, at: IVec3) -> usize {
        (at.x + self.counts.x * (at.y + self.counts.y * at.z)) as usize
    }

    fn is_near_enclosed(&self, corner: IVec3) -> bool {
        let around = (0..64).map(|bits| corner + IVec3::new(bits & 3, bits >> 2 & 3, bits >> 4) - 2);
        around.map(|at| at.clamp(IVec3::ZERO, self.counts - 1)).any(|at| self.voxels[self.index(at)] == Voxel::Enclosed)
    }

    fn touch(&mut self, point: DVec3) {
        let place = (point - self.origin) / self.side;
        let voxel = self.voxel_at(point);
        let index = self.index(voxel);
        self.voxels[index] = Voxel::Touched;
        for corner in (0..8).map(|bits| voxel + IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2)) {
            let (index, distance) = (self.index(corner), place.distance_squared(corner.as_dvec3()));
            if distance < self.nearest[index].0 {
                self.nearest[index] = (distance, point);
            }
        }
    }

    fn flood(&mut self) {
        let mut waiting = vec![IVec3::ZERO];
        self.voxels[0] = Voxel::Air;
        while let Some(air) = waiting.pop() {
            for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let next = air + IVec3::AXES[axis] * step;
                if !(0..self.counts[axis]).contains(&next[axis]) {
                    continue;
                }
                let index = self.index(next);
                if self.voxels[index] == Voxel::Enclosed {
                    self.voxels[index] = Voxel::Air;
                    waiting.push(next);
                } else if self.voxels[index] == Voxel::Touched {
                    let (first, u, v) = (air.max(next), IVec3::AXES[(axis + 1) % 3], IVec3::AXES[(axis + 2) % 3]);
                    let (u, v) = if step < 0 { (u, v) } else { (v, u) };
                    let [a, b, c, d] =
                        [first, first + u, first + u + v, first + v].map(|at| self.corners.insert_full(at).0 as u32);
                    self.faces.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
    }
}
