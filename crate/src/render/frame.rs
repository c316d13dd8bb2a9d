//! What one frame shows, and all that its drawables share.

use super::daylight::Daylight;
use super::host::Host;
use super::mirror::Mirror;
use super::passes::Row;
use super::quality::Quality;
use super::sampling::Sample;
use super::targets::{Target, Targets};
use super::view::View;
use crate::constants::IS_DEBUG;
use crate::gpu::shaders::render as shaders;
use crate::gpu::{Bind, Buffer, Gpu, Resource, Sampler, Slot, Texture};
use crate::scene::{Document, Scene};
use crate::terrain::Viewpoint;
use crate::water::{Surface, WaterBody};
use crate::world::World;
use glam::{DVec2, DVec3, UVec2};

/// By its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Water(usize),
    Body(usize),
}

/// What the engine asks to have drawn.
pub struct FrameContext<'a> {
    pub document: &'a Document,
    pub world: &'a World,
    pub viewpoint: Viewpoint,
    pub time: f64,
    /// How far `time` lies before the bodies' latest step, in steps.
    pub step_lag: f64,
    /// How far the wind has carried the clouds.
    pub cloud_drift: DVec2,
    /// Of the targets that surfaces are drawn into, and of the canvas.
    pub size: UVec2,
    pub shown_size: UVec2,
    pub sample: Sample,
    pub quality: Quality,
    pub selected: Option<Thing>,
    pub host: Option<&'a Host>,
}

impl FrameContext<'_> {
    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// In the flat world.
    pub fn eye(&self) -> DVec3 {
        self.viewpoint.camera.position.into()
    }

    /// The one that lies over the others, with its index.
    pub fn ocean(&self) -> Option<(usize, &WaterBody)> {
        self.world.water.bodies.iter().enumerate().rfind(|(_, body)| body.water.is_ocean())
    }
}

/// It binds the variables of groups 0 and 1.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub context: &'a FrameContext<'a>,
    pub world: &'a World,
    /// While those that the context needs are compiling, these are an earlier frame's.
    pub features: u32,
    pub view: &'a View,
    pub previous_view: &'a View,
    pub mirror: Option<&'a Mirror>,
    /// How much of the picture is the globe's, and not the flat world's.
    pub globe_share: f32,
    /// `None` for a frame that only a pick will see, or that a still has more samples after.
    pub output: Option<wgpu::TextureFormat>,
    pub targets: &'a Targets,
    pub daylight: &'a Daylight,
    pub patterns: &'a Texture,
    pub holds: &'a Buffer,
    pub surface: Surface<'a>,
    pub camera: Slot<'static>,
    pub environment: Slot<'static>,
    pub row: Option<&'static Row>,
}

impl Frame<'_> {
    pub fn has(&self, feature: u32) -> bool {
        self.features & feature != 0
    }

    pub fn shows_flat_world(&self) -> bool {
        self.globe_share < 1.0
    }

    pub fn flat_with(&self, feature: u32) -> bool {
        self.shows_flat_world() && self.has(feature)
    }

    pub fn shows_effects(&self) -> bool {
        self.shows_flat_world() && !self.has(IS_DEBUG)
    }

    /// Whether a pick and the selection go by the flat world.
    pub fn is_mostly_flat(&self) -> bool {
        self.globe_share <= 0.5
    }

    pub fn shows_selection(&self) -> bool {
        self.output.is_some() && self.context.selected.is_some() && self.is_mostly_flat()
    }

    /// A tile is split when it is nearer than this many of its sides.
    pub fn detail(&self) -> f64 {
        self.context.quality.budget().detail * self.view.detail_scale()
    }

    /// `camera` takes the place of the picture's own view.
    pub(super) fn in_row(&self, row: &'static Row, camera: Option<Slot<'static>>) -> Self {
        Self { row: Some(row), camera: camera.unwrap_or(self.camera), ..*self }
    }

    fn check_listed(&self, resource: &Resource) {
        let (Some(row), Resource::Texture(view)) = (self.row, resource) else { return };
        if let Some(target) = Target::OWNED.into_iter().find(|target| self.targets[*target].id == view.id) {
            let is_listed = row.reads.contains(&target) || row.computes.contains(&target);
            assert!(is_listed, "{:?} reads {target:?}, which its row does not list", row.pass);
        }
    }
}

impl<'a> Bind<'a> for &Frame<'a> {
    fn resource(&self, variable: u16) -> Option<Resource<'a>> {
        let targets = self.targets;
        let environment = shaders::environment::Bindings {
            environment: self.environment,
            patterns: self.patterns,
            clear_sky: self.daylight.clear_sky(),
            wrapping: Sampler::Repeating(1),
            clamping: Sampler::Bilinear,
            grazing: Sampler::Repeating(self.context.quality.budget().anisotropy),
        };
        let light = shaders::light::Bindings {
            sky_map: &targets[Target::SkyMap],
            ground_map: &targets[Target::GroundMap],
            shadow_map: &targets[Target::ShadowMap],
            comparing: Sampler::Shadow,
            blurring: Sampler::Trilinear,
        };
        let drawn = shaders::targets::Bindings {
            color_target: &targets[Target::Color],
            material_target: &targets[Target::Material],
            depth_target: &targets[Target::Depth],
            opaque_color: &targets[Target::OpaqueColor],
            opaque_surface: &targets[Target::OpaqueSurface],
        };
        let maps = (
            shaders::wake_map::Bindings { wake_map: &targets[Target::WakeMap] },
            shaders::highlight::Bindings { mask: &targets[Target::Mask] },
        );
        let views = (shaders::camera::Bindings { camera: self.camera }, shaders::holds::Bindings { holds: self.holds });
        let resource = (self.surface, ((views, environment), (light, (drawn, maps)))).resource(variable)?;
        if cfg!(debug_assertions) {
            self.check_listed(&resource);
        }
        Some(resource)
    }
}
