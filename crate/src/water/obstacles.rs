//! The convex parts of fixed objects that stand in the water, on the GPU. `shaders/water/obstacles.wesl` reads them.

use super::rocks::{FixedSolid, Rock};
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
    pub rocks: Vec<Rock>,
    buffer: Buffer,
    /// Counts the times that they changed.
    pub revision: u64,
}

impl Obstacles {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { rocks: Vec::new(), buffer: gpu.storage("obstacles", 0), revision: 0 }
    }

    /// Returns whether they changed.
    pub(super) fn update(&mut self, gpu: &Gpu, scene: &Scene, solids: &[FixedSolid]) -> bool {
        let top = scene.water.iter().map(|water| water.level + HEADROOM).fold(f64::MIN, f64::max);
        let mut rocks: Vec<Rock> = solids.iter().flat_map(FixedSolid::rocks).collect();
        rocks.retain(|rock| rock.heights[0] < top);
        if rocks.len() > MAX_OBSTACLES {
            let width = |rock: &Rock| rock.bounds[0].distance(rock.bounds[1]);
            sort_by(&mut rocks, |a, b| width(b).total_cmp(&width(a)));
            rocks.truncate(MAX_OBSTACLES);
        }
        let has_changed = rocks != self.rocks;
        if has_changed {
            self.buffer = gpu.buffer_of("obstacles", &entries(&rocks), wgpu::BufferUsages::STORAGE);
            (self.rocks, self.revision) = (rocks, self.revision + 1);
        }
        has_changed
    }
}

/// Their count; two entries for each; and then their planes or axes, from each one's middle.
fn entries(rocks: &[Rock]) -> Vec<Vec4> {
    let mut entries = vec![Vec4::splat(rocks.len() as f32); 1 + HEAD_ENTRIES * rocks.len()];
    for (index, rock) in rocks.iter().enumerate() {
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
