// Finds the land and objects that the water mirrors or touches, in the picture so far.

import package::constants::{HAS_OBJECTS, HAS_TERRAIN};
import package::gpu::{features::has, math::{ramp, square}};
import package::render::frame::{frame, ray_through, screen_uv};
import package::render::{quad::{place_in_quad, quad_least, quad_mean}, water_look::backdrop};

// Foam gathers within this many metres of an object.
const COLLAR_WIDTH: f32 = 0.55;
// A quad's eight strides along its rays each go this many times as far as the last.
const STRIDE_GROWTH: f32 = 2.6;
// Stands for no distance: it is over twice what the picture holds.
const NOTHING: f32 = 131072.0;

fn backdrop_toward(position: vec3f) -> vec4f {
    let uv = screen_uv(position);
    var found = vec4f(0.0);
    // Past the top of the picture, what reaches that edge is taken to go on.
    if abs(uv.x - 0.5) < 0.55 && uv.y > -0.35 {
        found = textureLoad(backdrop, vec2i(clamp(uv * frame.viewport, vec2f(0.0), frame.viewport - 1.0)), 0);
    }
    return found;
}

// The water that mirrors: its position, and the height of its still level, both from the eye.
struct Mirror {
    position: vec3f,
    level: f32,
    roughness: f32,
}

// Where the solid lies that shows toward `point` (xyz), and the backdrop's alpha.
fn solid_toward(point: vec3f, alpha: f32) -> vec4f {
    return vec4f(point * (abs(alpha) * inverseSqrt(dot(point, point))), alpha);
}

// Distances here are level ones, since what stands in water is mostly upright. This gives three numbers, of which the
// least is best: the distance of an object behind the water, the same negated, and that of land which `point` lies
// behind. Land that it has yet to reach comes after any such, farthest first.
fn sighted(mirror: Mirror, point: vec3f) -> vec3f {
    let solid = solid_toward(point, backdrop_toward(point).a);
    let far = length(solid.xz);
    let is_beyond = far > length(mirror.position.xz);
    let is_object = has(HAS_OBJECTS) && is_beyond && solid.w < 0.0;
    let is_land = has(HAS_TERRAIN) && is_beyond && solid.w > 0.0 && solid.y > mirror.level;
    let land = select(NOTHING - far, far, far < 1.25 * length(point.xz));
    return select(vec3f(NOTHING), vec3f(far, -far, land), vec3(is_object, is_object, is_land));
}

// What the ray meets where it is as far from the eye as `far`, premultiplied by how sure that is.
fn met_at(mirror: Mirror, ray: vec3f, far: f32, is_land: bool) -> vec4f {
    let start = mirror.position.xz;
    let pace = max(dot(ray.xz, ray.xz), 0.01);
    let receding = dot(start, ray.xz);
    let reach = (sqrt(receding * receding + pace * max(far * far - dot(start, start), 0.0)) - receding) / pace;
    let point = mirror.position + ray * reach;
    let found = backdrop_toward(point);
    let solid = solid_toward(point, found.a);
    let miss = abs(length(solid.xz) - far);
    let doubt = 1.0 + 0.3 * reach;
    let object = f32(found.a < 0.0) * ramp(doubt, 0.4 * doubt, miss) / (1.0 + 0.5 * reach * mirror.roughness);
    let land = f32(found.a > 0.0 && miss < 0.6 * far && solid.y > mirror.level) / (1.0 + 9.0 * mirror.roughness);
    return vec4f(found.rgb, 1.0) * select(object, land, is_land);
}

// Land and objects along a mirrored ray (rgb), and whether there are any (a). The quad strides out to learn how far off
// they are, and then each pixel looks at those distances.
fn mirrored_solids(mirror: Mirror, pixel: vec2f, mirrored: vec3f) -> vec4f {
    let ray = vec3f(mirrored.x, max(abs(mirrored.y), 0.8 * mirror.roughness), mirrored.z);
    let place = place_in_quad(pixel);
    let growth = mix(vec2f(1.0), vec2f(STRIDE_GROWTH, STRIDE_GROWTH * STRIDE_GROWTH), place);
    let stride = (0.3 + 0.012 * length(mirror.position)) * growth.x * growth.y;
    let near = sighted(mirror, mirror.position + ray * stride);
    let far = sighted(mirror, mirror.position + ray * (stride * square(square(STRIDE_GROWTH))));
    let least = quad_least(min(near, far), place);

    var front = vec4f(0.0);
    if has(HAS_OBJECTS) && least.x < 0.5 * NOTHING {
        front = met_at(mirror, ray, least.x, false);
    }
    // Behind the nearest object lies the land, or else the farthest object. On rough water the quad's rays fan out
    // toward the land, and their mean softens its skyline.
    let is_land = has(HAS_TERRAIN) && least.z < NOTHING - 0.1;
    let blur = f32(is_land) * ramp(0.04, 0.1, mirror.roughness);
    let fanned = vec3f(ray.x, ray.y * (1.0 + blur * min(mirror.roughness / ray.y, 0.8) * (dot(place, vec2f(1.33, 0.67)) - 1.0)), ray.z);
    var back = vec4f(0.0);
    if is_land || least.y + least.x < -0.2 {
        back = met_at(mirror, fanned, select(-least.y, min(least.z, NOTHING - least.z), is_land), is_land);
    }
    let met = front + (1.0 - front.a) * mix(back, quad_mean(back, place), blur);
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
