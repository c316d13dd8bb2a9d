//! One sky, turned into everything that lights the scene and into the exposure.

use super::atmosphere::{Atmosphere, table_direction};
use crate::scene::Sky;
use crate::sea::heading;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use spindrift_model::Panorama;
use std::f32::consts::PI;

/// Columns and rows of the clear-sky table.
pub const TABLE: [u32; 2] = [32, 40];
/// A full moon against the sun, tinted as the eye sees it in the dark.
const MOONLIGHT: Vec3 = vec3(1.7e-6, 2.4e-6, 3.6e-6);
/// Under this solar elevation the moon takes over as the key light; the sun has left the clouds by then.
const NIGHTFALL: f32 = -4.0;
pub const FIRST_STARS: f32 = -7.0;
const CLOUD_ALTITUDE: f32 = 1.7;
/// Per kilometre: of the salt in the air just over any sea, and of a downpour.
const SALT_EXTINCTION: f32 = 0.08;
const RAIN_EXTINCTION: f32 = 3.0;
const OVERCAST_TINT: Vec3 = vec3(0.85, 1.03, 1.17);
/// Sunlight above the air, balanced so that a camera set for daylight sees a high sun as white.
const SUNLIGHT: Vec3 = vec3(0.95, 1.0, 1.02);

/// What the metered light is exposed to.
const METERED_GREY: f32 = 0.42;
/// The radiance that each is drawn with, over its irradiance.
const SUN_DISC: f32 = 60.0;
const MOON_DISC: f32 = 25.0;

/// All radiances and irradiances are exposed.
#[derive(Default)]
pub struct Lighting {
    pub table: Vec<Vec3>,
    pub direction: Vec3,
    pub sun_heading: Vec2,
    pub light: Vec3,
    pub cloud_light: Vec3,
    pub sky_light: Vec3,
    pub clear_sky_light: Vec3,
    pub disc: Vec3,
    pub stars: f32,
    /// Extinction per metre at sea level.
    pub haze: f32,
    /// What exposes a panorama; 0 without one.
    pub panorama_gain: f32,
    /// What the scene's `exposure` multiplied all these by.
    compensation: f32,
}

fn luminance(color: Vec3) -> f32 {
    color.dot(vec3(0.2126, 0.7152, 0.0722))
}

fn ramp(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `sunlit` is the sun's irradiance on level ground.
fn metered(low_sky: f32, sky_light: Vec3, sunlit: Vec3) -> f32 {
    0.5 * low_sky + 0.3 * luminance(sky_light) + 0.12 * luminance(sunlit) / PI + 1e-12
}

fn haze(air: &Atmosphere, sky: &Sky) -> f32 {
    (air.mie_extinction() + SALT_EXTINCTION + RAIN_EXTINCTION * (sky.rain as f32).powi(2)) * 1e-3
}

/// The gains that make a black body of this temperature look as one of 6500 K does, by Planck's law at the primaries.
pub fn white_balance(kelvin: f64) -> Vec3 {
    // The second radiation constant, 14.388 mm K, over 610, 550 and 465 nm.
    let glow = |kelvin: f32| 1.0 / ((vec3(23_587.0, 26_160.0, 30_942.0) / kelvin).exp() - 1.0);
    let gains = glow(6500.0) / glow(kelvin as f32);
    gains / luminance(gains)
}

impl Lighting {
    /// A camera stops down when it is turned toward the bright side of the sky. This is the gain for one that looks along
    /// `forward`.
    pub fn adaptation(&self, forward: Vec3) -> f32 {
        const ROW: usize = TABLE[1] as usize / 3;
        if self.table.is_empty() {
            return 1.0;
        }
        let level = Vec2::new(forward.x, forward.z);
        let row = &self.table[ROW * TABLE[0] as usize..][..TABLE[0] as usize];
        let weighted = row.iter().enumerate().map(|(column, radiance)| {
            let along = column as f32 / (TABLE[0] - 1) as f32;
            let apart = Vec2::from_angle(PI * along * along)
                .dot(Vec2::new(level.dot(self.sun_heading), level.perp_dot(self.sun_heading).abs()));
            Vec2::new(luminance(*radiance), 1.0) * (along * (5.0 * apart).exp())
        });
        let sum: Vec2 = weighted.sum();
        (0.55 * self.compensation * sum.y / sum.x.max(1e-9)).powf(0.55).clamp(0.45, 1.05)
    }

    pub fn new(air: &Atmosphere, sky: &Sky, stops: f64) -> Self {
        let (elevation, cover) = (sky.sun_elevation as f32, sky.clouds as f32);
        let at_elevation = |degrees: f32| Vec2::from_angle(degrees.to_radians()).extend(0.0);
        // The moon is full, so it stands opposite the sun.
        let (sun, moon) = (at_elevation(elevation), at_elevation(180.0 - (12.0 - 0.8 * elevation)));
        let is_night = elevation < NIGHTFALL;
        let (key, power) =
            if is_night { (moon, MOONLIGHT * ramp(NIGHTFALL, NIGHTFALL - 3.0, elevation)) } else { (sun, SUNLIGHT) };

        let point = |index: u32| {
            Vec2::new(
                (index % TABLE[0]) as f32 / (TABLE[0] - 1) as f32,
                (index / TABLE[0]) as f32 / (TABLE[1] - 1) as f32,
            )
        };
        let points = || (0..TABLE[0] * TABLE[1]).map(point);
        // Three wavelengths overstate how a grazing ray loses its blue, and give a green horizon under a high sun.
        let least_rise = 0.008 + 0.065 * ramp(0.0, 18.0, elevation.abs());
        let radiance = |direction: Vec3| {
            let direction = direction.with_y(direction.y.hypot(least_rise)).normalize();
            let moonlit = if is_night { air.radiance(direction, moon) * power } else { Vec3::ZERO };
            let clear = air.radiance(direction, sun) * SUNLIGHT + moonlit;
            // Salt haze scatters light many times over along the horizon, which the isotropic estimate understates.
            let salt_haze = 1.3 * (-direction.y / 0.085).exp() * ramp(2.0, 20.0, elevation.abs());
            clear.lerp(luminance(clear) * vec3(1.24, 1.46, 1.66), salt_haze.min(0.8))
        };
        let mut table: Vec<Vec3> = points().map(table_direction).map(radiance).collect();
        let mean = |table: &[Vec3], weight: &dyn Fn(Vec3) -> f32| {
            let weighted = points().zip(table).map(|(at, radiance)| {
                let direction = table_direction(at);
                radiance.extend(1.0) * (at.x * at.y * direction.with_y(0.0).length() * weight(direction))
            });
            let sum: glam::Vec4 = weighted.sum();
            sum.truncate() / sum.w
        };
        let clear_sky_light = mean(&table, &|direction| direction.y);

        // The same terms as the clouds' shader has for the underside of a deck.
        let closed = ramp(0.55, 0.97, cover);
        let above_cloud = air.sunlight(CLOUD_ALTITUDE, key.y) * power;
        // A deck mixes the sun's light with the whole sky's, and so loses its warmth.
        let cloud_light = above_cloud.lerp(luminance(above_cloud) * OVERCAST_TINT, 0.92 * closed);
        let grey = clear_sky_light.lerp(Vec3::splat(luminance(clear_sky_light)), 0.7 * cover);
        let gloom = 1.0 - 0.6 * ramp(0.6, 1.0, cover);
        let cloud_radiance = (0.6 * grey + cloud_light * (0.015 + 0.05 * key.y.max(0.0))) * gloom;
        // Under a closed deck the air is lit by the cloud, and the horizon is the darkest of the sky (Moon and Spencer 1942).
        table.iter_mut().for_each(|radiance| *radiance = radiance.lerp(cloud_radiance * 0.85, closed));
        let sky_light = clear_sky_light.lerp(cloud_radiance * (1.5 - 0.15 * closed), cover);
        let light = air.sunlight(0.0, key.y) * power * (1.0 - ramp(0.7, 0.96, cover));

        // A root mean square, so that the glow about a low sun counts for more than its size.
        let squares: Vec<Vec3> = table.iter().map(|radiance| (*radiance * 1e4).powf(2.0)).collect();
        let low_sky = luminance(mean(&squares, &|direction| 1.0 - direction.y)).sqrt() / 1e4;
        let metered = metered(low_sky, sky_light, light * key.y.max(0.0));
        // The eye adapts only in part, so dusk stays dusky and night dark.
        let exposure = METERED_GREY * (1.0 + 0.35 * closed) / metered
            * (metered / 0.05).min(1.0).powf(0.19)
            * (stops as f32).exp2();
        table.iter_mut().for_each(|radiance| *radiance *= exposure);

        let sun_heading = -heading(sky.sun_azimuth).as_vec2();
        Self {
            table,
            direction: vec3(sun_heading.x * key.x, key.y, sun_heading.y * key.x),
            sun_heading,
            light: light * exposure,
            cloud_light: cloud_light * exposure,
            sky_light: sky_light * exposure,
            clear_sky_light: grey * exposure,
            disc: light * exposure * if is_night { MOON_DISC } else { SUN_DISC },
            stars: 1.5 * ramp(FIRST_STARS, -14.0, elevation),
            compensation: (stops as f32).exp2(),
            haze: haze(air, sky),
            panorama_gain: 0.0,
        }
    }

    /// A panorama has no absolute scale, so the exposure adapts to it fully.
    pub fn of_panorama(air: &Atmosphere, sky: &Sky, stops: f64, panorama: &Panorama) -> Self {
        let direction =
            Quat::from_rotation_y(-sky.environment_bearing.to_radians() as f32) * Vec3::from(panorama.sun_direction);
        let (light, sky_light) = (Vec3::from(panorama.sunlight), Vec3::from(panorama.sky_light));
        let compensation = (stops as f32).exp2();
        let exposure = METERED_GREY * compensation / metered(panorama.low_sky, sky_light, light * direction.y);
        Self {
            direction,
            sun_heading: direction.xz().normalize_or(Vec2::X),
            light: light * exposure,
            cloud_light: light * exposure,
            sky_light: sky_light * exposure,
            clear_sky_light: sky_light * exposure,
            disc: light * exposure * SUN_DISC,
            haze: haze(air, sky),
            panorama_gain: exposure,
            compensation,
            ..Self::default()
        }
    }
}
