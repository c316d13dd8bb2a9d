//! Culls the tiles that land and objects hide, by the depths that those have just been drawn with.

use super::NodeList;
use crate::constants::{DEPTH_BLOCK, HAS_SOLIDS, NODE_ROW};
use crate::gpu::shaders::render::occlusion;
use crate::gpu::*;
use crate::render::frame::Frame;
use crate::scene::Occlusion;

const BLOCK_MIPS: u32 = 6;

#[derive(Default)]
pub struct Occluder {
    /// The pyramid of farthest depths; `None` when nothing is culled.
    blocks: Option<Texture>,
}

impl Occluder {
    pub fn prepare(&mut self, frame: &Frame) {
        let size =
            frame.context.size.map(|pixels| pixels.div_ceil(DEPTH_BLOCK).next_multiple_of(1 << (BLOCK_MIPS - 1)));
        let setup = TextureSetup {
            format: wgpu::TextureFormat::R32Float,
            mips: BLOCK_MIPS,
            ..TextureSetup::computed(size.x, size.y)
        };
        let culls = frame.has(HAS_SOLIDS) && frame.context.scene().render.occlusion != Occlusion::Off;
        let kept = self.blocks.take().filter(|blocks| blocks.setup == setup);
        self.blocks = culls.then(|| kept.unwrap_or_else(|| frame.gpu.texture("depth blocks", setup)));
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, list: &NodeList, tally: &Buffer) {
        let (nodes, wanted_nodes, count) = (&list.nodes, &list.wanted, list.count as u32);
        let (Some(pyramid), mode) = (&self.blocks, frame.context.scene().render.occlusion) else { return };
        let with = |blocks, blocks_out| (occlusion::Bindings { blocks, blocks_out, nodes, tally, wanted_nodes }, frame);
        let mut pass = recorder.compute("occlusion");
        if mode != Occlusion::Pixel {
            for mip in 0..BLOCK_MIPS {
                let kernel = if mip == 0 { &occlusion::FIND_FARTHEST } else { &occlusion::MERGE_BLOCKS };
                let size = [pyramid.setup.width >> mip, pyramid.setup.height >> mip, 1];
                pass.run(kernel, &with(pyramid.mip(mip.saturating_sub(1)), pyramid.mip(mip)), size);
            }
            pass.run_list(&occlusion::TEST_BLOCKS, &with(pyramid, pyramid), count as usize);
        }
        if mode != Occlusion::Hzb {
            pass.dispatch(&occlusion::TEST_PIXELS, &with(pyramid, pyramid), [NODE_ROW, count.div_ceil(NODE_ROW), 1]);
        }
    }
}
