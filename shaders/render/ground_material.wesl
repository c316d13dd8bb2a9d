// What the land is made of: sand, wet sand, rock and growth, by slope and height.

import package::gpu::math::ramp;
import package::render::frame::{BILLOWS, frame, pattern_scale, patterns, unpack_billows, wrapping};

struct GroundMaterial {
    albedo: vec3f,
    normal: vec3f,
    // The shares of the sky's light and of the sun's that reach into its hollows.
    openness: f32,
    sunlit: f32,
    // How much of it a film of water covers.
    film: f32,
}

// Sharper than the footprint's long side would give, since ground is mostly seen at a slant.
fn heaps_at(point: vec2f, size: f32) -> vec4f {
    return unpack_billows(textureSampleBias(patterns, wrapping, point * pattern_scale(size), BILLOWS, -0.8));
}

// `position` is from the eye in the flat world, and `above` over sea level. `footprint` is a pixel's width in metres.
// `open` is how open the land lies to the sky: 0.85 on a plain, less in a valley.
fn ground_material(position: vec3f, above: f32, land_normal: vec3f, footprint: f32, open: f32) -> GroundMaterial {
    let slope = -land_normal.xz / max(land_normal.y, 0.05);
    let at = frame.pattern_origin + position.xz + frame.eye.xz;
    let broad = heaps_at(at, 170.0);
    // Cliffs take their patterns from the side that they face, so that nothing smears down them.
    let facing_x = ramp(0.35, 0.65, abs(slope.x) / (abs(slope.x) + abs(slope.y) + 1e-4));
    let upright = ramp(0.45, 0.9, length(slope));
    let middle = mix(heaps_at(at.yx, 47.0), mix(heaps_at(vec2f(at.x, 1.3 * above), 47.0), heaps_at(vec2f(at.y, 1.3 * above), 47.0), facing_x), upright);
    let fine = heaps_at(at + vec2f(0.9, -1.3) * above, 7.3);

    let steepness = length(slope) + 1.6 * (broad.w - 0.5) + 2.2 * (0.5 - middle.x) + 0.8 * (open - 0.85) + 0.9 * (0.5 - fine.x);
    let rock = ramp(1.12, 1.3, steepness + 0.6 * ramp(9.0, 3.0, abs(above)) * ramp(0.15, 0.4, length(slope)));
    let growth = ramp(0.0, 0.7, above - frame.run_up - 1.7 + 7.0 * (broad.x - 0.5) + 5.0 * (middle.w - 0.5));
    let bush = ramp(0.45, 0.52, middle.x + 0.3 * (fine.x - 0.5) + 0.9 * (broad.w - 0.5) + 0.35 * (0.85 - open) + 0.07 * ramp(3.0, 9.0, above) - 0.01);
    let reef = ramp(0.55, 0.6, broad.w + 0.45 * (middle.x - 0.5)) * ramp(-1.2, -3.0, above);

    let sand_color = vec3f(0.54, 0.46, 0.34) * (0.75 + 0.25 * fine.w + 0.25 * middle.w);
    let rock_color = mix(vec3f(0.03, 0.028, 0.026), vec3f(0.21, 0.18, 0.145), saturate(2.4 * middle.w + 2.2 * fine.x - 1.85));
    let grass_color = mix(vec3f(0.07, 0.095, 0.03), vec3f(0.2, 0.18, 0.07), saturate(3.0 * broad.w + fine.w - 1.65));
    let bush_color = mix(vec3f(0.014, 0.034, 0.011), vec3f(0.05, 0.078, 0.024), saturate(2.0 * middle.x + 1.6 * fine.x - 1.35));
    var albedo = mix(sand_color, vec3f(0.1, 0.1, 0.06) * (0.4 + 1.2 * fine.x), 0.7 * reef);
    albedo = mix(mix(albedo, mix(grass_color, bush_color, bush), growth), rock_color, rock);

    let rugged = max(rock, growth * bush);
    let gradient = slope + broad.yz * (0.22 * max(rock, growth)) + middle.zy * mix(0.015 + 0.1 * growth, 1.1, rugged) + fine.yz * mix(0.07, 0.8, max(rock, growth));
    let normal = normalize(vec3f(-gradient.x, 1.0, -gradient.y));
    let openness = open * mix(1.1, saturate(3.5 * middle.x - 0.9), 0.7 * rugged);

    // Water in the pores darkens the ground, and a film of it mirrors the sky.
    let wet_line = frame.run_up * (0.75 + 0.6 * broad.w) + 0.05;
    let wet = ramp(wet_line, 0.75 * wet_line, above);
    albedo *= mix(1.0, mix(0.52, 0.85, ramp(0.0, -0.8, above)), wet);
    let film = ramp(0.8 * wet_line, 0.2 * wet_line, above) * ramp(-0.5, -0.1, above) * (1.0 - 0.7 * rock);
    return GroundMaterial(albedo, normal, openness, mix(1.0, saturate(openness + 0.25), rugged), film);
}
