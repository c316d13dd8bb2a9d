//! The convex parts of fixed objects, on the GPU. `shaders/water/obstacles.wesl` reads them.

use super::rocks::{FixedSolid, Rock};
use crate::constants::IS_WHOLE;
use crate::gpu::shaders::water::obstacles;
use crate::gpu::{Bind, Buffer, Gpu, Resource};
use crate::scene::Scene;
use crate::sorting::sort_by;
use glam::{DVec2, Vec4};

/// Each cell of a solver looks at all of them once, so only the widest count.
const MAX_OBSTACLES: usize = 512;
/// A tide or a long wave may reach this far over the highest still level.
const HEADROOM: f64 = 20.0;
const HEAD_ENTRIES: usize = 2;

pub struct Obstacles {
    /// Those that water can reach.
    pub rocks: Vec<Rock>,
    /// The rest, which only plants avoid.
    inland: Vec<Rock>,
    buffer: Buffer,
    /// Counts the times that the rocks changed.
    pub revision: u64,
}

impl Obstacles {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { rocks: Vec::new(), inland: Vec::new(), buffer: gpu.storage("obstacles", 0), revision: 0 }
    }

    /// Returns whether the rocks changed.
    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene, solids: &[FixedSolid]) -> bool {
        if !IS_WHOLE {
            return false;
        }
        let top = scene.water.iter().map(|water| water.level + HEADROOM).fold(f64::MIN, f64::max);
        let (rocks, inland) = solids.iter().flat_map(FixedSolid::rocks).partition(|rock| rock.heights[0] < top);
        let [rocks, inland] = [rocks, inland].map(widest);
        let has_changed = rocks != self.rocks;
        if has_changed || inland != self.inland {
            self.buffer = gpu.buffer_of("obstacles", &entries(&rocks, &inland), wgpu::BufferUsages::STORAGE);
            (self.rocks, self.inland, self.revision) = (rocks, inland, self.revision + u64::from(has_changed));
        }
        has_changed
    }
}

fn widest(mut rocks: Vec<Rock>) -> Vec<Rock> {
    if rocks.len() > MAX_OBSTACLES {
        let width = |rock: &Rock| rock.bounds[0].distance(rock.bounds[1]);
        sort_by(&mut rocks, |a, b| width(b).total_cmp(&width(a)));
        rocks.truncate(MAX_OBSTACLES);
    }
    rocks
}

/// The count of the rocks and of all; two entries for each; and then their planes or axes, from each one's middle.
fn entries(rocks: &[Rock], inland: &[Rock]) -> Vec<Vec4> {
    let count = rocks.len() + inland.len();
    let mut entries = vec![Vec4::new(rocks.len() as f32, count as f32, 0.0, 0.0); 1 + HEAD_ENTRIES * count];
    for (index, rock) in rocks.iter().chain(inland).enumerate() {
        let [low, high] = rock.bounds;
        let anchor = (0.5 * (low + high)).as_vec2().as_dvec2();
        let (half, first) = ((high - anchor).max(anchor - low), entries.len());
        entries.extend(rock.entries(anchor));
        let span = DVec2::new(first as f64, entries.len() as f64).as_vec2();
        entries[1 + HEAD_ENTRIES * index] = (anchor.as_vec2(), half.as_vec2()).into();
        entries[2 + HEAD_ENTRIES * index] = (span, rock.rounding as f32, rock.heights[1] as f32).into();
    }
    entries
}

impl<'a> Bind<'a> for &'a Obstacles {
    fn resource(&self, variable: u16) -> Option<Resource<'a>> {
        obstacles::Bindings { obstacles: &self.buffer }.resource(variable)
    }
}
