//! Culls the tiles that land and objects hide, by the depths that those have just been drawn with.

use crate::constants::{DEPTH_BLOCK, NODE_ROW};
use crate::gpu::*;
use crate::render::Groups;
use crate::scene::Occlusion;
use glam::UVec2;

const BLOCK_MIPS: u32 = 6;

/// What is made for one depth texture.
struct Pyramid {
    depth: wgpu::Texture,
    blocks: Texture,
    /// For making each level.
    levels: Vec<Bindings>,
    bindings: Bindings,
}

pub struct Occluder {
    mode: Occlusion,
    pyramid: Option<Pyramid>,
    find_farthest: Kernel,
    merge_blocks: Kernel,
    test_blocks: Kernel,
    test_pixels: Kernel,
}

impl Pyramid {
    fn new(gpu: &Gpu, depth: &Texture) -> Self {
        let blocks = |pixels: u32| pixels.div_ceil(DEPTH_BLOCK).next_multiple_of(1 << (BLOCK_MIPS - 1));
        let setup = TextureSetup {
            format: wgpu::TextureFormat::R32Float,
            mips: BLOCK_MIPS,
            ..TextureSetup::computed(blocks(depth.setup.width), blocks(depth.setup.height))
        };
        let blocks = gpu.texture("depth blocks", setup);
        // The first level is made from the depths, so any other may fill the finer one's place.
        let level = |mip: u32| {
            gpu.bindings(&[Bind::Texture(depth), Bind::TextureMip(&blocks, mip.abs_diff(1)), Bind::Image(&blocks, mip)])
        };
        let levels = (0..BLOCK_MIPS).map(level).collect();
        let bindings = gpu.bindings(&[Bind::Texture(depth), Bind::Texture(&blocks)]);
        Self { depth: depth.raw.clone(), blocks, levels, bindings }
    }
}

impl Occluder {
    pub fn new() -> Self {
        let kernel = |entry| Kernel::new(shader!("render/occlusion"), entry);
        Self {
            mode: Occlusion::Off,
            pyramid: None,
            find_farthest: kernel("find_farthest"),
            merge_blocks: kernel("merge_blocks"),
            test_blocks: kernel("test_blocks"),
            test_pixels: kernel("test_pixels"),
        }
    }

    /// `wanted` is a mode other than `Off`, and the depths that it is to go by.
    pub fn follow(&mut self, gpu: &Gpu, wanted: Option<(Occlusion, &Texture)>) {
        self.pyramid = wanted.map(|(mode, depth)| {
            self.mode = mode;
            self.pyramid.take_if(|pyramid| pyramid.depth == depth.raw).unwrap_or_else(|| Pyramid::new(gpu, depth))
        });
    }

    /// `tree` holds the `nodes`.
    pub fn record(&self, recorder: &mut Recorder, groups: Groups, tree: &Bindings, nodes: u32) {
        let Some(pyramid) = &self.pyramid else { return };
        let mut pass = recorder.compute("occlusion");
        let tested = [groups.surface, groups.frame, &pyramid.bindings, tree];
        if self.mode != Occlusion::Pixel {
            for (mip, level) in (0..).zip(&pyramid.levels) {
                let size = UVec2::new(pyramid.blocks.setup.width, pyramid.blocks.setup.height) >> mip as u32;
                let kernel = if mip == 0 { &self.find_farthest } else { &self.merge_blocks };
                pass.run_grid(kernel, &[groups.surface, groups.frame, level], [size.x, size.y, 1]);
            }
            pass.run_list(&self.test_blocks, &tested, nodes as usize);
        }
        if self.mode != Occlusion::Hzb {
            pass.run(&self.test_pixels, &tested, [NODE_ROW, nodes.div_ceil(NODE_ROW), 1]);
        }
    }
}
