//! The land: its heights on the GPU, and what the CPU needs to know of them.

mod bounds;
mod channels;
mod chunks;
mod course;
mod graph;
mod grounding;
mod lattice;
mod planet;
mod pyramid;
mod rings;
mod sectors;
mod survey;

pub use channels::Channels;
pub use chunks::{Chunk, ChunkCounts, Chunks};
pub use course::{Course, Key};
pub use graph::GraphLand;
pub use planet::{Viewpoint, cube_direction};
pub use pyramid::{PYRAMID_REACH, SectorJob};
pub use sectors::{PendingSector, SectorClaim, Sectors, sector_of, sectors_about};

use crate::constants::{HAS_SECTORS, HAS_TERRAIN, IS_WHOLE};
use crate::gpu::shaders::terrain as shaders;
use crate::gpu::{Bind, Buffer, Gpu, Resource, Texture, TextureSetup};
use crate::scene::{GraphTerrain, Scene, Terrain};
use bounds::HeightBounds;
use glam::{DVec2, UVec2, Vec2};
use grounding::Grounding;
use rings::Rings;

/// Beyond the grid the bed falls by `distance * (SKIRT_SLOPE + SKIRT_CURVE * distance)`.
const SKIRT_SLOPE: f64 = 0.15;
const SKIRT_CURVE: f64 = 0.002;

records! {
    in "terrain/grid_chunks";
    TerrainRecord {
        anchor: Vec2,
        origin: Vec2,
        last: Vec2,
        cell: f32,
        sea_floor: f32,
        skirt_slope: f32,
        skirt_curve: f32,
        outer_rings: f32,
        padding: u32,
    }
}

/// Heights on a grid that fits the device.
pub struct Grid {
    pub origin: DVec2,
    pub cell: f64,
    pub samples: UVec2,
    pub sea_floor: f64,
    heights: Vec<f32>,
    bounds: HeightBounds,
    highest_edge: f32,
}

/// It has a grid or a graph. With neither there is no terrain, which still needs something to bind.
pub struct Land {
    pub grid: Option<Grid>,
    pub graph: Option<GraphLand>,
    pub channels: Channels,
    grounding: Grounding,
    /// Counts the times that rivers had to wait for a graph's heights.
    pub groundings_asked: u32,
    /// Where the first sample of `heights` lies.
    pub origin: DVec2,
    record: Buffer,
    heights: Texture,
    /// Counts the times that the heights or the rivers changed, for those who derive something from them.
    pub revision: u64,
    /// Those of the times at which only the sea floor about a grid moved, as it does with a tide.
    floor_moves: u64,
}

impl<'a> Bind<'a> for &'a Land {
    fn resource(&self, variable: u16) -> Option<Resource<'a>> {
        let heights = shaders::heights::Bindings { terrain: self.record.slot(0), terrain_heights: &self.heights };
        (heights, shaders::channels::Bindings { channels: &self.channels.texture }).resource(variable)
    }
}

impl Land {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let mut land = Self::succeeding(gpu, scene, None, 0, 0);
        land.trace_rivers(gpu, scene);
        land
    }

    /// `before` is the graph of the land that this replaces.
    fn succeeding(gpu: &Gpu, scene: &Scene, before: Option<GraphLand>, revision: u64, groundings_asked: u32) -> Self {
        let grid = IS_WHOLE.then(|| Grid::new(scene, gpu.device.limits().max_texture_dimension_2d)).flatten();
        let (channels, grounding) = (Channels::new(gpu, Vec::new()), Grounding::default());
        let graph = graph_of(scene).filter(|_| IS_WHOLE).and_then(|source| GraphLand::new(gpu, scene, source, before));
        let (origin, heights, layout) = match &graph {
            Some(graph) => {
                let Rings { samples, count, .. } = graph.rings;
                let (origin, cell) = graph.rings.ring(0);
                let layout = TerrainRecord {
                    last: Vec2::splat((samples - 1) as f32),
                    cell: cell as f32,
                    sea_floor: f32::MIN,
                    outer_rings: (count - 1) as f32,
                    ..TerrainRecord::default()
                };
                (origin, graph.fill(gpu, &graph.rings), layout)
            }
            None => upload(gpu, grid.as_ref()),
        };
        let record = gpu.slots("terrain", 1);
        let anchor = origin.round();
        record.write(&[TerrainRecord { anchor: anchor.as_vec2(), origin: (origin - anchor).as_vec2(), ..layout }]);
        Self { grid, graph, channels, grounding, groundings_asked, origin, record, heights, revision, floor_moves: 0 }
    }

    /// Takes on the land and the rivers of `scene`, where they are not those of `before`.
    pub fn update(&mut self, gpu: &Gpu, before: &Scene, scene: &Scene) {
        if !IS_WHOLE {
            return;
        }
        if !Self::is_same(before, scene) {
            let is_same_relief =
                self.grid.is_some() && before.terrain == scene.terrain && Channels::is_same(before, scene);
            let floor_moves = self.floor_moves + u64::from(is_same_relief);
            *self = Self::succeeding(gpu, scene, self.graph.take(), self.revision + 1, self.groundings_asked);
            self.floor_moves = floor_moves;
            self.trace_rivers(gpu, scene);
        } else if !Channels::is_same(before, scene) {
            self.trace_rivers(gpu, scene);
        } else if self.grounding.meet(scene) {
            self.lay_rivers(gpu);
        }
    }

    /// On a graph they keep the levels of their paths until `ground_rivers` has its heights.
    fn trace_rivers(&mut self, gpu: &Gpu, scene: &Scene) {
        if !IS_WHOLE {
            return;
        }
        self.grounding = Grounding::new(scene);
        let points = self.grounding.points();
        if let Some(grid) = &self.grid {
            self.grounding.heights = points.iter().map(|&point| grid.height_at(point)).collect();
        } else if let Some(graph) = self.graph.as_ref().filter(|_| !points.is_empty()) {
            self.grounding.awaited = Some(graph.sample(gpu, &Channels::new(gpu, Vec::new()), &points));
            self.groundings_asked += 1;
        }
        self.lay_rivers(gpu);
    }

    /// Returns whether any moved.
    fn lay_rivers(&mut self, gpu: &Gpu) -> bool {
        let courses = self.grounding.courses();
        let have_moved = courses != self.channels.courses;
        if have_moved {
            (self.channels, self.revision) = (Channels::new(gpu, courses), self.revision + 1);
        }
        have_moved
    }

    /// Lays the rivers on a graph once its heights have arrived, and returns whether that moved any.
    pub fn ground_rivers(&mut self, gpu: &Gpu) -> bool {
        IS_WHOLE && self.grounding.poll() && self.lay_rivers(gpu)
    }

    pub fn is_grounding_rivers(&self) -> bool {
        self.grounding.awaited.is_some()
    }

    /// The same as `revision`, but a tide does not change it.
    pub fn relief_revision(&self) -> u64 {
        self.revision - self.floor_moves
    }

    pub fn features(&self) -> u32 {
        (u32::from(self.exists()) * HAS_TERRAIN)
            | (u32::from(self.graph.is_some()) * HAS_SECTORS)
            | self.channels.features()
    }

    /// Whether the two scenes have the same land, rivers aside.
    fn is_same(a: &Scene, b: &Scene) -> bool {
        let is_laid_alike = match graph_of(a) {
            Some(_) => Rings::about_zones(a) == Rings::about_zones(b),
            None => a.terrain.is_none() || ocean_floor(a) == ocean_floor(b),
        };
        is_laid_alike && a.terrain == b.terrain
    }

    pub fn exists(&self) -> bool {
        IS_WHOLE && (self.grid.is_some() || self.graph.is_some())
    }

    pub fn planet_radius(&self) -> Option<f64> {
        self.graph.as_ref()?.planet_radius
    }

    /// Brings what the CPU knows of the heights up to date for a camera, and returns false while some is on its way.
    pub fn survey(&mut self, gpu: &Gpu, eye: DVec2) -> bool {
        !self.exists() || self.graph.as_mut().is_none_or(|graph| graph.survey(gpu, &self.heights, eye))
    }

    /// The height as the CPU knows it.
    pub fn height_at(&self, point: DVec2) -> Option<f64> {
        if !self.exists() {
            return None;
        }
        let height = match &self.graph {
            Some(graph) => survey::height_at(&graph.surveys, point),
            None => self.grid.as_ref().map(|grid| grid.height_at(point)),
        };
        height.map(|height| self.channels.carved(point, height))
    }

    /// The same as `survey`, for `zone_height_at` alone.
    pub fn survey_zones(&mut self, gpu: &Gpu) -> bool {
        self.graph.as_mut().is_none_or(|graph| graph.survey_zones(gpu, &self.heights))
    }

    /// The same as `height_at`, but wherever the camera is.
    pub fn zone_height_at(&self, point: DVec2) -> Option<f64> {
        let Some(graph) = &self.graph else { return self.height_at(point) };
        survey::height_at(&graph.surveys[..1], point).map(|height| self.channels.carved(point, height))
    }

    /// Bounds on the ground's height inside a rectangle.
    pub fn height_range(&self, low: DVec2, high: DVec2) -> Option<[f64; 2]> {
        if !self.exists() {
            return None;
        }
        let [bottom, top] = match &self.graph {
            Some(graph) => survey::height_range(&graph.surveys, low, high),
            None => self.grid.as_ref()?.height_range(low, high),
        };
        Some([self.channels.floor(low, high, bottom), top])
    }
}

fn graph_of(scene: &Scene) -> Option<&GraphTerrain> {
    if let Some(Terrain::Graph(source)) = &scene.terrain { Some(source) } else { None }
}

/// A grid's origin, its heights on the GPU, and the rest of its record.
fn upload(gpu: &Gpu, grid: Option<&Grid>) -> (DVec2, Texture, TerrainRecord) {
    let samples = grid.map_or(UVec2::splat(2), |grid| grid.samples);
    let (format, usage) = (wgpu::TextureFormat::R32Float, wgpu::TextureUsages::COPY_DST);
    let heights =
        gpu.texture("terrain", TextureSetup { format, usage, ..TextureSetup::computed(samples.x, samples.y) });
    let Some(grid) = grid else { return (DVec2::ZERO, heights, TerrainRecord::default()) };
    heights.write(&grid.heights);
    let layout = TerrainRecord {
        last: (samples - 1).as_vec2(),
        cell: grid.cell as f32,
        sea_floor: grid.sea_floor as f32,
        skirt_slope: SKIRT_SLOPE as f32,
        skirt_curve: SKIRT_CURVE as f32,
        ..TerrainRecord::default()
    };
    (grid.origin, heights, layout)
}

fn ocean_floor(scene: &Scene) -> Option<f64> {
    scene.water.iter().rfind(|water| water.is_ocean()).map(|ocean| ocean.level - ocean.depth())
}

impl Grid {
    fn new(scene: &Scene, max_side: u32) -> Option<Self> {
        let source = match scene.terrain.as_ref()? {
            Terrain::Grid(source) => source,
            Terrain::Graph(_) => return None,
            Terrain::Heightmap(heightmap) => {
                let (columns, cell, heights) = heightmap.placed()?;
                let samples = UVec2::new(columns, heights.len() as u32 / columns);
                return Some(Self::of(scene, -0.5 * cell * (samples - 1).as_dvec2(), cell, samples, heights));
            }
        };
        if source.heights.is_empty() {
            return None;
        }
        let stride = source.columns.max(source.rows()).div_ceil(max_side);
        let samples = ((UVec2::new(source.columns, source.rows()) - 1) / stride + 1).max(UVec2::splat(2));
        let height = |index: u32| {
            let (row, column) = (index / samples.x * stride, index % samples.x * stride);
            source.heights[(row.min(source.rows() - 1) * source.columns + column.min(source.columns - 1)) as usize]
                as f32
        };
        let heights: Vec<f32> = (0..samples.x * samples.y).map(height).collect();
        Some(Self::of(scene, source.origin.into(), source.cell * f64::from(stride), samples, heights))
    }

    fn of(scene: &Scene, origin: DVec2, cell: f64, samples: UVec2, heights: Vec<f32>) -> Self {
        let grid = Self::bottomless(origin, cell, samples, heights);
        Self { sea_floor: ocean_floor(scene).unwrap_or(f64::from(grid.bounds.overall()[0])), ..grid }
    }

    fn bottomless(origin: DVec2, cell: f64, samples: UVec2, heights: Vec<f32>) -> Self {
        let rows = heights.chunks_exact(samples.x as usize);
        let sides = rows.clone().flat_map(|row| [row[0], row[row.len() - 1]]);
        let ends = rows.clone().take(1).chain(rows.rev().take(1)).flatten().copied();
        let (highest_edge, bounds) = (sides.chain(ends).fold(f32::MIN, f32::max), HeightBounds::new(&heights, samples));
        Self { origin, cell, samples, sea_floor: f64::MIN, heights, bounds, highest_edge }
    }

    pub fn size(&self) -> DVec2 {
        (self.samples - 1).as_dvec2() * self.cell
    }

    /// How far beyond the grid the bed has surely fallen to `height`, or has levelled out.
    pub fn skirt_reach(&self, height: f64) -> f64 {
        self.bottomless_skirt_reach(height.max(self.sea_floor))
    }

    /// The same if there were no sea floor.
    pub fn bottomless_skirt_reach(&self, height: f64) -> f64 {
        let fall = (f64::from(self.highest_edge) - height).max(0.0);
        ((SKIRT_SLOPE.powi(2) + 4.0 * SKIRT_CURVE * fall).sqrt() - SKIRT_SLOPE) / (2.0 * SKIRT_CURVE)
    }

    /// The twin of the shaders' `ground_at`.
    pub fn height_at(&self, point: DVec2) -> f64 {
        let inside = self.nearest_sample(point);
        let corner = inside.as_uvec2().min(self.samples - 2);
        let t = inside - corner.as_dvec2();
        let at = |x: u32, z: u32| f64::from(self.heights[((corner.y + z) * self.samples.x + corner.x + x) as usize]);
        let row = |z: u32| at(0, z) + (at(1, z) - at(0, z)) * t.x;
        self.lowered(row(0) + (row(1) - row(0)) * t.y, self.distance_beyond(point))
    }

    /// Bounds on the ground's height inside a rectangle.
    pub fn height_range(&self, low: DVec2, high: DVec2) -> [f64; 2] {
        let [least, most] =
            self.bounds.within(self.nearest_sample(low).as_uvec2(), self.nearest_sample(high).ceil().as_uvec2());
        let nearest = self.distance_beyond((self.origin + 0.5 * self.size()).clamp(low, high));
        let farthest = self.distance_beyond(0.5 * (low + high)) + 0.5 * low.distance(high);
        let is_inside = self.distance_beyond(low) + self.distance_beyond(high) == 0.0;
        [self.lowered(f64::from(least), if is_inside { 0.0 } else { farthest }), self.lowered(f64::from(most), nearest)]
    }

    fn nearest_sample(&self, point: DVec2) -> DVec2 {
        ((point - self.origin) / self.cell).clamp(DVec2::ZERO, (self.samples - 1).as_dvec2())
    }

    fn distance_beyond(&self, point: DVec2) -> f64 {
        point.distance(point.clamp(self.origin, self.origin + self.size()))
    }

    fn lowered(&self, edge_height: f64, distance: f64) -> f64 {
        (edge_height - distance * (SKIRT_SLOPE + SKIRT_CURVE * distance)).max(self.sea_floor.min(edge_height))
    }
}
