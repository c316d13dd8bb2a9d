//! A scattering atmosphere (Hillaire 2020), small enough to work out on the CPU whenever the sun moves.
//!
//! Lengths are in kilometres, and radiances are for a sun of irradiance 1.

use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const GROUND: f32 = 6360.0;
const THICKNESS: f32 = 80.0;
const RAYLEIGH: Vec3 = vec3(5.802e-3, 13.558e-3, 33.1e-3);
/// Ozone absorbs over the whole band of the red primary, more than at the paper's single 680 nm.
const OZONE: Vec3 = vec3(2.3e-3, 1.88e-3, 0.1e-3);
const MIE_ASYMMETRY: f32 = 0.76;
const SEA_ALBEDO: f32 = 0.12;

/// Values over a unit square, read bilinearly.
struct Lookup {
    columns: usize,
    values: Vec<Vec3>,
}

impl Lookup {
    fn new(columns: usize, rows: usize, value: &dyn Fn(Vec2) -> Vec3) -> Self {
        let at = |index: usize| {
            Vec2::new((index % columns) as f32 / (columns - 1) as f32, (index / columns) as f32 / (rows - 1) as f32)
        };
        Self { columns, values: (0..columns * rows).map(|index| value(at(index))).collect() }
    }

    fn read(&self, at: Vec2) -> Vec3 {
        let last = Vec2::new(self.columns as f32, (self.values.len() / self.columns) as f32) - 1.0;
        let at = (at * last).clamp(Vec2::ZERO, last - 1e-3);
        let (index, t) = (at.y as usize * self.columns + at.x as usize, at.fract());
        let row = |index: usize| self.values[index].lerp(self.values[index + 1], t.x);
        row(index).lerp(row(index + self.columns), t.y)
    }
}

/// Tables are densest near the ground and near the horizon.
fn lookup_point(altitude: f32, sine_elevation: f32) -> Vec2 {
    Vec2::new(0.5 + 0.5 * sine_elevation.signum() * sine_elevation.abs().sqrt(), (altitude.max(0.0) / THICKNESS).sqrt())
}

/// The position and direction that `lookup_point` maps to `at`.
fn lookup_ray(at: Vec2) -> (Vec3, Vec3) {
    let sine = (2.0 * at.x - 1.0) * (2.0 * at.x - 1.0).abs();
    (Vec3::Y * (GROUND + 0.01 + at.y * at.y * THICKNESS), vec3((1.0 - sine * sine).max(0.0).sqrt(), sine, 0.0))
}

/// The direction at a point of the sky table, the sun lying toward +X.
pub fn table_direction(at: Vec2) -> Vec3 {
    let (from_sun, elevation) = (PI * at.x * at.x, FRAC_PI_2 * at.y * at.y);
    vec3(elevation.cos() * from_sun.cos(), elevation.sin(), elevation.cos() * from_sun.sin())
}

/// One stretch of a ray.
struct Stretch {
    position: Vec3,
    altitude: f32,
    rayleigh: Vec3,
    mie: f32,
    /// Transmittance from the ray's start, integrated over the stretch.
    weight: Vec3,
}

pub struct Atmosphere {
    pub haze: f32,
    sunlight: Lookup,
    scattered: Lookup,
}

impl Atmosphere {
    pub fn new(haze: f32) -> Self {
        let empty = || Lookup { columns: 0, values: Vec::new() };
        let mut air = Self { haze, sunlight: empty(), scattered: empty() };
        air.sunlight = Lookup::new(49, 16, &|at| {
            let (position, direction) = lookup_ray(at);
            let (through, ground) = air.march(position, direction, 24, &mut |_| {});
            if ground.is_some() { Vec3::ZERO } else { through }
        });
        air.scattered = Lookup::new(25, 6, &|at| air.multiple_scattering(at));
        air
    }

    /// Extinction by haze at sea level, per kilometre: from a 300 km visibility down to 2 km.
    pub fn mie_extinction(&self) -> f32 {
        0.013 * 150f32.powf(self.haze)
    }

    /// Visits stretches that lengthen with distance; returns the transmittance, and where the ray met the ground.
    fn march(&self, start: Vec3, direction: Vec3, steps: u32, visit: &mut dyn FnMut(Stretch)) -> (Vec3, Option<Vec3>) {
        let (along, radius) = (start.dot(direction), start.length());
        let to_ground = along * along - (radius - GROUND) * (radius + GROUND);
        let hits = along < 0.0 && to_ground > 0.0;
        let to_top = along * along + (GROUND + THICKNESS + 1.0 - radius) * (GROUND + THICKNESS + 1.0 + radius);
        let length = if hits { -along - to_ground.sqrt() } else { to_top.sqrt() - along };
        let (mie_extinction, mie_height) = (self.mie_extinction(), 1.2 - 0.95 * self.haze);
        let distance = |step: f32| length * (step / steps as f32).powi(3);
        let mut through = Vec3::ONE;
        for step in (0..steps).map(|step| step as f32) {
            let position = start + direction * distance(step + 0.5);
            let altitude = (position.length() - GROUND).max(0.0);
            let (rayleigh, mie) = (RAYLEIGH * (-altitude / 8.0).exp(), mie_extinction * (-altitude / mie_height).exp());
            let extinction = rayleigh + mie + OZONE * (1.0 - (altitude - 25.0).abs() / 15.0).max(0.0) + 1e-9;
            let kept = (-extinction * (distance(step + 1.0) - distance(step))).exp();
            visit(Stretch {
                position,
                altitude,
                rayleigh,
                mie: 0.95 * mie,
                weight: through * (1.0 - kept) / extinction,
            });
            through *= kept;
        }
        (through, hits.then(|| start + direction * length))
    }

    /// The share of sunlight that reaches an altitude.
    pub fn sunlight(&self, altitude: f32, sine_elevation: f32) -> Vec3 {
        self.sunlight.read(lookup_point(altitude, sine_elevation))
    }

    /// Light scattered twice or more, taken as isotropic and summed as a geometric series.
    fn multiple_scattering(&self, at: Vec2) -> Vec3 {
        const DIRECTIONS: u32 = 24;
        let (start, sun) = lookup_ray(at);
        let (mut once, mut returned) = (Vec3::ZERO, Vec3::ZERO);
        for index in 0..DIRECTIONS {
            let rise = 1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32;
            let level = Vec2::from_angle(TAU * 0.618_034 * index as f32) * (1.0 - rise * rise).sqrt();
            let (through, ground) = self.march(start, vec3(level.x, rise, level.y), 10, &mut |stretch| {
                let scattered = stretch.weight * (stretch.rayleigh + stretch.mie);
                once += scattered * self.sunlight(stretch.altitude, stretch.position.normalize().dot(sun)) / (4.0 * PI);
                returned += scattered;
            });
            let sun_rise = ground.map_or(0.0, |ground| ground.normalize().dot(sun).max(0.0));
            once += through * self.sunlight(0.0, sun_rise) * (SEA_ALBEDO * sun_rise / PI);
        }
        once / (DIRECTIONS as f32 - returned)
    }

    /// The sky seen from sea level.
    pub fn radiance(&self, direction: Vec3, sun: Vec3) -> Vec3 {
        let (cosine, g) = (direction.dot(sun), MIE_ASYMMETRY);
        let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        // Cornette and Shanks 1992.
        let mie_phase =
            2.0 * rayleigh_phase * (1.0 - g * g) / ((2.0 + g * g) * (1.0 + g * g - 2.0 * g * cosine).powf(1.5));
        let mut radiance = Vec3::ZERO;
        self.march(Vec3::Y * (GROUND + 0.01), direction, 22, &mut |stretch| {
            let at = lookup_point(stretch.altitude, stretch.position.normalize().dot(sun));
            let single = self.sunlight.read(at) * (stretch.rayleigh * rayleigh_phase + stretch.mie * mie_phase);
            radiance += stretch.weight * (single + self.scattered.read(at) * (stretch.rayleigh + stretch.mie));
        });
        radiance
    }
}
