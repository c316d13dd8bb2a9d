//! The textures that passes hand on to each other.

use super::frame::FrameContext;
use super::ground;
use crate::constants::*;
use crate::gpu::{Gpu, Texture, TextureSetup};
use glam::UVec2;
use std::ops::Index;
use wgpu::{TextureFormat, TextureUsages};

pub const SHADOW_TEXELS: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Exposed radiance, before it is tone mapped.
    Color,
    /// One of the `MATERIAL_` constants.
    Material,
    /// See `Outputs` in `outputs.wesl`.
    Motion,
    Depth,
    /// Copies of the colour, and of the distance and the material, for a pass that draws into those.
    OpaqueColor,
    OpaqueSurface,
    SkyMap,
    GroundMap,
    WakeMap,
    ShadowMap,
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
            OpaqueColor,
            OpaqueSurface,
            SkyMap,
            GroundMap,
            WakeMap,
            ShadowMap,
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
            Self::Motion => ("motion", with(WRITES_MOTION, size), Rg16Float, drawn),
            Self::Depth => ("depth", size, Depth32Float, drawn),
            Self::OpaqueColor => {
                ("opaque colour", with(HAS_SOLIDS | IS_NEAR_SURFACE, size), Rgba16Float, TextureUsages::COPY_DST)
            }
            Self::OpaqueSurface => ("opaque surface", with(HAS_SOLIDS, size), Rg32Float, computed),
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
            Self::ShadowMap => ("shadows", with(HAS_OBJECTS, UVec2::splat(SHADOW_TEXELS)), Depth32Float, drawn),
            Self::Mask => ("selection", if context.selected.is_some() { size } else { UVec2::ONE }, R8Unorm, drawn),
            Self::PickPosition => ("pick", UVec2::ONE, Rgba32Float, drawn),
            Self::PickDepth => ("pick", UVec2::ONE, Depth32Float, drawn),
        };
        (label, TextureSetup { format, usage, ..TextureSetup::computed(size.x, size.y) })
    }
}

/// Empty until the first frame.
#[derive(Default)]
pub struct Targets(Vec<Texture>);

impl Targets {
    /// Replaces those that no longer fit.
    pub fn fit(&mut self, gpu: &Gpu, context: &FrameContext, features: u32) {
        let mut old = std::mem::take(&mut self.0).into_iter();
        for target in Target::OWNED {
            let (label, setup) = target.setup(context, features);
            self.0
                .push(old.next().filter(|texture| texture.setup == setup).unwrap_or_else(|| gpu.texture(label, setup)));
        }
    }
}

impl Index<Target> for Targets {
    type Output = Texture;

    fn index(&self, target: Target) -> &Texture {
        &self.0[target as usize]
    }
}
