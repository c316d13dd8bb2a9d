// What covers an object, and the light that leaves it.

import package::gpu::math::{PI, ramp, square};
import package::render::environment::environment;
import package::render::light::{matt_light, surroundings};

struct Coat {
    albedo: vec3f,
    // In the part's frame.
    normal: vec3f,
    roughness: f32,
    metalness: f32,
}

fn blended(under: Coat, over: Coat, share: f32) -> Coat {
    let surface = mix(vec2f(under.roughness, under.metalness), vec2f(over.roughness, over.metalness), share);
    return Coat(mix(under.albedo, over.albedo, share), normalize(mix(under.normal, over.normal, share)), surface.x, surface.y);
}

// Water fills the pores of a rough surface, which darkens it. The film shines only where it meets air.
fn wetted(dry: Coat, wet: f32, in_air: f32) -> Coat {
    let darkening = wet * mix(0.08, 0.52, ramp(0.3, 0.7, dry.roughness));
    return Coat(dry.albedo * (1.0 - darkening), dry.normal, mix(dry.roughness, min(dry.roughness, 0.32), wet * in_air), dry.metalness);
}

// `normal` and `view` are in the world. The sun's highlight is GGX with Kelemen's (2001) visibility.
fn coat_radiance(coat: Coat, normal: vec3f, view: vec3f, sunlit: f32, openness: f32) -> vec3f {
    // A sharper highlight than this would fall between pixels.
    let alpha = max(square(coat.roughness), 0.03);
    let head_on = mix(vec3f(0.04), coat.albedo, coat.metalness);
    let halfway = normalize(view + environment.light_direction);
    let facets = square(alpha / (1.0 + square(dot(normal, halfway)) * (alpha * alpha - 1.0))) / PI;
    let incidence = max(dot(halfway, view), 0.2);
    let glint = mix(head_on, vec3f(1.0), pow(1.001 - incidence, 5.0)) * facets * 0.25 / square(incidence);
    let sun = environment.light * sunlit * max(dot(normal, environment.light_direction), 0.0);

    let grazing = pow(1.001 - saturate(dot(normal, view)), 5.0) * square(1.0 - coat.roughness);
    let reflectance = mix(head_on * mix(1.0 - 0.7 * alpha, 1.0, coat.metalness), vec3f(1.0), grazing);
    return coat.albedo * (1.0 - coat.metalness) * (1.0 - grazing) * matt_light(normal, sunlit, openness) + reflectance * openness * surroundings(reflect(-view, normal), alpha) + glint * sun;
}
