//! A mesh as coarse voxels, which show its form whatever state its triangles are in.

use glam::{IVec3, Vec3};

use crate::mesh::soup::Soup;

/// Voxels along each side of the bounds, so they are no cubes.
pub const SIDE: i32 = 64;
const SAMPLES: f32 = 400_000.0;
/// A layer with less than this share of the largest one's area is a spar's or a fin's, and not the body's.
const LEAST_LAYER: f32 = 0.08;

#[derive(Clone)]
pub struct Voxels {
    marks: Vec<bool>,
    /// Of one voxel, in the file's units.
    pub size: Vec3,
}

pub fn places() -> impl Iterator<Item = IVec3> {
    (0..SIDE.pow(3)).map(|index| IVec3::new(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE))
}

/// The two axes other than this one.
pub fn across(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

fn index(at: IVec3) -> usize {
    ((at.z * SIDE + at.y) * SIDE + at.x) as usize
}

impl Voxels {
    /// Those that the surface passes through.
    pub fn of(soup: &Soup, [least, greatest]: [Vec3; 2]) -> Self {
        let size = ((greatest - least) / SIDE as f32).max(Vec3::splat(f32::MIN_POSITIVE));
        let triangles = || soup.triangles.iter().map(|face| soup.positions(face).map(|point| (point - least) / size));
        let area = |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).length());
        let density = f64::from(SAMPLES) / triangles().map(area).sum::<f64>();
        let (mut marks, mut due, mut taken) = (vec![false; SIDE.pow(3) as usize], 0.0, 0_u32);
        for corners @ [a, b, c] in triangles().filter(|_| density.is_finite()) {
            due += density * area(corners);
            while f64::from(taken) < due {
                taken += 1;
                // The R2 sequence (Roberts 2018), folded into the triangle.
                let [u, v] = [0.754_877_666_246_7, 0.569_840_290_998_1].map(|step| (f64::from(taken) * step).fract());
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                let point = a + (b - a) * u as f32 + (c - a) * v as f32;
                marks[index(point.as_ivec3().clamp(IVec3::ZERO, IVec3::splat(SIDE - 1)))] = true;
            }
        }
        Self { marks, size }
    }

    pub fn has(&self, at: IVec3) -> bool {
        at.min_element() >= 0 && at.max_element() < SIDE && self.marks[index(at)]
    }

    pub fn marked(&self) -> impl Iterator<Item = IVec3> {
        places().filter(|&at| self.has(at))
    }

    fn select(&self, test: impl Fn(IVec3) -> bool) -> Self {
        Self { marks: places().map(test).collect(), size: self.size }
    }

    /// For each line along an axis, its first and its last marked voxel. The first is the greater if it has none.
    pub fn ends(&self, axis: usize) -> impl Fn(IVec3) -> [i32; 2] + use<> {
        let [u, v] = across(axis);
        let line = move |at: IVec3| (at[u] * SIDE + at[v]) as usize;
        let mut ends = vec![[SIDE, -1]; SIDE.pow(2) as usize];
        for at in self.marked() {
            let [first, last] = &mut ends[line(at)];
            (*first, *last) = (at[axis].min(*first), at[axis].max(*last));
        }
        move |at| ends[line(at)]
    }

    /// The marked voxels in each layer across an axis.
    pub fn areas(&self, axis: usize) -> [f32; SIDE as usize] {
        let mut areas = [0.0; SIDE as usize];
        self.marked().for_each(|at| areas[at[axis] as usize] += 1.0);
        areas
    }

    /// For each layer across `axis`, how many of its rows along `seen_along` have a mark: its width in that view.
    pub fn widths(&self, axis: usize, seen_along: usize) -> [f32; SIDE as usize] {
        let ends = self.ends(seen_along);
        self.select(|at| at[seen_along] == ends(at)[0]).areas(axis)
    }

    /// The share that has a twin within `slack` voxels, in a mirror half-way between two layers.
    pub fn symmetry(&self, axis: usize, [first, last]: [i32; 2], slack: i32) -> f32 {
        let has_twin = |mut at: IVec3| {
            at[axis] = first + last - at[axis];
            (-slack..=slack).any(|step| IVec3::AXES.iter().any(|&way| self.has(at + way * step)))
        };
        let (twins, all) = self.marked().fold((0, 0), |(twins, all), at| (twins + u32::from(has_twin(at)), all + 1));
        twins as f32 / all.max(1) as f32
    }
}

/// What is left of a mesh when its hollows are filled and its masts, sails and rails are worn away.
pub struct Body {
    pub voxels: Voxels,
    /// The first and the last layer on each axis.
    pub layers: [[i32; 2]; 3],
    /// The share of it that is a hollow, open toward the low and the high end of each axis.
    pub hollows: [[f32; 2]; 3],
}

impl Body {
    /// `None` for a mesh that is all thin.
    pub fn of(surface: &Voxels) -> Option<Self> {
        let ends = [0, 1, 2].map(|axis| surface.ends(axis));
        let is_walled = |axis: &usize, at: IVec3| (ends[*axis](at)[0]..=ends[*axis](at)[1]).contains(&at[*axis]);
        let filled = surface.select(|at| (0..3).filter(|axis| is_walled(axis, at)).count() >= 2);
        let worn = filled.select(|at| IVec3::AXES.iter().all(|&way| filled.has(at + way) && filled.has(at - way)));
        let layers = [0, 1, 2].map(|axis| {
            let areas = worn.areas(axis);
            let least = LEAST_LAYER * areas.into_iter().fold(0.0, f32::max);
            let mut stout = (0..SIDE).filter(|&layer| areas[layer as usize] > least);
            let first = stout.next();
            first.zip(stout.next_back().or(first)).map(<[i32; 2]>::from)
        });
        let layers = [layers[0]?, layers[1]?, layers[2]?];
        let voxels = worn.select(|at| (0..3).all(|axis| (layers[axis][0]..=layers[axis][1]).contains(&at[axis])));
        let count = voxels.marked().count().max(1) as f32;
        let hollows = [0, 1, 2].map(|axis| {
            let share = |is_open: &dyn Fn(i32, [i32; 2]) -> bool| {
                voxels.marked().filter(|&at| is_open(at[axis], ends[axis](at))).count() as f32 / count
            };
            [share(&|at, [first, last]| at < first && first <= last), share(&|at, [_, last]| at > last && last >= 0)]
        });
        Some(Self { voxels, layers, hollows })
    }

    /// In the file's units, with the layers that were worn away.
    pub fn extent(&self, axis: usize) -> f32 {
        (self.layers[axis][1] - self.layers[axis][0] + 3) as f32 * self.voxels.size[axis]
    }

    /// How far thin parts reach beyond its low and its high end.
    pub fn reaches(&self, axis: usize) -> [f32; 2] {
        let [first, last] = self.layers[axis];
        [first - 1, SIDE - 2 - last].map(|layers| layers as f32 * self.voxels.size[axis])
    }

    pub fn symmetry(&self, axis: usize) -> f32 {
        self.voxels.symmetry(axis, self.layers[axis], 0)
    }

    /// The part of a list by layer that is the body's.
    pub fn within<'a>(&self, axis: usize, by_layer: &'a [f32]) -> &'a [f32] {
        &by_layer[self.layers[axis][0] as usize..=self.layers[axis][1] as usize]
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
