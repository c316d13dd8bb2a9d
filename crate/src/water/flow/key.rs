//! All that a bake's result depends on, so that other edits leave it be.

use super::backwater::Stream;
use super::grid::Grid;
use crate::scene::{Scene, Water};
use crate::water::outline::bounding_box;
use crate::water::rocks::{FixedSolid, Rock};
use glam::DVec2;

/// A lake or an ocean that may reach into the area.
#[derive(PartialEq)]
struct Still {
    level: f64,
    outline: Option<Vec<[f64; 2]>>,
    holes: Vec<Vec<[f64; 2]>>,
}

pub struct BakeKey {
    pub grid: Grid,
    pub stream: Stream,
    pub rocks: Vec<Rock>,
    /// It changes with the land and with any river's path.
    land_revision: u64,
    stills: Vec<Still>,
}

impl BakeKey {
    pub fn new(scene: &Scene, river: &Water, land_revision: u64, solids: &[FixedSolid]) -> Option<Self> {
        let flow = river.flow.as_ref()?;
        let grid = Grid::new(flow, &river.path);
        let overlaps = |[low, high]: [DVec2; 2]| {
            low.cmple(grid.area[1] + grid.cell).all() && high.cmpge(grid.area[0] - grid.cell).all()
        };
        let is_near =
            |water: &&Water| water.is_ocean() || (!water.is_river() && overlaps(bounding_box(water.outline.iter())));
        let still = |water: &Water| Still {
            level: water.level,
            outline: (!water.is_ocean()).then(|| water.outline.clone()),
            holes: water.holes.clone(),
        };
        Some(Self {
            grid,
            stream: Stream { discharge: flow.discharge(&river.path), manning: flow.manning, gravity: scene.gravity },
            rocks: solids.iter().flat_map(FixedSolid::rocks).filter(|rock| overlaps(rock.bounds)).collect(),
            land_revision,
            stills: scene.water.iter().filter(is_near).map(still).collect(),
        })
    }

    pub fn has_bed_of(&self, other: &Self) -> bool {
        self.land_revision == other.land_revision
    }

    /// Still water under `floor` makes no difference.
    pub fn is_alike(&self, other: &Self, floor: f64) -> bool {
        let [own, others] =
            [self, other].map(|bake_key| bake_key.stills.iter().filter(move |still| still.level > floor));
        (self.grid, self.stream, &self.rocks) == (other.grid, other.stream, &other.rocks) && own.eq(others)
    }
}
