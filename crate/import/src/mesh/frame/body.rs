//! What is left of a mesh when its hollows are filled and its masts, sails and rails are worn away.

use glam::Vec3;

use super::voxels::{SIDE, Voxels, after, before};

/// A layer with less than this share of the largest one's area is a spar's or a fin's, and not the body's.
const LEAST_LAYER: f32 = 0.08;

pub struct Body {
    pub voxels: Voxels,
    /// Of one voxel, in the file's units.
    size: Vec3,
    /// The first and the last layer on each axis.
    layers: [[usize; 2]; 3],
    /// On each axis, the share of it that is a hollow open toward the low end, and toward the high one.
    pub hollows: [[f32; 2]; 3],
    /// On each axis, the share of it that has a twin in a mirror.
    pub symmetry: [f32; 3],
}

impl Body {
    /// `None` for a mesh that is all thin.
    pub fn of(surface: &Voxels, extent: Vec3) -> Option<Self> {
        // Walls on two axes make an inside, since a hollow has none overhead.
        let [x, y, z] = [0, 1, 2].map(|axis| surface.spanned(axis));
        let filled = x.and(&y.or(&z)).or(&y.and(&z));
        let mut voxels = (0..3).fold(filled, |worn, axis| worn.map(axis, |row| row & row << 1 & row >> 1));
        let layers = [0, 1, 2].map(|axis| {
            let areas = voxels.areas(axis);
            let is_stout = |area: &f32| *area > LEAST_LAYER * greatest(&areas);
            Some([areas.iter().position(is_stout)?, areas.iter().rposition(is_stout)?])
        });
        let layers = [layers[0]?, layers[1]?, layers[2]?];
        for (axis, [first, last]) in layers.into_iter().enumerate() {
            voxels = voxels.map(axis, |row| row & !before(1 << first) & !after(1 << last));
        }
        let count = voxels.count().max(1.0);
        let share = |other: Voxels| other.and(&voxels).count() / count;
        let hollows = [0, 1, 2].map(|axis| [before, after].map(|beyond| share(surface.map(axis, beyond))));
        let symmetry = [0, 1, 2].map(|axis| share(voxels.mirrored(axis, layers[axis])));
        Some(Self { voxels, size: extent / SIDE as f32, layers, hollows, symmetry })
    }

    /// In the file's units, with the layers that were worn away.
    pub fn extent(&self, axis: usize) -> f32 {
        (self.layers[axis][1] - self.layers[axis][0] + 3) as f32 * self.size[axis]
    }

    /// How far thin parts reach beyond its low and its high end.
    pub fn reaches(&self, axis: usize) -> [f32; 2] {
        let [first, last] = self.layers[axis];
        [first - 1, SIDE - 2 - last].map(|layers| layers as f32 * self.size[axis])
    }

    /// The widths of its outline along an axis, as it is seen along another.
    pub fn outline(&self, axis: usize, seen_along: usize) -> Vec<f32> {
        self.within(axis, &self.voxels.widths(axis, seen_along)).to_vec()
    }

    /// The part of a list by layer that is the body's.
    pub fn within<'a>(&self, axis: usize, by_layer: &'a [f32]) -> &'a [f32] {
        &by_layer[self.layers[axis][0]..=self.layers[axis][1]]
    }
}

/// The mean of a share of the values at the start, and at the end.
pub fn end_means(values: &[f32], share: f32) -> [f32; 2] {
    let count = ((values.len() as f32 * share).round() as usize).clamp(1, values.len());
    [&values[..count], &values[values.len() - count..]].map(|end| end.iter().sum::<f32>() / count as f32)
}

pub fn greatest(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}

/// Whether an outline with these widths along it narrows toward an end, as a hull's does.
pub fn is_pointed(widths: &[f32]) -> bool {
    end_means(widths, 0.06).iter().any(|&end| end < 0.72 * greatest(widths))
}
