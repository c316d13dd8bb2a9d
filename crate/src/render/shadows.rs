//! Where the shadow maps lie: one on the water ahead, or at `ultra` cascades from the eye's feet to the far hills.

use super::frame::FrameContext;
use super::view::{CameraRecord, View};
use crate::constants::{IS_LAVISH, SHADOW_CASCADES};
use glam::{DVec3, Mat4, Vec3, Vec3Swizzles, Vec4};

/// Metres from a map's middle to its edge, across the light: for the one map, and for the first cascade of a low eye.
const SINGLE_REACH: f64 = 48.0;
const FIRST_REACH: f64 = 16.0;
const CASCADE_RATIO: f64 = 5.0;
/// A map reaches at least this many metres from its middle along the light.
const LEAST_DEPTH: f64 = 500.0;

/// The side of each map, and their number.
pub fn layout(features: u32) -> (u32, u32) {
    if features & IS_LAVISH != 0 { (2048, SHADOW_CASCADES) } else { (1024, 1) }
}

#[derive(Clone, Copy)]
struct Cascade {
    /// From the eye.
    projection: Mat4,
    texel: f32,
}

pub struct Shadows {
    cascades: [Cascade; SHADOW_CASCADES as usize],
    toward_light: Vec3,
}

impl Shadows {
    /// `level` is that of the water.
    pub fn new(context: &FrameContext, view: &View, features: u32, toward_light: Vec3, level: f64) -> Self {
        let (toward, (texels, count)) = (toward_light.as_dvec3(), layout(features));
        let floor =
            |point: DVec3| context.world.terrain.height_at(point.xz()).map_or(level, |ground| ground.max(level));
        let (across, height) = (DVec3::Y.cross(toward).normalize_or(DVec3::X), (view.eye.y - floor(view.eye)).abs());
        let first =
            if count == 1 { SINGLE_REACH } else { FIRST_REACH * (height / FIRST_REACH).max(1.0).log2().floor().exp2() };
        let cascade = |index: usize| {
            let reach = first * CASCADE_RATIO.powi(index as i32);
            let ahead = view.eye + view.forward * (0.7 * reach + height);
            let (middle, texel) = (ahead.with_y(floor(ahead)), 2.0 * reach / f64::from(texels));
            // It moves by whole texels, so that edges do not crawl.
            let row = |axis: DVec3, reach: f64, center: f64| {
                let from_middle = axis.dot(view.eye) - (axis.dot(middle) / texel).round() * texel;
                (axis / reach).extend(center + from_middle / reach).as_vec4()
            };
            let along = row(toward, 2.0 * LEAST_DEPTH.max(3.0 * reach), 0.5);
            let rows = Mat4::from_cols(row(across, reach, 0.0), row(toward.cross(across), reach, 0.0), along, Vec4::W);
            Cascade { projection: rows.transpose(), texel: texel as f32 }
        };
        Self { cascades: std::array::from_fn(cascade), toward_light }
    }

    /// The view that a map is drawn with.
    pub fn camera(&self, cascade: usize, view: &View) -> CameraRecord {
        let (view_projection, forward) = (self.cascades[cascade].projection, -self.toward_light);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        CameraRecord { view_projection, bend: 0.0, forward, right, up: right.cross(forward), ..view.record(view) }
    }

    /// For reading the maps: a point looks from a little nearer the light, or it would shade itself.
    pub fn lookups(&self) -> [Mat4; SHADOW_CASCADES as usize] {
        self.cascades.map(|one| one.projection * Mat4::from_translation(self.toward_light * (0.03 + 1.8 * one.texel)))
    }
}
