//! Turns the drawn surfaces into the picture: shades their hollows, joins the frame to those before it, adds the lens's
//! bloom, puts it on the screen and outlines what is selected.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use super::quality::Quality;
use super::sampling::Sample;
use super::targets::Target;
use crate::constants::{IS_DEBUG, IS_TEMPORAL};
use crate::gpu::shaders::render::{ambient_occlusion, bloom, highlight, post, resolve};
use crate::gpu::{Blend, Recorder, RenderPass, RenderPipeline, Sampler};

pub struct Post;

impl Drawable for Post {
    fn features(&self, context: &FrameContext) -> u32 {
        match (context.scene().render.debug.replaces_picture(), context.quality) {
            (true, _) => IS_DEBUG,
            (_, Quality::Low) => 0,
            _ => IS_TEMPORAL,
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if pass != Pass::Bloom {
            return;
        }
        let (levels, glow) = (&frame.targets[Target::BloomLevels], &frame.targets[Target::Bloom]);
        let (mut pass, bloom_filter) = (recorder.compute("bloom"), Sampler::Bilinear);
        let threads = |mip: u32| [(glow.setup.width >> mip).max(1), (glow.setup.height >> mip).max(1), 1];
        for mip in 0..levels.setup.mips {
            let sharper = mip.checked_sub(1).map_or(&*frame.targets[Target::Resolved], |above| levels.mip(above));
            let bindings = bloom::Bindings { sharper, blurred: levels.mip(mip), bloom_filter };
            pass.run(&bloom::SHRINK_BLOOM, &bindings, threads(mip));
        }
        pass.run(&bloom::GATHER_BLOOM, &bloom::Bindings { sharper: levels, blurred: glow, bloom_filter }, threads(0));
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let over = |vertex, fragment| RenderPipeline { blend: Blend::Over, ..RenderPipeline::flat(vertex, fragment) };
        let pipeline = match pass {
            Pass::AmbientOcclusion => over(&ambient_occlusion::HOLLOW_VERTEX, &ambient_occlusion::HOLLOW_FRAGMENT),
            Pass::Resolve => RenderPipeline::flat(&resolve::RESOLVE_VERTEX, &resolve::RESOLVE_FRAGMENT),
            Pass::ToneMap => RenderPipeline::flat(&post::POST_VERTEX, &post::POST_FRAGMENT),
            Pass::Outline => over(&highlight::HIGHLIGHT_VERTEX, &highlight::HIGHLIGHT_FRAGMENT),
            _ => return,
        };
        let (targets, sample) = (frame.targets, frame.context.sample);
        let joining = draws.push(Joining {
            is_still: u32::from(matches!(sample, Sample::Still { .. })),
            has_history: u32::from(sample.has_history()),
        });
        let (history, motion_target) = (&targets[Target::History], &targets[Target::Motion]);
        let picture = &targets[if frame.has(IS_TEMPORAL) { Target::Resolved } else { Target::Color }];
        let own = (
            resolve::Bindings { joining, history, motion_target },
            post::Bindings { picture, glow: &targets[Target::Bloom] },
        );
        draws.draw(pipeline, &(own, frame), 0..3, 0..1);
    }

    fn is_essential(&self, pass: Pass) -> bool {
        matches!(pass, Pass::Resolve | Pass::Bloom | Pass::ToneMap)
    }
}

records! {
    in "render/resolve";
    Joining {
        is_still: u32,
        has_history: u32,
    }
}
