//! A pyramid of lowest and highest heights, for culling.

use glam::UVec2;

/// Samples along a block of the finest level.
const BLOCK: u32 = 2;

pub struct HeightBounds {
    /// Blocks along each axis and their `[lowest, highest]`, from fine to coarse.
    levels: Vec<(UVec2, Vec<[f32; 2]>)>,
}

const EMPTY: [f32; 2] = [f32::MAX, f32::MIN];

/// In wasm, `f32::min` is a call, and this runs thousands of times a frame.
fn merged(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [if b[0] < a[0] { b[0] } else { a[0] }, if b[1] > a[1] { b[1] } else { a[1] }]
}

fn halved(size: UVec2, ranges: impl Iterator<Item = [f32; 2]>) -> (UVec2, Vec<[f32; 2]>) {
    let blocks = (size + BLOCK - 1) / BLOCK;
    let mut level = vec![EMPTY; (blocks.x * blocks.y) as usize];
    for (index, range) in (0u32..).zip(ranges) {
        let block = &mut level[(index / size.x / BLOCK * blocks.x + index % size.x / BLOCK) as usize];
        *block = merged(*block, range);
    }
    (blocks, level)
}

impl HeightBounds {
    pub fn new(heights: &[f32], samples: UVec2) -> Self {
        let mut levels = vec![halved(samples, heights.iter().map(|&height| [height; 2]))];
        while let Some((size, ranges)) = levels.last().filter(|(_, ranges)| ranges.len() > 1) {
            levels.push(halved(*size, ranges.iter().copied()));
        }
        Self { levels }
    }

    pub fn overall(&self) -> [f32; 2] {
        self.levels[self.levels.len() - 1].1[0]
    }

    /// Bounds on the samples from `low` to `high` inclusive.
    pub fn within(&self, low: UVec2, high: UVec2) -> [f32; 2] {
        let level = (((high - low).max_element() / 4).max(1).ilog2() as usize).min(self.levels.len() - 1);
        let ((size, ranges), side) = (&self.levels[level], BLOCK << level);
        let (first, end, mut range) = (low / side, high / side + 1, EMPTY);
        for z in first.y..end.y {
            for x in first.x..end.x {
                range = merged(range, ranges[(z * size.x + x) as usize]);
            }
        }
        range
    }
}
