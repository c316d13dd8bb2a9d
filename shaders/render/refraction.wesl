// Finds the land and objects that show through the water, in the picture so far.

import package::constants::{HAS_TERRAIN, MATERIAL_LAND, MATERIAL_NONE, MATERIAL_OBJECT};
import package::gpu::{features::has, math::ramp};
import package::render::camera::{camera, nearest_pixel, screen_uv};
import package::render::environment::{clamping, environment};
import package::render::targets::{Opaque, opaque_at, opaque_color};
import package::render::water_optics::{REFRACTIVE_INDEX, caustics, light_entering, sun_share, sunken_light};

struct Below {
    // Light from the bed or an object, as it reaches the surface; and the share of the deep water's that it hides.
    radiance: vec3f,
    hidden: vec3f,
}

// `straight` is what lies behind the pixel. `depth` is the water's over the bed here, where a zone knows it.
fn look_below(position: vec3f, pixel: vec2f, straight: Opaque, normal: vec3f, view: vec3f, depth: f32, sunlit: f32, attenuation: vec3f) -> Below {
    let distance = length(position);
    let beyond = max(straight.distance - distance, 0.0);
    let is_object = straight.material == MATERIAL_OBJECT;
    let is_empty = straight.material == MATERIAL_NONE;
    let bent = refract(-view, normal, 1.0 / REFRACTIVE_INDEX);
    let descent = max(-bent.y, 0.3);
    var sunk = select(depth, beyond * max(view.y, 0.15), is_object || depth > 1e3 || !has(HAS_TERRAIN));
    sunk = select(sunk, 1e3, is_empty && depth > 1e3);

    // An object stays near where it is drawn and only wobbles; the bed is found where the bent ray meets it.
    let wobble = vec3f(normal.x, 0.0, normal.z) * (-0.5 * min(beyond, 1.0));
    let hit = position + select(mix(refract(-view, vec3f(0.0, 1.0, 0.0), 1.0 / REFRACTIVE_INDEX), bent, 0.5) * (min(sunk, 40.0) / descent), wobble, is_object);
    let uv = screen_uv(hit);
    let on_screen = max(ramp(0.0, 0.06, min(1.0 - uv.y, min(uv.x, 1.0 - uv.x))), f32(is_empty));
    let shifted_uv = mix(pixel / camera.viewport, uv, on_screen);
    let shifted = opaque_at(nearest_pixel(shifted_uv * camera.viewport));
    // Behind a bar the picture has no bed at all, so the bar's own stands in.
    let is_bar = is_empty && shifted.material == MATERIAL_LAND && hit.y * shifted.distance < position.y * distance;
    let is_valid = is_bar || (shifted.distance > distance * 0.995 && (shifted.material == MATERIAL_OBJECT) == is_object);
    let color = textureSampleLevel(opaque_color, clamping, select(pixel / camera.viewport, shifted_uv, is_valid), 0, 0.0).rgb;

    // Metres that light travels in the water, for each metre of depth.
    let down_and_up = 1.0 / descent + 1.0 / max(-sunken_light().y, 0.6);
    // The bent ray passes under an object's side sooner than the straight one, which the picture cannot show; so it fades.
    let path = sunk * down_and_up + select(0.0, 1.0 + 7.0 * min(beyond, 0.6), is_object);
    // What lies far along a grazing ray is most likely in the air, behind this wave, where no bent ray goes.
    let object_share = 0.6 * (1.0 - ramp(0.6, 2.5, beyond) * ramp(0.3, 0.15, view.y));
    let hidden = exp(-min(attenuation * path, vec3f(30.0))) * ramp(60.0, 35.0, sunk) * select(f32(is_valid || !is_empty), object_share, is_object);
    let focus = caustics(hit.xz + camera.eye.xz, sunk, 0.012 * sunk + distance * camera.pixel_angle / sqrt(max(view.y, 0.02)));
    // Radiance falls by n² on leaving the water, and rose by as little on entering a film of it.
    let leaving = mix(1.0, 0.72, ramp(0.0, 0.5, sunk));
    var below = Below(color * hidden * (leaving * mix(1.0, focus, 0.5 * sun_share(sunlit) * ramp(9.0, 2.0, sunk))), hidden);
    if has(HAS_TERRAIN) && is_object {
        // The bent ray may meet the bed before the object, which hides that bed in the picture; so sand stands in.
        let passes_under = ramp(0.0, depth, beyond * descent / REFRACTIVE_INDEX);
        let bed = (1.0 - hidden) * exp(-min(attenuation * (depth * down_and_up), vec3f(30.0))) * (passes_under * ramp(60.0, 35.0, depth));
        below = Below(below.radiance + 0.43 * environment.palette.sand * light_entering(sunlit) * bed, hidden + bed);
    }
    return below;
}
