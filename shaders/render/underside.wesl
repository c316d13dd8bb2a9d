// The surface from below, and the glow of the water itself.

import package::gpu::math::{ramp, square};
import package::render::environment::environment;
import package::render::clouds::phase;
import package::render::light::{fresnel, sky_radiance};
import package::render::water_look::look;
import package::render::water_optics::{REFRACTIVE_INDEX, light_entering, sunken_light};

// Loss per metre along a line of sight. Light scattered a little off it still blurs into the picture.
fn beam_attenuation() -> vec3f {
    return look.attenuation + 0.22 * look.scattering;
}

// Radiance of endless water seen along `direction` just under the surface: from the sky's light, then from the sun's.
fn water_glow(direction: vec3f) -> mat2x3f {
    let albedo = (0.22 * look.scattering + look.backscatter) / beam_attenuation();
    // Light that has been scattered sideways has also come a long way, and the least absorbed colour wins.
    let filtered = sqrt(min(min(look.attenuation.r, look.attenuation.g), look.attenuation.b) / look.attenuation);
    let sky = light_entering(0.0);
    let sun = light_entering(1.0) - sky;
    let downward = 0.06 + 0.3 * square(square(0.5 + 0.5 * direction.y)) + 0.07 * square(0.5 + 0.5 * direction.y);
    return mat2x3f(albedo * filtered * sky * downward, albedo * filtered * sun * (0.6 * downward + 0.4 * phase(dot(direction, -sunken_light()), 0.65)));
}

// Snell's window, and beyond it the depths in total reflection. `normal` points up and `view` down.
fn underside(normal: vec3f, view: vec3f, variance: f32, sunlit: f32) -> vec3f {
    let cosine = max(-dot(normal, view), 0.0);
    let leaving_squared = 1.0 - square(REFRACTIVE_INDEX) * (1.0 - cosine * cosine);
    // Facets inside the pixel blur the window's rim.
    let blur = 1.6 * sqrt(variance) + 0.01;
    let leaving = sqrt(max(leaving_squared, 0.0) + 0.3 * blur);
    let through = ramp(-blur, blur, leaving_squared) * (1.0 - fresnel(leaving));
    let out = normalize((-view - normal * cosine) * REFRACTIVE_INDEX + normal * leaving);
    let spread = 0.2 * variance + 6e-4;
    let miss = out - environment.light_direction;
    let sun = environment.light * sunlit * (exp(-min(dot(miss, miss) / spread, 30.0)) * 0.02 / spread + 0.2 * exp(-min(9.0 * dot(miss, miss), 30.0)));
    let mirrored = water_glow(reflect(-view, normal));
    // Radiance rises by n² on entering the water.
    return mix(1.6 * (mirrored[0] + mirrored[1]), (sky_radiance(out, sqrt(variance)) + sun) * square(REFRACTIVE_INDEX), through);
}
