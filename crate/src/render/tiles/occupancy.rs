//! Keeps each zone's pyramid of which bodies have water where, and of the bed's heights.

use crate::constants::{HAS_RIVERS, HAS_TERRAIN};
use crate::gpu::*;
use crate::render::Groups;
use crate::scene::MAX_ZONES;
use crate::water::{Waters, ZoneRecord};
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
const MOST_TEXELS: u32 = 2048;
/// Of all the pyramids side by side.
const MOST_COLUMNS: u32 = MOST_TEXELS + 4 * LEAST_TEXELS;
const SAMPLES_PER_TEXEL: f64 = 4.0;
/// A graph's land goes on past the zones, so it has pyramids this many times as wide too.
const WIDER: [f64; 2] = [4.0, 16.0];

pub struct Occupancy {
    patches: Buffer,
    pyramids: Texture,
    pub bindings: Bindings,
    /// The revisions of the land and of the shores, and the zones.
    made_from: ([u64; 2], Vec<ZoneRecord>),
    map: Kernel,
    merge: Kernel,
}

/// The zones, and then the land beyond them.
fn lay_out(waters: &Waters) -> Vec<Patch> {
    let land = &waters.land;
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
    let mut most = MOST_TEXELS;
    while widths(most).sum::<u32>() > MOST_COLUMNS {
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
        let pyramids = pyramids_for(gpu, &[]);
        Self {
            bindings: gpu.bindings(&[Bind::Read(&patches), Bind::Texture(&pyramids)]),
            patches,
            pyramids,
            made_from: Default::default(),
            map: Kernel::specialised(shader!("render/occupancy_bake"), "map_occupancy", HAS_TERRAIN | HAS_RIVERS),
            merge: Kernel::new(shader!("render/occupancy_bake"), "merge_occupancy"),
        }
    }

    /// Makes them again if the land, the zones or the bodies' outlines have changed. A lone body with no land needs none.
    pub fn follow(&mut self, gpu: &Gpu, waters: &Waters, groups: Groups) {
        let sources = ([waters.land_revision, waters.shores_revision], waters.zones().to_vec());
        if self.made_from == sources {
            return;
        }
        self.made_from = sources;
        let is_alone = !waters.land.exists() && waters.bodies.len() == 1;
        let patches = if is_alone || waters.bodies.is_empty() { Vec::new() } else { lay_out(waters) };
        self.patches.write(&[&patches[..], &[Patch::default()]].concat());
        self.pyramids = pyramids_for(gpu, &patches);
        self.bindings = gpu.bindings(&[Bind::Read(&self.patches), Bind::Texture(&self.pyramids)]);
        if !patches.is_empty() {
            self.bake(gpu, waters, groups);
        }
    }

    fn bake(&self, gpu: &Gpu, waters: &Waters, groups: Groups) {
        let TextureSetup { width, height, mips, .. } = self.pyramids.setup;
        let mut recorder = gpu.record(waters.features(), None);
        let mut pass = recorder.compute("occupancy");
        for mip in 0..mips {
            // The first level reads no other, so any may fill the finer one's place.
            let finer = Bind::TextureMip(&self.pyramids, mip.abs_diff(1));
            let level = gpu.bindings(&[Bind::Read(&self.patches), finer, Bind::Image(&self.pyramids, mip)]);
            let kernel = if mip == 0 { &self.map } else { &self.merge };
            pass.run_grid(kernel, &[groups.surface, groups.frame, &level], [width >> mip, height >> mip, 1]);
        }
        drop(pass);
        recorder.submit();
    }
}
