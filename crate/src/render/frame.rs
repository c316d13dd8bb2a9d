//! The record that every drawing pass reads; `shaders/render/frame.wesl` explains its fields.

use super::lighting::Lighting;
use super::quality::Budget;
use super::view::View;
use super::{Shot, Thing, optics, solids, wakes};
use crate::constants::{CLOUD_PERIOD, PATTERN_PERIOD};
use crate::effects::{Effects, FoamLevel, TICK_SECONDS};
use crate::scene::Ground;
use crate::sea::random::uniform;
use crate::water::Body;
use glam::{DVec2, IVec2, Mat4, Vec2, Vec3, Vec3Swizzles};

/// The wind aloft, in m/s. It does not follow the sea's, or the clouds would leap whenever that was edited.
const CLOUD_DRIFT: DVec2 = DVec2::new(9.0, 3.0);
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

    Frame {
        palette: Palette,
        view_projection: Mat4,
        right: Vec3,
        pixel_angle: f32,
        up: Vec3,
        haze: f32,
        forward: Vec3,
        near: f32,
        eye: Vec3,
        step_lag: f32,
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
        sky_texels: f32,
        sky_range: f32,
        padding_sky: Vec2,
        disc: Vec3,
        detail_pixels: f32,
        cell: IVec2,
        viewport: Vec2,
        sun_heading: Vec2,
        cloud_offset: Vec2,
        pattern_origin: Vec2,
        ground_corner: Vec2,
        ground_side: f32,
        twinkle: f32,
        debug_view: u32,
        shaft_steps: u32,
        shadow_projection: Mat4,
        foam_levels: [FoamLevel; 2],
        has_foam_history: f32,
        tick: u32,
        tick_fraction: f32,
        tick_seconds: f32,
        sun_entering: f32,
        adaptation: f32,
        wake_center: Vec2,
        wake_scale: f32,
        body_steps: u32,
        planet_radius: f32,
        selected: i32,
    }
}

/// Where the eye is in the clouds' pattern.
pub fn cloud_offset(shot: &Shot, view: &View) -> DVec2 {
    let period = f64::from(CLOUD_PERIOD);
    let start = DVec2::from([0, 1].map(|axis| uniform(&[u64::from(shot.scene.seed), axis]))) * period;
    // Clouds that drift never come back, so a loop holds them still.
    let drift = if shot.scene.r#loop.is_some() { DVec2::ZERO } else { CLOUD_DRIFT * shot.time };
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

impl Frame {
    /// `main` is the body whose level the shore's materials follow.
    pub fn new(
        shot: &Shot,
        view: &View,
        lighting: &Lighting,
        budget: Budget,
        main: Option<&Body>,
        ground: (DVec2, f64),
    ) -> Self {
        let (origin, period) = (view.place.origin(), f64::from(PATTERN_PERIOD));
        let (foam_levels, (tick, tick_fraction)) = (shot.effects.levels(origin), Effects::tick_at(shot.time));
        let cloud_cover = shot.scene.sky.clouds as f32;
        let level = main.map_or(0.0, |body| body.water.level);
        let (wake_center, wake_scale) = wakes::focus(shot, view, level);
        Self {
            palette: Palette::of(&shot.scene.ground),
            view_projection: view.projection(),
            right: view.right.as_vec3(),
            pixel_angle: view.pixel_angle as f32,
            up: view.up.as_vec3(),
            haze: lighting.haze,
            forward: view.forward.as_vec3(),
            near: view.near as f32,
            eye: Vec3::new(view.place.offset.x, view.eye.y as f32, view.place.offset.y),
            step_lag: shot.step_lag as f32,
            light_direction: lighting.direction,
            cloud_cover,
            light: lighting.light,
            cloud_steps: if cloud_cover > 0.0 { budget.cloud_steps } else { 1 },
            cloud_light: lighting.cloud_light,
            stars: lighting.stars,
            sky_light: lighting.sky_light,
            sea_level: main.map_or(-1e3, |body| body.water.level) as f32,
            clear_sky_light: lighting.clear_sky_light,
            run_up: main.map_or(0.0, |body| 0.55 * body.surf_height() + 0.05) as f32,
            sky_texels: budget.sky_map_texels as f32,
            sky_range: SKY_RANGE * lighting.sky_light.max_element().max(1e-9),
            padding_sky: Vec2::ZERO,
            disc: lighting.disc,
            detail_pixels: budget.detail_pixels,
            cell: view.place.cell,
            viewport: view.size.as_vec2(),
            sun_heading: lighting.sun_heading,
            cloud_offset: cloud_offset(shot, view).as_vec2(),
            pattern_origin: (origin - (origin / period).round() * period).as_vec2(),
            ground_corner: (ground.0 - origin).as_vec2(),
            ground_side: ground.1 as f32,
            twinkle: shot.waters.repeat.phase(1.5, shot.time) as f32,
            debug_view: shot.scene.render.debug as u32,
            shaft_steps: budget.shaft_steps,
            shadow_projection: solids::shadow_projection(view, lighting.direction, level),
            foam_levels: foam_levels.unwrap_or([FoamLevel { texel: 1.0, ..FoamLevel::default() }; 2]),
            has_foam_history: f32::from(u8::from(foam_levels.is_some())),
            tick: tick as u32,
            tick_fraction: tick_fraction as f32,
            tick_seconds: TICK_SECONDS as f32,
            sun_entering: optics::entering_share(lighting.direction.y) / std::f32::consts::PI,
            adaptation: lighting.adaptation(view.forward.as_vec3()),
            wake_center: wake_center.as_vec2(),
            wake_scale: wake_scale as f32,
            body_steps: shot.bodies.steps,
            planet_radius: view.planet_radius as f32,
            selected: match shot.selected {
                Some(Thing::Water(index)) => 1 + index as i32,
                Some(Thing::Body(index)) => -1 - index as i32,
                _ => 0,
            },
        }
    }
}
