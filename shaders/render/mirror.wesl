// Finds the land and objects that the water mirrors or touches, in the picture so far.

import package::constants::{HAS_OBJECTS, HAS_TERRAIN};
import package::gpu::{features::has, math::ramp};
import package::render::frame::{frame, ray_through, screen_uv};
import package::render::{quad::{place_in_quad, quad_least, quad_mean}, water_look::backdrop};

// Foam gathers within this many metres of an object.
const COLLAR_WIDTH: f32 = 0.55;
// A quad's eight strides along its rays each go this many times as far as the last.
const STRIDE_GROWTH: f32 = 2.6;
// Stands for no distance: it is more than the picture holds.
const NOTHING: f32 = 65536.0;

fn backdrop_toward(position: vec3f) -> vec4f {
    let uv = screen_uv(position);
    var found = vec4f(0.0);
    // Past the top of the picture, what reaches that edge is taken to go on.
    if abs(uv.x - 0.5) < 0.55 && uv.y > -0.35 {
        found = textureLoad(backdrop, vec2i(clamp(uv * frame.viewport, vec2f(0.0), frame.viewport - 1.0)), 0);
    }
    return found;
}

// The distance of an object that shows behind the water on the way to `point`, then the same negated, then that of land
// which the point is behind. Each is `NOTHING` where there is none.
fn sighted(point: vec3f, distance: f32) -> vec3f {
    let seen = backdrop_toward(point).a;
    let is_object = has(HAS_OBJECTS) && -seen > 0.97 * distance;
    let is_land = has(HAS_TERRAIN) && seen > distance && seen < 1.25 * length(point);
    return select(vec3f(NOTHING), vec3f(-seen, seen, seen), vec3(is_object, is_object, is_land));
}

// What the ray meets where it is as far from the eye as `far`, which is negative for an object.
// Premultiplied by how sure that is.
fn met_at(position: vec3f, height: f32, ray: vec3f, far: f32, roughness: f32) -> vec4f {
    let receding = dot(position, ray);
    let reach = max(sqrt(max(receding * receding + far * far - dot(position, position), 0.0)) - receding, 0.0);
    let found = backdrop_toward(position + ray * reach);
    let doubt = 0.9 + 0.3 * reach;
    let object = ramp(doubt, 0.4 * doubt, abs(found.a - far)) * f32(found.a < 0.0) / (1.0 + 0.5 * reach * roughness);
    let is_land = found.a > 0.6 * far && found.a < 1.6 * far && height + ray.y * reach > 0.1;
    return vec4f(found.rgb, 1.0) * select(f32(is_land) / (1.0 + 9.0 * roughness), object, far < 0.0);
}

// Land and objects along a mirrored ray (rgb), and whether there are any (a). `height` is that of `position` over the
// still water. The quad strides out to learn how far off they are, and then each pixel looks at those distances.
@diagnostic(off, derivative_uniformity)
fn mirrored_solids(position: vec3f, pixel: vec2f, height: f32, mirrored: vec3f, roughness: f32) -> vec4f {
    let own_ray = vec4f(mirrored.x, max(abs(mirrored.y), 0.8 * roughness), mirrored.z, 0.0);
    let place = place_in_quad(pixel);
    let distance = length(position);
    let mean_ray = quad_mean(own_ray, place).xyz;
    // Rays that scatter widely within a quad would each pick a speck of their own, so they are drawn together.
    let scatter = ramp(2.0, 8.0, length(own_ray.xyz - mean_ray) / frame.pixel_angle);
    let ray = mix(own_ray.xyz, mean_ray, 0.5 * scatter);

    let growth = mix(vec2f(1.0), vec2f(STRIDE_GROWTH, STRIDE_GROWTH * STRIDE_GROWTH), place);
    let stride = (0.4 + 0.012 * distance) * growth.x * growth.y;
    let near = sighted(position + ray * stride, distance);
    let far = sighted(position + ray * (stride * pow(STRIDE_GROWTH, 4.0)), distance);
    let least = quad_least(min(near, far), place);

    var met = vec4f(0.0);
    if has(HAS_OBJECTS) && least.x < 0.99 * NOTHING {
        met = met_at(position, height, ray, -least.x, roughness);
    }
    // Behind the nearest object lies the land, or else the farthest object.
    let behind = select(least.y, least.z, least.z < 0.99 * NOTHING);
    if behind < 0.99 * NOTHING && abs(behind + least.x) > 0.3 {
        met += (1.0 - met.a) * met_at(position, height, ray, behind, roughness);
    }
    met = mix(met, quad_mean(met, place), 0.7 * scatter);
    return vec4f(met.rgb / max(met.a, 1e-3), 0.95 * met.a);
}

// 1 where an object meets this water, falling to 0 a collar's width away. Each pixel of a quad looks its own way.
fn near_object(position: vec3f, pixel: vec2f) -> f32 {
    let place = place_in_quad(pixel);
    let reach = 0.6 * COLLAR_WIDTH / (length(position) * frame.pixel_angle);
    let at = clamp(pixel + reach * vec2f((2.0 * place.x - 1.0) * mix(1.0, 0.2, place.y), -0.3), vec2f(0.0), frame.viewport - 1.0);
    let kind = textureLoad(backdrop, vec2i(at), 0).a;
    let gap = select(COLLAR_WIDTH, distance(normalize(ray_through(at)) * -kind, position), kind < 0.0);
    return ramp(COLLAR_WIDTH, 0.3 * COLLAR_WIDTH, quad_least(vec3f(min(gap, COLLAR_WIDTH)), place).x);
}
