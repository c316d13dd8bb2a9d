//! The textures that passes hand on to each other.

use super::frame::FrameContext;
use super::{ground, mirror, shadows};
use crate::constants::*;
use crate::gpu::{Gpu, Texture, TextureSetup};
use glam::UVec2;
use std::ops::Index;
use wgpu::{TextureFormat, TextureUsages};

/// The bloom is this many times coarser than the canvas, and has at most so many levels.
const BLOOM_SHRINK: u32 = 4;
const BLOOM_LEVELS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Exposed radiance, before it is tone mapped.
    Color,
    /// One of the `MATERIAL_` constants.
    Material,
    /// See `Outputs` in `outputs.wesl`.
    Motion,
    Depth,
    /// At the canvas's size: this frame joined to those before it, and the same of the frame before.
    Resolved,
    History,
    /// Copies of the colour, and of the distance and the material, for a pass that draws into those. The first has a
    /// second layer for what a mirror saw.
    OpaqueColor,
    OpaqueSurface,
    SkyMap,
    GroundMap,
    WakeMap,
    ShadowMap,
    /// The resolved picture at ever coarser levels, and their sum.
    BloomLevels,
    Bloom,
    /// 1 where the selected thing shows.
    Mask,
    /// One pixel: a position from the eye, and what it belongs to.
    PickPosition,
    PickDepth,
    /// The canvas, which is not one of `Targets`.
    Output,
}

impl Target {
    pub const OWNED: [Self; Self::Output as usize] = {
        use Target::*;
        [
            Color,
            Material,
            Motion,
            Depth,
            Resolved,
            History,
            OpaqueColor,
            OpaqueSurface,
            SkyMap,
            GroundMap,
            WakeMap,
            ShadowMap,
            BloomLevels,
            Bloom,
            Mask,
            PickPosition,
            PickDepth,
        ]
    };

    /// One that a frame with these `features` does not use is still bound, and has one texel.
    fn setup(self, context: &FrameContext, features: u32) -> (&'static str, TextureSetup) {
        use TextureFormat::*;
        let (size, drawn) = (context.size, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let (with, computed) = (
            |wanted: u32, size| if features & wanted != 0 { size } else { UVec2::ONE },
            TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
        );
        let (label, size, format, usage) = match self {
            Self::Color | Self::Output => ("colour", size, Rgba16Float, drawn),
            Self::Material => ("material", size, R8Uint, drawn),
            Self::Motion => ("motion", with(IS_TEMPORAL, size), Rg16Float, drawn),
            Self::Depth => ("depth", size, Depth32Float, drawn),
            Self::OpaqueColor => {
                let size = with(HAS_SOLIDS | IS_NEAR_SURFACE, size);
                let (layers, usage) =
                    (Some(1 + u32::from(mirror::is_drawn(features))), computed | TextureUsages::COPY_DST);
                return ("opaque colour", TextureSetup { layers, usage, ..TextureSetup::computed(size.x, size.y) });
            }
            Self::OpaqueSurface => ("opaque surface", with(HAS_SOLIDS, size), R32Uint, computed),
            Self::SkyMap => {
                let side = context.quality.budget().sky_map_texels;
                let setup = TextureSetup::computed(side, side);
                return (
                    "sky map",
                    TextureSetup { layers: Some(1), mips: side.ilog2() - 2, format: Rgba8Unorm, ..setup },
                );
            }
            Self::GroundMap => ("ground map", ground::map_size(&context.world.terrain), Rgba16Float, computed),
            Self::WakeMap => ("wakes", with(HAS_PATCHES, UVec2::splat(WAKE_TEXELS)), Rgba16Float, drawn),
            Self::ShadowMap => {
                let (texels, cascades) = shadows::layout(features);
                let side = with(HAS_OBJECTS | HAS_PLANT_SHADOWS, UVec2::splat(texels)).x;
                let setup = TextureSetup { format: Depth32Float, usage: drawn, ..TextureSetup::computed(side, side) };
                return ("shadows", TextureSetup { layers: Some(cascades), ..setup });
            }
            Self::Resolved | Self::History => {
                ("resolved", with(IS_TEMPORAL, context.shown_size), Rgba16Float, drawn | TextureUsages::COPY_DST)
            }
            Self::BloomLevels | Self::Bloom => {
                let size = with(IS_TEMPORAL, context.shown_size.map(|side| side.div_ceil(BLOOM_SHRINK)));
                let mips = if self == Self::Bloom { 1 } else { BLOOM_LEVELS.min(size.min_element().ilog2() + 1) };
                return ("bloom", TextureSetup { mips, ..TextureSetup::computed(size.x, size.y) });
            }
            Self::Mask => ("selection", if context.selected.is_some() { size } else { UVec2::ONE }, R8Unorm, drawn),
            Self::PickPosition => ("pick", UVec2::ONE, Rgba32Float, drawn),
            Self::PickDepth => ("pick", UVec2::ONE, Depth32Float, drawn),
        };
        (label, TextureSetup { format, usage, ..TextureSetup::computed(size.x, size.y) })
    }
}

/// Empty until the first frame.
#[derive(Default)]
pub struct Targets {
    textures: Vec<Texture>,
    /// The opaque colour is done with before the resolved picture is begun, so where they are of one size it borrows
    /// that texture. This is then its like in the history, for the next frame.
    next_opaque_color: Option<Texture>,
}

impl Targets {
    /// Makes the last frame's resolved picture the history.
    pub fn pass_on(&mut self) {
        self.textures.swap(Target::Resolved as usize, Target::History as usize);
        if let Some(next) = &mut self.next_opaque_color {
            std::mem::swap(next, &mut self.textures[Target::OpaqueColor as usize]);
        }
    }

    /// Replaces those that no longer fit.
    pub fn fit(&mut self, gpu: &Gpu, context: &FrameContext, features: u32) {
        let [opaque, resolved] =
            [Target::OpaqueColor, Target::Resolved].map(|target| target.setup(context, features).1);
        let borrows = (opaque.width, opaque.height, opaque.layers) == (resolved.width, resolved.height, Some(1));
        let mut old = std::mem::take(&mut self.textures).into_iter();
        for target in Target::OWNED {
            let (label, setup) = target.setup(context, features);
            let kept = old.next().filter(|texture| match target {
                Target::OpaqueColor if borrows => texture.setup == TextureSetup { layers: Some(1), ..resolved },
                _ => texture.setup == setup,
            });
            self.textures.push(kept.unwrap_or_else(|| match target {
                Target::OpaqueColor if borrows => {
                    self.next_opaque_color = Some(self.textures[Target::History as usize].as_array());
                    self.textures[Target::Resolved as usize].as_array()
                }
                _ => gpu.texture(label, setup),
            }));
        }
        self.next_opaque_color.take_if(|_| !borrows);
    }
}

impl Index<Target> for Targets {
    type Output = Texture;

    fn index(&self, target: Target) -> &Texture {
        &self.textures[target as usize]
    }
}
