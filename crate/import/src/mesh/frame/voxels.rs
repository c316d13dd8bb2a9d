//! A mesh as coarse voxels, which show its form whatever state its triangles are in.

use glam::Vec3;

use crate::mesh::soup::Soup;

/// Voxels along each side of the bounds, so they are no cubes. A row of them is the bits of a `u64`.
pub const SIDE: usize = 64;
/// On the area of a voxel's face, and in all.
const SAMPLES_EACH: f64 = 5.0;
const MAX_SAMPLES: f64 = 400_000.0;

/// A value for each layer across an axis.
pub type Layers = [f32; SIDE];

/// The two axes other than this one.
pub fn across(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

/// In rows along one axis, which are ordered by the two axes `across` it.
#[derive(Clone)]
pub struct Voxels {
    axis: usize,
    rows: Vec<u64>,
}

impl Voxels {
    fn none(axis: usize) -> Self {
        Self { axis, rows: vec![0; SIDE * SIDE] }
    }

    fn mark(&mut self, at: [usize; 3]) {
        let [u, v] = across(self.axis);
        self.rows[at[u] * SIDE + at[v]] |= 1 << at[self.axis];
    }

    /// Those that the surface passes through.
    pub fn of(soup: &Soup, [least, greatest]: [Vec3; 2]) -> Self {
        let size = ((greatest - least) / SIDE as f32).max(Vec3::splat(f32::MIN_POSITIVE));
        let triangles = || soup.triangles.iter().map(|face| soup.positions(face).map(|point| (point - least) / size));
        let area = |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).length()) / 2.0;
        let density = (MAX_SAMPLES / triangles().map(area).sum::<f64>()).min(SAMPLES_EACH);
        let (mut voxels, mut due, mut taken) = (Self::none(0), 0.0, 0_u32);
        for corners @ [a, b, c] in triangles() {
            due += density * area(corners);
            while f64::from(taken) < due && f64::from(taken) < MAX_SAMPLES {
                taken += 1;
                // The R2 sequence (Roberts 2018) in fixed point, folded into the triangle.
                let share = |step: u32| taken.wrapping_mul(step) as f32 / u32::MAX as f32;
                let (u, v) = (share(3_242_174_889), share(2_447_445_413));
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                let Vec3 { x, y, z } = a + (b - a) * u + (c - a) * v;
                voxels.mark([(x as usize).min(SIDE - 1), (y as usize).min(SIDE - 1), (z as usize).min(SIDE - 1)]);
            }
        }
        voxels
    }

    /// The same voxels, in rows along an axis.
    fn along(&self, axis: usize) -> Self {
        if axis == self.axis {
            return self.clone();
        }
        let (mut turned, mut at, [u, v]) = (Self::none(axis), [0; 3], across(self.axis));
        for (index, mut row) in self.rows.iter().copied().enumerate() {
            (at[u], at[v]) = (index / SIDE, index % SIDE);
            while row != 0 {
                at[self.axis] = row.trailing_zeros() as usize;
                turned.mark(at);
                row &= row - 1;
            }
        }
        turned
    }

    /// Changes each row along an axis.
    pub fn map(&self, axis: usize, change: impl Fn(u64) -> u64) -> Self {
        Self { axis, rows: self.along(axis).rows.into_iter().map(change).collect() }
    }

    fn join(&self, other: &Self, rule: fn(u64, u64) -> u64) -> Self {
        let rows = self.rows.iter().zip(other.along(self.axis).rows).map(|(&ours, theirs)| rule(ours, theirs));
        Self { axis: self.axis, rows: rows.collect() }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.join(other, |a, b| a & b)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.join(other, |a, b| a | b)
    }

    pub fn count(&self) -> f32 {
        self.rows.iter().map(|row| row.count_ones()).sum::<u32>() as f32
    }

    /// With all that lies between the first and the last of each row along an axis.
    pub fn spanned(&self, axis: usize) -> Self {
        self.map(axis, |row| if row == 0 { 0 } else { !before(row) & !after(row) })
    }

    pub fn areas(&self, axis: usize) -> Layers {
        let Self { rows, .. } = self.along((axis + 2) % 3);
        std::array::from_fn(|layer| rows[layer * SIDE..][..SIDE].iter().map(|row| row.count_ones()).sum::<u32>() as f32)
    }

    /// The width of its outline in each layer across `axis`, as it is seen along another.
    pub fn widths(&self, axis: usize, seen_along: usize) -> Layers {
        self.map(seen_along, |row| u64::from(row != 0)).areas(axis)
    }

    /// Its image in a mirror half-way between two layers.
    pub fn mirrored(&self, axis: usize, [first, last]: [usize; 2]) -> Self {
        self.map(axis, |row| (row.reverse_bits() >> (SIDE - 1 - last)) << first)
    }
}

/// The voxels of a row that come before its first, and after its last. An empty row has neither.
pub fn before(row: u64) -> u64 {
    if row == 0 { 0 } else { (1 << row.trailing_zeros()) - 1 }
}

pub fn after(row: u64) -> u64 {
    before(row.reverse_bits()).reverse_bits()
}
