//! Another renderer's picture: its surfaces join the land and the objects, and it gets back the depth of the whole.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use crate::constants::{HAS_HOST, HAS_SOLIDS};
use crate::gpu::shaders::render::host;
use crate::gpu::*;
use glam::{DVec3, Vec2};
use std::rc::Rc;

/// What a host's camera has that the scene's has not.
pub struct Host {
    pub up: DVec3,
    pub aspect: f64,
    /// A depth z lies `y / (z + x)` along the camera's axis.
    pub depth_terms: Vec2,
    /// Whether the colour comes back through the tone curve. It is linear either way.
    pub is_tone_mapped: bool,
    /// Only while one of the host's frames is drawn.
    pub textures: Option<HostTextures>,
}

pub struct HostTextures {
    pub color: Rc<Texture>,
    pub depth: Rc<Texture>,
    /// To be filled with the light from every side.
    pub surroundings: Option<Rc<Texture>>,
}

records! {
    in "render/host";
    HostRecord {
        depth_terms: Vec2,
        size: Vec2,
    }
}

pub struct HostLayer;

impl HostLayer {
    /// `target` is what is drawn into, if that is not the frame's own.
    fn draw_with(draws: &mut RenderPass, frame: &Frame, pipeline: RenderPipeline, target: Option<&Texture>) {
        let Some(Host { depth_terms, textures: Some(textures), .. }) = frame.context.host else { return };
        let size = target.map_or(frame.context.size, |target| [target.setup.width, target.setup.height].into());
        let host = draws.push(HostRecord { depth_terms: *depth_terms, size: size.as_vec2() });
        let own = host::Bindings { host, host_color: &textures.color, host_depth: &textures.depth };
        draws.draw(pipeline, &(own, frame), 0..3, 0..1);
    }
}

fn with_depth(fragment: &'static Entry) -> RenderPipeline {
    RenderPipeline { depth: Depth::Write, ..RenderPipeline::flat(&host::HOST_VERTEX, fragment) }
}

impl Drawable for HostLayer {
    fn features(&self, context: &FrameContext) -> u32 {
        if context.host.is_some() { HAS_HOST | HAS_SOLIDS } else { 0 }
    }

    fn is_essential(&self, _: Pass) -> bool {
        true
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        let (Pass::Host, Some(Host { textures: Some(textures), .. })) = (pass, frame.context.host) else { return };
        let cleared = |texture| Some(Attachment::of(texture, None, true));
        let mut draws = recorder.render("host", Attachments { depth: cleared(&textures.depth), ..Default::default() });
        Self::draw_with(&mut draws, frame, with_depth(&host::GIVE_DEPTH), Some(&textures.depth));
        if let Some(map) = &textures.surroundings {
            let mut draws = recorder.render("host", Attachments { colors: [cleared(map), None, None], depth: None });
            Self::draw_with(
                &mut draws,
                frame,
                RenderPipeline::flat(&host::HOST_VERTEX, &host::GIVE_SURROUNDINGS),
                Some(map),
            );
        }
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        if pass == Pass::Opaque {
            Self::draw_with(draws, frame, with_depth(&host::TAKE_SURFACES), None);
        }
    }
}
