// Puts the water between the eye and what it sees, for each pixel of the lens that is wet.

import package::constants::{MATERIAL_SKY, MATERIAL_UNDERSIDE, MATERIAL_WATER};
import package::gpu::math::{ramp, square};
import package::render::camera::{camera, nearest_pixel, ray_through, sample_noise, screen_corner};
import package::render::environment::environment;
import package::render::targets::{distance_at, material_at, opaque_color};
import package::render::underside::{beam_attenuation, water_glow};
import package::render::water_look::look;
import package::render::water_optics::{caustics, sun_share, sunken_light, swell_focus};

// The eye is this much more sensitive under water, as a diver's camera would be set.
const ADAPTATION: f32 = 1.7;
const SHAFT_REACH: f32 = 22.0;

@group(2) @binding(6) var<storage> lens: vec4f;

fn lens_height(pixel: vec2f) -> f32 {
    return dot(lens.xyz, ray_through(pixel) * camera.near) - lens.w;
}

// The side of the surface that a pixel sees says which side it is on, exactly as drawn.
fn is_wet(pixel: vec2f) -> bool {
    let material = material_at(nearest_pixel(pixel));
    let height = lens_height(pixel);
    // Far off, where a wave's two sides meet edge on, either may win a pixel; there the plane knows better.
    let is_near = distance_at(nearest_pixel(pixel)) < 3.0 * length(ray_through(pixel));
    if abs(height) < select(0.01, 0.15, is_near) && (material == MATERIAL_WATER || material == MATERIAL_UNDERSIDE) {
        return material == MATERIAL_UNDERSIDE;
    }
    // A ray that meets no water at all has stayed on its own side.
    return select(height < 0.0, ray_through(pixel).y < 0.0, abs(height) < 0.15 && material == MATERIAL_SKY);
}

// The mean concentration of sunlight along the first metres of a ray.
fn shafts(direction: vec3f, reach: f32, eye_depth: f32, jitter: f32) -> f32 {
    var sum = 0.0;
    for (var sample = 0u; sample < environment.shaft_steps; sample++) {
        let along = square((f32(sample) + jitter) / f32(environment.shaft_steps)) * 0.7 + 0.3 * (f32(sample) + jitter) / f32(environment.shaft_steps);
        let point = direction * (along * reach);
        let depth = max(eye_depth - point.y, 0.0);
        sum += ramp(0.0, 1.5, depth) * (square(max(1.0 + swell_focus(point.xz + camera.eye.xz, depth), 0.0)) - 1.25) / (1.0 + 0.06 * depth);
    }
    return max(1.0 + 1.1 * sum / f32(environment.shaft_steps), 0.2);
}

@vertex
fn underwater_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn underwater_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let seen = textureLoad(opaque_color, vec2i(pixel.xy), 0, 0);
    let material = material_at(vec2i(pixel.xy));
    var wet = is_wet(pixel.xy);
    // The meniscus: a thread of water that climbs the lens, dark below and catching the light above.
    var rim = 0.0;
    if abs(lens_height(pixel.xy)) < 0.15 {
        // Where a wave is seen edge on, its far side can win a lone pixel.
        let over = is_wet(pixel.xy - vec2f(0.0, 1.0));
        wet = select(wet, over, over == is_wet(pixel.xy + vec2f(0.0, 1.0)));
        let width = camera.viewport.y / 400.0;
        for (var reach = -3.0; reach < 3.5; reach += 1.0) {
            rim += select(0.0, 1.0 / 3.0, is_wet(pixel.xy + vec2f(0.0, reach * width)) != wet);
        }
    }
    if !wet {
        return vec4f(mix(seen.rgb, 0.5 * seen.rgb + 0.3 * environment.sky_light, saturate(rim)), 1.0);
    }

    let direction = normalize(ray_through(pixel.xy));
    let distance = min(distance_at(vec2i(pixel.xy)), 1e3);
    let eye_depth = max(look.level - camera.eye.y, 0.0);
    // Daylight falls off with depth, so the way up is brighter than the way down.
    let falloff = look.attenuation / max(-sunken_light().y, 0.7);
    var color = seen.rgb;
    if material == MATERIAL_SKY {
        color = vec3f(0.0);
    } else if material != MATERIAL_UNDERSIDE && material != MATERIAL_WATER {
        let depth = max(eye_depth - direction.y * distance, 0.0);
        let focus = caustics(direction.xz * distance + camera.eye.xz, depth, distance * camera.pixel_angle * inverseSqrt(abs(direction.y) + 0.02));
        // A diver's eye, like a camera's white balance, gives back some of the red that the way down has taken.
        color *= 0.6 * exp(-min(mix(falloff, vec3f(falloff.g), 0.55) * depth, vec3f(30.0))) * mix(1.0, focus, sun_share(1.0));
    }

    let beam = beam_attenuation();
    let rate = max(beam - falloff * direction.y, 0.25 * beam);
    let gathered = exp(-min(falloff * eye_depth, vec3f(30.0))) * beam / rate * (1.0 - exp(-min(rate * distance, vec3f(30.0))));
    let glow = water_glow(direction);
    let beams = shafts(direction, min(distance, SHAFT_REACH), eye_depth, sample_noise(pixel.xy));
    color = color * exp(-min(beam * distance, vec3f(30.0))) + gathered * (glow[0] + glow[1] * beams);
    return vec4f(color * ADAPTATION * (1.0 - 0.6 * saturate(rim)), 1.0);
}
