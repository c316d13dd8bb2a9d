//! Keeps each zone's pyramid of which bodies have water where, and of the bed's heights.

use crate::gpu::shaders::render::{occupancy, occupancy_bake};
use crate::gpu::*;
use crate::render::frame::Frame;
use crate::scene::MAX_ZONES;
use crate::water::ZoneRecord;
use crate::world::World;
use glam::{DVec2, Vec2};

records! {
    in "render/occupancy_bake";
    Patch {
        origin: Vec2,
        texel: f32,
        texels: u32,
        column: u32,
        padding: u32,
    }
}

const LEAST_TEXELS: u32 = 128;
const MAX_TEXELS: u32 = 2048;
/// Of all the pyramids side by side.
const MAX_COLUMNS: u32 = MAX_TEXELS + 4 * LEAST_TEXELS;
const SAMPLES_PER_TEXEL: f64 = 4.0;
/// A graph's land goes on past the zones, so it has pyramids this many times as wide too.
const WIDER: [f64; 2] = [4.0, 16.0];

pub struct Occupancy {
    patches: Buffer,
    pyramids: Texture,
    /// The revisions of the land and of the shores, and the zones.
    made_from: ([u64; 2], Vec<ZoneRecord>),
}

/// The zones, and then the land beyond them.
fn lay_out(World { terrain: land, water: waters, .. }: &World) -> Vec<Patch> {
    let square = |zone: &ZoneRecord| (zone.origin.as_dvec2(), f64::from(zone.size.max_element()));
    let mut squares: Vec<(DVec2, f64)> = waters.zones().iter().map(square).collect();
    let (mut cell, mut sampled_side) = (1.0, 0.0);
    if let Some(grid) = &land.grid {
        (cell, sampled_side) = (grid.cell, grid.size().max_element());
        let covers = |&(origin, side): &(DVec2, f64)| {
            origin.cmple(grid.origin).all() && (origin + side).cmpge(grid.origin + grid.size()).all()
        };
        if !squares.iter().any(covers) {
            squares.push((grid.origin, sampled_side));
        }
    } else if let Some(graph) = &land.graph {
        (cell, sampled_side) = (graph.rings.ring(0).1, graph.rings.side);
        squares.extend(WIDER.map(|times| (graph.rings.middle - 0.5 * times * sampled_side, times * sampled_side)));
    }
    let needed = |side: f64| ((side.min(sampled_side) / cell / SAMPLES_PER_TEXEL) as u32).next_power_of_two();
    let widths = |most: u32| squares.iter().map(move |&(_, side)| needed(side).clamp(LEAST_TEXELS, most));
    let mut most = MAX_TEXELS;
    while widths(most).sum::<u32>() > MAX_COLUMNS {
        most /= 2;
    }
    let patch = |(&(origin, side), texels): (&(DVec2, f64), u32)| Patch {
        origin: origin.as_vec2(),
        texel: side as f32 / texels as f32,
        texels,
        ..Patch::default()
    };
    let mut patches: Vec<Patch> = squares.iter().zip(widths(most)).map(patch).collect();
    // With the widest first, each starts on a multiple of its width, so its levels line up with the texture's.
    let mut column = 0;
    for width in (0..=most.ilog2()).rev().map(|power| 1 << power) {
        for patch in patches.iter_mut().filter(|patch| patch.texels == width) {
            (patch.column, column) = (column, column + width);
        }
    }
    patches
}

fn pyramids_for(gpu: &Gpu, patches: &[Patch]) -> Texture {
    let widths = || patches.iter().map(|patch| patch.texels);
    let rows = widths().max().unwrap_or(2);
    let setup = TextureSetup::computed(widths().sum::<u32>().max(rows), rows);
    gpu.texture("occupancy", TextureSetup { format: wgpu::TextureFormat::Rgba32Uint, mips: rows.ilog2(), ..setup })
}

impl Occupancy {
    pub fn new(gpu: &Gpu) -> Self {
        let patches = gpu.storage("occupancy patches", (MAX_ZONES + WIDER.len() + 1) * size_of::<Patch>());
        Self { patches, pyramids: pyramids_for(gpu, &[]), made_from: Default::default() }
    }

    pub fn bindings(&self) -> occupancy::Bindings<'_> {
        occupancy::Bindings { patches: &self.patches, pyramids: &self.pyramids }
    }

    /// Makes them again if the land, the zones or the bodies' outlines have changed. A lone body with no land needs none.
    pub fn update(&mut self, frame: &Frame) {
        let World { terrain: land, water: waters, .. } = frame.world;
        let sources = ([land.revision, waters.shores_revision], waters.zones().to_vec());
        if self.made_from == sources {
            return;
        }
        self.made_from = sources;
        let is_alone = !land.exists() && waters.bodies.len() == 1;
        let patches = if is_alone || waters.bodies.is_empty() { Vec::new() } else { lay_out(frame.world) };
        self.patches.write(&[&patches[..], &[Patch::default()]].concat());
        self.pyramids = pyramids_for(frame.gpu, &patches);
        if !patches.is_empty() {
            self.bake(frame);
        }
    }

    /// In a submission of its own, which is made even if the frame is dropped.
    fn bake(&self, frame: &Frame) {
        let TextureSetup { width, height, mips, .. } = self.pyramids.setup;
        let mut recorder = frame.gpu.record(0);
        let surface = frame.surface.again(&mut recorder);
        for mip in 0..mips {
            // The first level reads no other, so any may fill the finer one's place.
            let finer = occupancy::Bindings { pyramids: self.pyramids.mip(mip.abs_diff(1)), ..self.bindings() };
            let bindings = ((finer, occupancy_bake::Bindings { level_out: self.pyramids.mip(mip) }), surface);
            let kernel = if mip == 0 { &occupancy_bake::MAP_OCCUPANCY } else { &occupancy_bake::MERGE_OCCUPANCY };
            recorder.compute("occupancy").run(kernel, &bindings, [width >> mip, height >> mip, 1]);
        }
        recorder.submit();
    }
}
