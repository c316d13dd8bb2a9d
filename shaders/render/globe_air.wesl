// A planet's air, by single scattering. It is clearer than the Earth's, and thick enough to show as a limb.

import package::gpu::math::{PI, square};
import package::render::environment::environment;
import package::render::globe_record::globe;

const SCALE_HEIGHT: f32 = 0.007;
const AIR_TOP: f32 = 1.0 + 8.0 * SCALE_HEIGHT;
// Optical depths straight up from sea level.
const RAYLEIGH: vec3f = vec3f(0.018, 0.048, 0.125);
const OZONE: vec3f = vec3f(0.008, 0.013, 0.001);

struct Air {
    added: vec3f,
    through: vec3f,
}

fn haze_depth() -> f32 {
    return min(120.0 * environment.haze, 0.3);
}

// The share of sunlight that reaches a point, by Schüler's (2012) form of Chapman's function.
fn sunlight_at(point: vec3f) -> vec3f {
    let radius = max(length(point), 1.0);
    let rise = dot(normalize(point), globe.sun);
    let grazing = sqrt(0.5 * PI / SCALE_HEIGHT);
    let outward = grazing / ((grazing - 1.0) * abs(rise) + 1.0) * exp((1.0 - radius) / SCALE_HEIGHT);
    let lowest = radius * sqrt(max(1.0 - rise * rise, 0.0));
    let air_mass = select(outward, 2.0 * grazing * exp(min((1.0 - lowest) / SCALE_HEIGHT, 10.0)) - outward, rise < 0.0);
    return exp(-min((RAYLEIGH + OZONE + haze_depth()) * air_mass, vec3f(30.0)));
}

// Irradiance from the sky on level ground, over pi. Starlight keeps the night side from being a hole.
fn skylight_at(up: vec3f) -> vec3f {
    let day = saturate(0.12 + dot(up, globe.sun));
    return globe.sunlight * (vec3f(0.018, 0.032, 0.06) * day / (0.25 + 0.75 * day) + vec3f(0.0006, 0.001, 0.002));
}

fn air_along(direction: vec3f, distance: f32, steps: u32) -> Air {
    let nearest = -dot(globe.eye, direction);
    let passing = globe.eye + direction * nearest;
    let half_chord = sqrt(max(AIR_TOP * AIR_TOP - dot(passing, passing), 0.0));
    let start = max(nearest - half_chord, 0.0);
    let span = max(min(nearest + half_chord, distance) - start, 0.0);
    // Samples crowd toward the ray's lowest point, where most of the air is.
    let lowest = saturate((nearest - start) / max(span, 1e-9));

    let cosine = dot(direction, globe.sun);
    let forward = 1.49 - 1.4 * cosine;
    // The constant part stands for light scattered more than once.
    let scattering = RAYLEIGH * (0.06 * (1.0 + square(cosine)) + 0.03) + haze_depth() * (0.036 / (forward * sqrt(forward)) + 0.02);
    let extinction = RAYLEIGH + OZONE + haze_depth();
    var air = Air(vec3f(0.0), vec3f(1.0));
    for (var sample = 0u; sample < select(0u, steps, span > 0.0); sample++) {
        let away = (f32(sample) + 0.5) / f32(steps) - lowest;
        let stretch = abs(away) / max(select(lowest, 1.0 - lowest, away > 0.0), 1e-6);
        let point = globe.eye + direction * (start + span * (lowest + away * stretch));
        let air_mass = exp(min(1.0 - length(point), 0.0) / SCALE_HEIGHT) * 2.0 * stretch * span / (f32(steps) * SCALE_HEIGHT);
        let kept = exp(-min(extinction * air_mass, vec3f(30.0)));
        air.added += air.through * (1.0 - kept) * sunlight_at(point);
        air.through *= kept;
    }
    air.added *= globe.sunlight * scattering / extinction;
    return air;
}
