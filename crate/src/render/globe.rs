//! A planet as a whole, with its sea and air. This picture fades in over the flat world's as the eye leaves the origin.

use super::frame::{Frame, FrameContext};
use super::globe_tiles::GlobeView;
use super::mesh::Mesh;
use super::optics::Optics;
use super::view::View;
use crate::constants::MAX_LAND_HEIGHT;
use glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles};

/// The sun's irradiance above the air, exposed for the day side.
const SUNLIGHT: f64 = 8.0;
/// The flat world gives way between these heights and between these distances from the origin, in radii. Up to there
/// its paraboloid is within a pixel or two of the sphere.
const FADE_HEIGHTS: [f64; 2] = [0.004, 0.016];
const FADE_DISTANCES: [f64; 2] = [0.08, 0.16];
/// The highest mountains that culling allows for away from the origin, in radii.
const RELIEF: f64 = 0.03;

records! {
    in "render/globe";
    Globe {
        to_eye_axes: Mat4,
        previous_projection: Mat4,
        eye: Vec3,
        radius: f32,
        detail_eye: Vec3,
        share: f32,
        sun: Vec3,
        sunlight: f32,
        attenuation: Vec3,
        sea_level: f32,
        deep_reflectance: Vec3,
        slope_variance: f32,
        flat_eye: Vec2,
        sea: u32,
        padding: u32,
    }
}

/// Of the sea, or far under any land if there is none; and the eye's height over that or the land.
fn level_and_height(context: &FrameContext, eye: DVec3) -> (f64, f64) {
    let level = context.ocean().map_or(-f64::from(MAX_LAND_HEIGHT), |(_, ocean)| ocean.water.level);
    (level, eye.y - context.world.terrain.height_at(eye.xz()).unwrap_or(0.0).max(level))
}

/// How much of the picture is the globe's.
pub fn share(context: &FrameContext, &View { eye, .. }: &View) -> f32 {
    let Some(radius) = context.world.terrain.planet_radius() else { return 0.0 };
    // A small planet keeps its simulated sea up to the height that a large one would.
    let height = level_and_height(context, eye).1 * (radius / 1e5).clamp(0.1, 1.0);
    let rise = |value: f64, [low, high]: [f64; 2]| {
        let t = ((value / radius).max(low) / low).ln() / (high / low).ln();
        if t < 1.0 { t * t * (3.0 - 2.0 * t) } else { 1.0 }
    };
    (1.0 - (1.0 - rise(height, FADE_HEIGHTS)) * (1.0 - rise(eye.xz().length(), FADE_DISTANCES))) as f32
}

/// From the planet's centre, in its radii.
fn eye_of(view: &View) -> DVec3 {
    view.turn * DVec3::Y * (1.0 + view.eye.y / view.planet_radius)
}

/// Picks its tiles, and returns its record. `None` for land that is no planet.
pub fn choose_tiles(mesh: &mut Mesh, frame: &Frame, detail: f64) -> Option<Globe> {
    let Frame { gpu, context, view, previous_view, .. } = *frame;
    let (radius, turn, (level, height)) = (view.planet_radius, view.turn, level_and_height(context, view.eye));
    let (up, [bottom, top]) = (turn * DVec3::Y, frame.world.terrain.graph.as_ref()?.known_range());
    let globe_view = GlobeView {
        eye: eye_of(view),
        detail_eye: up * (1.0 + height.max(0.0) / radius),
        inward: view.inward_normals().map(|inward| turn * inward.normalize()),
        radii: [1.0 + (bottom / radius).min(-RELIEF).max(level / radius), 1.0 + (top.max(level) / radius).max(RELIEF)],
    };
    mesh.choose(gpu, detail, &mut |selection, detail| globe_view.select(selection, detail));

    let sun = DVec2::from_angle(context.scene().sky.sun_elevation.to_radians()).as_vec2();
    let mut globe = Globe {
        to_eye_axes: Mat4::from_quat(turn.inverse().as_quat()),
        previous_projection: previous_view.projection()
            * Mat4::from_quat(previous_view.turn.inverse().as_quat())
            * Mat4::from_scale(Vec3::splat(radius as f32))
            * Mat4::from_translation((eye_of(view) - eye_of(previous_view)).as_vec3()),
        eye: globe_view.eye.as_vec3(),
        radius: radius as f32,
        detail_eye: globe_view.detail_eye.as_vec3(),
        share: frame.globe_share,
        sun: (frame.daylight.lighting.sun_heading * sun.x).extend(sun.y).xzy(),
        sunlight: (SUNLIGHT * context.scene().render.exposure.exp2()) as f32,
        sea_level: level as f32,
        flat_eye: view.eye.xz().as_vec2(),
        ..Globe::default()
    };
    if let Some((index, ocean)) = context.ocean() {
        let optics = Optics::of(&ocean.water);
        (globe.attenuation, globe.deep_reflectance) =
            (optics.attenuation.as_vec3(), optics.deep_reflectance().as_vec3());
        // Cox and Munk 1954.
        globe.slope_variance = (0.003 + 0.00512 * DVec2::from(ocean.statistics.wind).length()) as f32;
        globe.sea = index as u32;
    }
    Some(globe)
}
