// Finds land and objects in the picture so far: through the water, mirrored in it, and touching it.

import package::constants::{HAS_OBJECTS, HAS_TERRAIN};
import package::gpu::{features::has, math::ramp};
import package::render::frame::{clamping, frame, ray_through, screen_uv};
import package::render::water_look::backdrop;
import package::render::water_optics::{REFRACTIVE_INDEX, caustics, sun_share, sunken_light};

// Foam gathers within this many metres of an object.
const COLLAR_WIDTH: f32 = 0.55;

struct Below {
    // Light from the bed or an object, as it reaches the surface; and the share of the deep water's that it hides.
    radiance: vec3f,
    hidden: vec3f,
}

// `depth` is the water's over the bed here, where a zone knows it.
fn look_below(position: vec3f, pixel: vec2f, normal: vec3f, view: vec3f, depth: f32, sunlit: f32, attenuation: vec3f) -> Below {
    let distance = length(position);
    let straight = textureLoad(backdrop, vec2i(pixel), 0);
    let beyond = max(abs(straight.a) - distance, 0.0);
    let is_object = straight.a < 0.0;
    let bent = refract(-view, normal, 1.0 / REFRACTIVE_INDEX);
    let descent = max(-bent.y, 0.3);
    var sunk = select(depth, beyond * max(view.y, 0.15), is_object || depth > 1e3 || !has(HAS_TERRAIN));
    // The picture holds no distance past 60 km.
    sunk = select(sunk, 1e3, (straight.a == 0.0 || straight.a > 5.9e4) && depth > 1e3);

    // An object stays near where it is drawn and only wobbles; the bed is found where the bent ray meets it.
    let wobble = vec3f(normal.x, 0.0, normal.z) * (-0.5 * min(beyond, 1.0));
    let hit = position + select(mix(refract(-view, vec3f(0.0, 1.0, 0.0), 1.0 / REFRACTIVE_INDEX), bent, 0.5) * (min(sunk, 40.0) / descent), wobble, is_object);
    let uv = screen_uv(hit);
    let on_screen = ramp(0.0, 0.06, min(1.0 - uv.y, min(uv.x, 1.0 - uv.x)));
    let shifted = textureSampleLevel(backdrop, clamping, mix(pixel / frame.viewport, uv, on_screen), 0.0);
    let is_valid = abs(shifted.a) > distance * 0.995 && (shifted.a < 0.0) == is_object;
    let color = select(straight.rgb, shifted.rgb, is_valid);

    // The bent ray passes under an object's side sooner than the straight one, which the picture cannot show; so it fades.
    let path = sunk / descent + sunk / max(-sunken_light().y, 0.6) + select(0.0, 1.0 + 7.0 * min(beyond, 0.6), is_object);
    let hidden = exp(-min(attenuation * path, vec3f(30.0))) * ramp(60.0, 35.0, sunk) * select(1.0, 0.6, is_object);
    let focus = caustics(hit.xz + frame.eye.xz, sunk, 0.012 * sunk + distance * frame.pixel_angle / sqrt(max(view.y, 0.02)));
    // Radiance falls by n² on leaving the water, and rose by as little on entering a film of it.
    let leaving = mix(1.0, 0.72, ramp(0.0, 0.5, sunk));
    return Below(color * hidden * (leaving * mix(1.0, focus, 0.5 * sun_share(sunlit) * ramp(9.0, 2.0, sunk))), hidden);
}

fn backdrop_toward(position: vec3f) -> vec4f {
    let uv = screen_uv(position);
    // Past the top of the picture, what reaches that edge is taken to go on.
    let is_seen = abs(uv.x - 0.5) < 0.55 && uv.y > -0.35;
    return select(vec4f(0.0), textureLoad(backdrop, vec2i(clamp(uv * frame.viewport, vec2f(0.0), frame.viewport - 1.0)), 0), is_seen);
}

// Land and objects along a mirrored ray, found in the picture so far (rgb), and whether there are any (a).
// `height` is that of `position` over the still water.
fn mirrored_solids(position: vec3f, height: f32, mirrored: vec3f, roughness: f32) -> vec4f {
    let ray = vec3f(mirrored.x, max(abs(mirrored.y), 0.8 * roughness), mirrored.z);
    let distance = length(position);
    // Objects: stride out until one shows behind this water, then look again where the ray is as far off as that.
    for (var stride = 0.5; stride < 50.0 && has(HAS_OBJECTS); stride *= 3.0) {
        let far = -backdrop_toward(position + ray * stride).a;
        if far > distance {
            let receding = dot(position, ray);
            let reach = sqrt(receding * receding + (far - distance) * (far + distance)) - receding;
            let found = backdrop_toward(position + ray * reach);
            if abs(found.a + far) < 0.6 + 0.25 * reach && found.a < 0.0 {
                return vec4f(found.rgb, 0.95 / (1.0 + 0.5 * reach * roughness));
            }
        }
    }
    if !has(HAS_TERRAIN) {
        return vec4f(0.0);
    }
    // Land: stride out until the ray is behind some, then look again at that land's own distance.
    var land = 0.0;
    for (var reach = 6.0 + 0.1 * distance; reach < 500.0 + 3.0 * distance && land == 0.0; reach *= 2.4) {
        let seen = backdrop_toward(position + ray * reach).a;
        land = select(0.0, seen, seen > distance && seen < 1.25 * length(position + ray * reach));
    }
    let reach = max(land - distance, 0.0);
    let found = backdrop_toward(position + ray * reach);
    let is_land = found.a > 0.6 * land && found.a < 1.6 * land && height + ray.y * reach > 0.1;
    return vec4f(found.rgb, select(0.0, 0.95 / (1.0 + 9.0 * roughness), is_land));
}

// 1 where an object meets this water, falling to 0 a collar's width away.
fn near_object(position: vec3f, pixel: vec2f) -> f32 {
    let reach = 0.6 * COLLAR_WIDTH / (length(position) * frame.pixel_angle);
    var nearest = COLLAR_WIDTH;
    for (var side = -1.0; side < 1.5; side += 1.0) {
        let at = clamp(pixel + reach * vec2f(side, -0.3), vec2f(0.0), frame.viewport - 1.0);
        let kind = textureLoad(backdrop, vec2i(at), 0).a;
        nearest = min(nearest, select(COLLAR_WIDTH, distance(normalize(ray_through(at)) * -kind, position), kind < 0.0));
    }
    return ramp(COLLAR_WIDTH, 0.3 * COLLAR_WIDTH, nearest);
}
