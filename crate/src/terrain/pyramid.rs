//! The grids of heights about a sector, on which its coast is baked. `shaders/terrain/sector_queue.wesl` explains them.

use crate::constants::{SECTOR_LEVELS, SECTOR_PASSES, SECTOR_TEXELS};
use glam::Vec2;

records! {
    in "terrain/sector_samples";
    SectorJob {
        shallows: Vec2,
        first: u32,
        first_level: u32,
        pyramid_samples: u32,
        is_pyramid: u32,
    }
}

/// Cells from the middle of a pyramid's finest grid to its edge.
pub const PYRAMID_REACH: u32 = SECTOR_TEXELS / 2 + 1 + SECTOR_PASSES;

impl SectorJob {
    /// For pyramids that leave out so many of their finest grids.
    pub fn from_level(first_level: u32) -> Self {
        let reaches = std::iter::successors(Some(PYRAMID_REACH), |reach| Some(reach.div_ceil(2) + SECTOR_PASSES));
        let levels = reaches.take(SECTOR_LEVELS.saturating_sub(first_level).max(1) as usize);
        Self { first_level, pyramid_samples: levels.map(|reach| (2 * reach + 1).pow(2)).sum(), ..Self::default() }
    }
}
