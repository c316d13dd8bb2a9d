//! The record that all the views of a frame share; `shaders/render/environment.wesl` explains its fields.

use super::frame::{FrameContext, Thing};
use super::lighting::{Lighting, white_balance};
use super::mirror::Mirror;
use super::shadows::Shadows;
use super::view::View;
use super::{ground, optics, wakes};
use crate::constants::{CLOUD_PERIOD, PATTERN_PERIOD, SHADOW_CASCADES, TWINKLE_RATE};
use crate::scene::Ground;
use crate::sea::random::uniform;
use crate::water::WaterBody;
use glam::{DVec2, Mat4, Vec2, Vec3, Vec3Swizzles};

/// The glow about a low sun stays under this many times the mean of the sky.
const SKY_RANGE: f32 = 128.0;

records! {
    in "render/water";
    Palette {
        sand: Vec3,
        growth: f32,
        rock: Vec3,
        strata: f32,
        grass: Vec3,
        snow_line: f32,
        forest: Vec3,
        padding_a: u32,
        snow: Vec3,
        padding_b: u32,
    }

    Environment {
        palette: Palette,
        shadow_projections: [Mat4; SHADOW_CASCADES as usize],
        mirror_projection: Mat4,
        white_gain: Vec3,
        contrast: f32,
        light_direction: Vec3,
        cloud_cover: f32,
        light: Vec3,
        cloud_steps: u32,
        cloud_light: Vec3,
        stars: f32,
        sky_light: Vec3,
        sea_level: f32,
        clear_sky_light: Vec3,
        run_up: f32,
        disc: Vec3,
        detail_pixels: f32,
        sky_texels: f32,
        sky_range: f32,
        sun_heading: Vec2,
        cloud_offset: Vec2,
        pattern_origin: Vec2,
        ground_corner: Vec2,
        ground_side: f32,
        haze: f32,
        wake_center: Vec2,
        wake_scale: f32,
        twinkle: f32,
        debug_view: u32,
        shaft_steps: u32,
        tick: u32,
        tick_fraction: f32,
        tick_seconds: f32,
        sun_entering: f32,
        adaptation: f32,
        body_steps: u32,
        step_lag: f32,
        elapsed: f32,
        planet_radius: f32,
        selected: i32,
        mirror_level: f32,
        sea_body: u32,
        saturation: f32,
        is_tone_mapped: u32,
        panorama_gain: f32,
        panorama_turn: f32,
        padding: [u32; 2],
    }
}

/// The body whose level the shore's materials follow.
fn main_body<'a>(context: &'a FrameContext) -> Option<&'a WaterBody> {
    context.ocean().map(|(_, ocean)| ocean).or(context.world.water.bodies.first())
}

pub fn main_level(context: &FrameContext) -> f64 {
    main_body(context).map_or(0.0, |body| body.water.level)
}

/// Where the eye is in the clouds' pattern.
pub fn cloud_offset(context: &FrameContext, view: &View) -> DVec2 {
    let period = f64::from(CLOUD_PERIOD);
    let start = DVec2::from([0, 1].map(|axis| uniform(&[u64::from(context.scene().seed), axis]))) * period;
    // Clouds that drift never come back, so a loop holds them still.
    let drift = if context.scene().r#loop.is_some() { DVec2::ZERO } else { context.cloud_drift };
    (start + view.eye.xz() - drift).rem_euclid(DVec2::splat(period))
}

impl Palette {
    fn of(ground: &Ground) -> Self {
        let colors = [ground.sand, ground.rock, ground.grass, ground.forest, ground.snow];
        let [sand, rock, grass, forest, snow] = colors.map(|color| Vec3::from(color.map(|part| part as f32)));
        let [growth, strata, snow_line] = [ground.growth, ground.strata, ground.snow_line].map(|value| value as f32);
        Self { sand, growth, rock, strata, grass, snow_line, forest, snow, ..Self::default() }
    }
}

impl Environment {
    pub fn new(
        context: &FrameContext,
        view: &View,
        lighting: &Lighting,
        shadows: &Shadows,
        mirror: Option<&Mirror>,
        globe_share: f32,
        elapsed: f64,
    ) -> Self {
        let render = &context.scene().render;
        let (origin, period) = (view.place.origin(), f64::from(PATTERN_PERIOD));
        let (world, budget, main) = (context.world, context.quality.budget(), main_body(context));
        let (foam, ground) = (world.water.fields.foam(), ground::map_area(&world.terrain));
        let (tick, tick_fraction) = foam.tick_at(context.time);
        let (cloud_cover, adaptation) =
            (context.scene().sky.cloud_cover() as f32, lighting.adaptation(view.forward.as_vec3()));
        let (wake_center, wake_scale) = wakes::focus(context, view, main_level(context));
        Self {
            palette: Palette::of(&context.scene().ground),
            haze: lighting.haze,
            step_lag: context.step_lag as f32,
            elapsed: elapsed as f32,
            light_direction: lighting.direction,
            cloud_cover,
            light: lighting.light,
            cloud_steps: budget.cloud_steps,
            cloud_light: lighting.cloud_light,
            stars: lighting.stars,
            sky_light: lighting.sky_light,
            sea_level: main.map_or(-1e3, |body| body.water.level) as f32,
            clear_sky_light: lighting.clear_sky_light,
            run_up: main.map_or(0.0, |body| 0.55 * body.surf_height() + 0.05) as f32,
            sky_texels: budget.sky_map_texels as f32,
            sky_range: SKY_RANGE * lighting.sky_light.max_element().max(1e-9),
            disc: lighting.disc,
            detail_pixels: budget.detail_pixels,
            sun_heading: lighting.sun_heading,
            cloud_offset: cloud_offset(context, view).as_vec2(),
            pattern_origin: (origin - (origin / period).round() * period).as_vec2(),
            ground_corner: (ground.0 - origin).as_vec2(),
            ground_side: ground.1 as f32,
            twinkle: world.water.repeat.phase(TWINKLE_RATE.into(), context.time) as f32,
            debug_view: render.debug as u32,
            shaft_steps: budget.shaft_steps,
            shadow_projections: shadows.lookups(),
            mirror_projection: mirror.map_or(Mat4::ZERO, |mirror| mirror.camera().view_projection),
            mirror_level: mirror.map_or(f32::MAX, |mirror| mirror.level as f32),
            sea_body: context.ocean().map_or(0, |(index, _)| index as u32),
            white_gain: white_balance(render.white_balance),
            contrast: render.contrast as f32,
            saturation: render.saturation as f32,
            is_tone_mapped: context.host.is_none_or(|host| host.is_tone_mapped).into(),
            panorama_gain: lighting.panorama_gain,
            panorama_turn: (context.scene().sky.environment_bearing / 360.0) as f32,
            padding: [0; 2],
            tick: tick as u32,
            tick_fraction: tick_fraction as f32,
            tick_seconds: foam.kind.tick_seconds as f32,
            sun_entering: optics::entering_share(lighting.direction.y) / std::f32::consts::PI,
            adaptation: adaptation + (1.0 - adaptation) * globe_share,
            wake_center: wake_center.as_vec2(),
            wake_scale: wake_scale as f32,
            body_steps: world.bodies.steps,
            planet_radius: view.planet_radius as f32,
            selected: match context.selected {
                Some(Thing::Water(index)) => 1 + index as i32,
                Some(Thing::Body(index)) => -1 - index as i32,
                None => 0,
            },
        }
    }
}
