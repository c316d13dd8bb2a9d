// Finds the land and objects that the water mirrors or touches, in the picture so far.

import package::constants::{HAS_HOST, HAS_OBJECTS, HAS_TERRAIN, MATERIAL_LAND, MATERIAL_OBJECT};
import package::gpu::{features::has, math::{ramp, square}};
import package::render::camera::{camera, nearest_pixel, ray_through, screen_uv};
import package::render::{quad::{place_in_quad, quad_least, quad_mean}, targets::{Opaque, opaque_at, opaque_color}};

// Foam gathers within this many metres of an object.
const COLLAR_WIDTH: f32 = 0.55;
// A quad's eight strides along its rays each go this many times as far as the last.
const STRIDE_GROWTH: f32 = 2.6;
// Stands for no distance. Solids count as no farther than under half of it.
const NOTHING: f32 = 131072.0;
const FARTHEST: f32 = 6e4;

// The solid that the picture shows toward a point.
struct Sighting {
    pixel: vec2i,
    position: vec3f,
    material: u32,
}

fn solid_toward(point: vec3f) -> Sighting {
    let uv = screen_uv(point);
    let pixel = nearest_pixel(uv * camera.viewport);
    var found = Opaque();
    // Past the top of the picture, what reaches that edge is taken to go on.
    if abs(uv.x - 0.5) < 0.55 && uv.y > -0.35 {
        found = opaque_at(pixel);
    }
    return Sighting(pixel, point * (min(found.distance, FARTHEST) * inverseSqrt(dot(point, point))), found.material);
}

// The water that mirrors: its position, and the height of its still level, both from the eye.
struct Reflector {
    position: vec3f,
    level: f32,
    roughness: f32,
}

// Distances here are level ones, since what stands in water is mostly upright. This gives three numbers, of which the
// least is best: the distance of an object behind the water, the same negated, and that of land which `point` lies
// behind. Land that it has yet to reach comes after any such, farthest first.
fn sighted(water: Reflector, point: vec3f) -> vec3f {
    let solid = solid_toward(point);
    let far = length(solid.position.xz);
    let is_beyond = far > length(water.position.xz);
    let is_object = has(HAS_OBJECTS | HAS_HOST) && is_beyond && solid.material == MATERIAL_OBJECT;
    let is_land = has(HAS_TERRAIN) && is_beyond && solid.material == MATERIAL_LAND && solid.position.y > water.level;
    let land = select(NOTHING - far, far, far < 1.25 * length(point.xz));
    return select(vec3f(NOTHING), vec3f(far, -far, land), vec3(is_object, is_object, is_land));
}

// What the ray meets where it is as far from the eye as `far`, premultiplied by how sure that is.
fn met_at(water: Reflector, ray: vec3f, far: f32, is_land: bool) -> vec4f {
    let start = water.position.xz;
    let pace = max(dot(ray.xz, ray.xz), 0.01);
    let receding = dot(start, ray.xz);
    let reach = (sqrt(receding * receding + pace * max(far * far - dot(start, start), 0.0)) - receding) / pace;
    let point = water.position + ray * reach;
    let solid = solid_toward(point);
    let miss = abs(length(solid.position.xz) - far);
    let doubt = 1.0 + 0.3 * reach;
    let object = f32(solid.material == MATERIAL_OBJECT) * ramp(doubt, 0.4 * doubt, miss) / (1.0 + 0.5 * reach * water.roughness);
    let land = f32(solid.material == MATERIAL_LAND && miss < 0.6 * far && solid.position.y > water.level) / (1.0 + 9.0 * water.roughness);
    return vec4f(textureLoad(opaque_color, solid.pixel, 0, 0).rgb, 1.0) * select(object, land, is_land);
}

// Land and objects along a mirrored ray (rgb), and whether there are any (a). The quad strides out to learn how far off
// they are, and then each pixel looks at those distances.
fn reflected_solids(water: Reflector, pixel: vec2f, mirrored: vec3f) -> vec4f {
    let ray = vec3f(mirrored.x, max(abs(mirrored.y), 0.8 * water.roughness), mirrored.z);
    let place = place_in_quad(pixel);
    let growth = mix(vec2f(1.0), vec2f(STRIDE_GROWTH, STRIDE_GROWTH * STRIDE_GROWTH), place);
    let stride = (0.3 + 0.012 * length(water.position)) * growth.x * growth.y;
    let near = sighted(water, water.position + ray * stride);
    let far = sighted(water, water.position + ray * (stride * square(square(STRIDE_GROWTH))));
    let least = quad_least(min(near, far), place);

    var front = vec4f(0.0);
    if has(HAS_OBJECTS | HAS_HOST) && least.x < 0.5 * NOTHING {
        front = met_at(water, ray, least.x, false);
    }
    // Behind the nearest object lies the land, or else the farthest object. On rough water the quad's rays fan out
    // toward the land, and their mean softens its skyline.
    let is_land = has(HAS_TERRAIN) && least.z < NOTHING - 0.1;
    let blur = f32(is_land) * ramp(0.04, 0.1, water.roughness);
    let fanned = vec3f(ray.x, ray.y * (1.0 + blur * min(water.roughness / ray.y, 0.8) * (dot(place, vec2f(1.33, 0.67)) - 1.0)), ray.z);
    var back = vec4f(0.0);
    if is_land || least.y + least.x < -0.2 {
        back = met_at(water, fanned, select(-least.y, min(least.z, NOTHING - least.z), is_land), is_land);
    }
    let met = front + (1.0 - front.a) * mix(back, quad_mean(back, place), blur);
    return vec4f(met.rgb / max(met.a, 1e-3), 0.95 * met.a);
}

// 1 where an object meets this water, falling to 0 a collar's width away. Each pixel of a quad looks its own way.
fn near_object(position: vec3f, pixel: vec2f) -> f32 {
    let place = place_in_quad(pixel);
    let reach = 0.6 * COLLAR_WIDTH / (length(position) * camera.pixel_angle);
    let at = clamp(pixel + reach * vec2f((2.0 * place.x - 1.0) * mix(1.0, 0.2, place.y), -0.3), vec2f(0.0), camera.viewport - 1.0);
    let found = opaque_at(vec2i(at));
    let gap = select(COLLAR_WIDTH, distance(normalize(ray_through(at)) * found.distance, position), found.material == MATERIAL_OBJECT);
    return ramp(COLLAR_WIDTH, 0.3 * COLLAR_WIDTH, quad_least(vec3f(min(gap, COLLAR_WIDTH)), place).x);
}
