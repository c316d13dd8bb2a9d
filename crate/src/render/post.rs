//! Puts the frame on the screen, and outlines what is selected.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use crate::constants::IS_DEBUG;
use crate::gpu::shaders::render::{highlight, post};
use crate::gpu::{Blend, RenderPass, RenderPipeline};

pub struct Post;

impl Drawable for Post {
    fn features(&self, context: &FrameContext) -> u32 {
        u32::from(context.scene().render.debug.replaces_picture()) * IS_DEBUG
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let outline = RenderPipeline::flat(&highlight::HIGHLIGHT_VERTEX, &highlight::HIGHLIGHT_FRAGMENT);
        let pipeline = match pass {
            Pass::ToneMap => RenderPipeline::flat(&post::POST_VERTEX, &post::POST_FRAGMENT),
            Pass::Outline => RenderPipeline { blend: Blend::Over, ..outline },
            _ => return,
        };
        draws.draw(pipeline, &frame, 0..3, 0..1);
    }

    fn is_essential(&self, pass: Pass) -> bool {
        pass == Pass::ToneMap
    }
}
