// Finds the land and objects that the water mirrors, in the view from the eye's mirror image.

import package::gpu::math::unit_or_zero;
import package::render::camera::{camera, nearest_pixel, sample_noise, uv_of};
import package::render::environment::environment;
import package::render::targets::{MIRROR_LAYER, opaque_color};

const MIRROR_RAYS: u32 = 4;
const MIRROR_STRIDES: u32 = 6;

// Radiance, and level distance from the eye or 0. What reaches the edge of the view is taken to go on.
fn mirrored_toward(point: vec4f) -> vec4f {
    return textureLoad(opaque_color, nearest_pixel(uv_of(environment.mirror_projection * point) * camera.viewport), MIRROR_LAYER, 0);
}

// What a ray meets, and 1 if that is anything. It strides out until it lies behind a solid, and then looks again from
// where it is as far off as that.
fn met_in_mirror(start: vec3f, ray: vec3f) -> vec4f {
    let near = length(start.xz);
    let pace = max(dot(ray.xz, ray.xz), 0.01);
    let receding = dot(start.xz, ray.xz);
    var reach = 0.4 + 0.015 * near;
    for (var stride = 0u; stride < MIRROR_STRIDES; stride++) {
        let point = start + ray * reach;
        let far = mirrored_toward(vec4f(point, 1.0)).w;
        if far > 0.95 * near && (far < 3.0 * length(point.xz) - 2.0 * near || stride == MIRROR_STRIDES - 1u) {
            let exact = (sqrt(receding * receding + pace * max(far * far - near * near, 0.0)) - receding) / pace;
            let seen = mirrored_toward(vec4f(start + ray * exact, 1.0));
            if seen.w > 0.95 * near && abs(seen.w - far) < 1.0 + 0.02 * far + 0.7 * exact {
                return vec4f(seen.rgb, 1.0);
            }
        }
        reach *= 4.0;
    }
    return vec4f(0.0);
}

// Land and objects (rgb) and their share (a) of what the facets in a pixel mirror. `variance` is that of their slopes.
fn mirrored_solids(position: vec3f, pixel: vec2f, normal: vec3f, view: vec3f, variance: f32) -> vec4f {
    let noise = sample_noise(pixel);
    let away = -unit_or_zero(view.xz);
    var met = vec4f(0.0);
    for (var index = 0u; index < MIRROR_RAYS; index++) {
        // A tilt toward the eye turns a ray far more than one to the side, so the rays share that out evenly.
        let spread = (vec2f((f32(index) + noise) / f32(MIRROR_RAYS), fract(7.0 * noise + 0.618 * f32(index))) - 0.5) * sqrt(6.0 * variance);
        let tilt = spread.x * away + spread.y * vec2f(-away.y, away.x);
        let ray = reflect(-view, normalize(normal + vec3f(tilt.x, 0.0, tilt.y)));
        met += met_in_mirror(position, vec3f(ray.x, abs(ray.y), ray.z));
    }
    return vec4f(met.rgb / max(met.a, 1.0), met.a / f32(MIRROR_RAYS));
}
