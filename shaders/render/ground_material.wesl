// What the land is made of: sand, wet sand, rock, growth and snow, by slope and height.

import package::constants::{IS_LAVISH, IS_PLAIN};
import package::gpu::{features::has, math::ramp};
import package::render::camera::camera;
import package::render::environment::{BILLOWS, LACE, environment, pattern_scale, unpack_billows};
import package::render::ground_cover::{BROAD_SIZE, FINE_SIZE, Heaps, Lie, MIDDLE_SIZE, VAST_SIZE, cover_of, wet_line};
import package::render::{erosion::{Gullies, gullies_at}, joints::{Blocks, blocks_at}, sand::sand_at, slanted::slanted};

struct GroundMaterial {
    albedo: vec3f,
    normal: vec3f,
    // The shares of the sky's light and of the sun's that reach into its hollows.
    openness: f32,
    sunlit: f32,
    // How much of it a film of water covers.
    film: f32,
}

fn heaps_at(point: vec2f, size: f32) -> vec4f {
    return unpack_billows(slanted(point * pattern_scale(size), BILLOWS));
}

// The same, faded to its mean and then not read. A quad that only partly reads it has next to none to show.
fn heaps_shown(point: vec2f, size: f32, share: f32) -> vec4f {
    let uv = point * pattern_scale(size);
    var texel = vec4f(0.5);
    if share > 0.0 {
        texel = slanted(uv, BILLOWS);
    }
    return unpack_billows(mix(vec4f(0.5), texel, share));
}

// The shade and the slope of rock that has weathered along its joints.
fn crags_at(point: vec2f, share: f32) -> vec3f {
    var crags = vec3f(1.0, 0.0, 0.0);
    if !has(IS_PLAIN) && share > 0.0 {
        let blocks = heaps_at(point, 13.0);
        let joints = slanted(point * pattern_scale(37.0), LACE);
        crags = mix(crags, vec3f((0.35 + 1.9 * blocks.w) * (1.0 - 0.4 * joints.x - 0.3 * joints.y - 0.15 * joints.z), 0.9 * blocks.yz), share);
    }
    return crags;
}

// `position` is from the eye in the flat world, `above` over sea level and `freeboard` over a lake or a river near by.
// `soaked` is 1 where a wave has only just left. `footprint` is a pixel's width in metres.
// `open` is how open the land lies to the sky: 0.85 on a plain, less in a valley.
fn ground_material(position: vec3f, above: f32, freeboard: f32, soaked: f32, land_normal: vec3f, footprint: f32, open: f32) -> GroundMaterial {
    let slope = -land_normal.xz / max(land_normal.y, 0.05);
    let at = environment.pattern_origin + position.xz + camera.eye.xz;
    let palette = environment.palette;
    let vast = heaps_shown(at.yx, VAST_SIZE, 1.0 - ramp(0.0, -1.0, above) * ramp(0.2, 0.1, length(slope)));
    let broad = heaps_at(at, BROAD_SIZE);
    // Cliffs take their patterns from the side that they face, so that nothing smears down them.
    let facing_x = ramp(0.35, 0.65, abs(slope.x) / (abs(slope.x) + abs(slope.y) + 1e-4));
    let upright = ramp(0.85, 1.45, length(slope));
    let sideways = upright * ramp(0.0, 0.3, abs(facing_x - 0.5));
    let on_side = vec2f(select(at.x, at.y, facing_x > 0.5), above);
    let middle = heaps_shown(at.yx, MIDDLE_SIZE, 1.0 - sideways) + heaps_shown(on_side, MIDDLE_SIZE, sideways) - unpack_billows(vec4f(0.5));
    let fine = heaps_at(select(at, on_side, upright > 0.75), FINE_SIZE);
    // Far off the patterns average out, and their edges must widen into blends.
    let blur = 1.0 + 5.0 * ramp(1.0, 40.0, footprint);

    let heaps = Heaps(vast, broad, middle, fine);
    let cover = cover_of(heaps, Lie(above, freeboard, length(slope), open), blur);
    let rock = cover.rock;
    let growth = cover.growth;
    let trees = cover.forest;
    let snow = cover.snow;

    var gullies = Gullies();
    let eroded = ramp(0.3, 0.8, length(slope)) * ramp(0.0, 2.0, above) * mix(0.35, 1.0, rock) * (1.0 - 0.6 * snow);
    if has(IS_LAVISH) && eroded > 0.0 {
        gullies = gullies_at(at, slope, footprint);
    }
    let hollow = eroded * ramp(0.1, -0.9, gullies.height);

    let bare = (1.0 - growth) * (1.0 - rock);
    let sand = sand_at(at, above, heaps, footprint, bare);
    let beds = heaps_shown(vec2f(above + 9.0 * broad.w, 0.02 * (at.x + at.y)), 21.0, saturate(1e3 * rock * palette.strata));
    let bedding = mix(vec3f(1.0), mix(vec3f(0.5, 0.42, 0.4), vec3f(1.55, 1.55, 1.45), ramp(0.35, 0.65, beds.w)), palette.strata);
    let crags = crags_at(select(at, on_side * vec2f(1.0, 0.8), upright > 0.75), rock * ramp(4.0, 1.0, footprint) * select(1.0, 0.4, has(IS_LAVISH)));
    var blocks = Blocks(1.0, vec3f(0.0));
    if has(IS_LAVISH) && rock > 0.0 {
        blocks = blocks_at(vec3f(at.x, above, at.y) + 2.0 * (vec3f(fine.w, middle.w, fine.x) - 0.5), footprint);
    }
    let rock_color = palette.rock * bedding * crags.x * blocks.shade * mix(0.35, 1.0, saturate(2.2 * middle.w + 1.9 * fine.x - 1.45)) * (0.5 + vast.x) * (1.0 + 0.15 * eroded * gullies.height) * mix(vec3f(0.85, 0.97, 1.1), vec3f(1.15, 1.02, 0.85), ramp(0.38, 0.62, 0.5 * (broad.w + middle.x)));
    // Grass dries out in patches, toward the colour of the sand.
    let grass_color = mix(0.85 * palette.grass, 0.7 * palette.grass + 0.24 * palette.sand, saturate(2.4 * broad.w + 1.5 * fine.w + 1.5 * middle.w - 1.7 - cover.fertile)) * (0.35 + 0.3 * fine.x + 0.9 * fine.w) * (0.55 + 0.9 * middle.x);
    let forest_color = palette.forest * mix(0.3, 0.9, saturate(2.0 * middle.x + 1.6 * fine.x - 1.35));
    var albedo = mix(sand.color, (0.3 * palette.rock + 0.4 * palette.grass) * (0.4 + 1.2 * fine.x), 0.7 * cover.reef);
    // Sand does not lie on a hillside.
    albedo = mix(albedo, (0.2 * palette.sand + 0.7 * palette.rock) * (0.3 + 1.4 * fine.x), ramp(0.3, 0.6, length(slope)) * ramp(0.0, 0.2, palette.growth));
    // Fresh water washes the sand out and leaves gravel.
    albedo = mix(albedo, (0.25 * palette.sand + 0.75 * palette.rock) * mix(0.35, 1.3, saturate(3.0 * fine.x - 0.9)), cover.banked * ramp(0.5, 2.5, above - min(freeboard, 0.0)));
    albedo = mix(mix(mix(albedo, mix(grass_color, forest_color, trees), growth), rock_color, rock), palette.snow, snow);

    var grit = vec3f(0.0);
    if has(IS_LAVISH) {
        // From near by, even the finest heaps are wide blurs.
        let on_face = select(at.yx, on_side, upright > 0.75);
        grit = heaps_shown(on_face, 1.7, ramp(0.3, 0.1, footprint) * max(max(rock, growth), max(cover.banked, ramp(0.3, 0.6, length(slope))))).wzy - vec3f(0.5, 0.0, 0.0);
    }
    albedo *= 1.0 + 3.0 * grit.x * (1.0 - snow);
    let rugged = max(rock, growth * trees) * (1.0 - 0.85 * snow);
    let covered = max(rock, growth) * (1.0 - 0.7 * snow);
    let ledges = 1.0 + 0.8 * palette.strata * rock * clamp(beds.y, -1.0, 1.0);
    let gradient = slope * ledges + broad.yz * (0.22 * covered) + middle.zy * mix(0.015 + 0.1 * growth, 1.0, rugged) + crags.yz * (1.0 + length(slope)) + eroded * gullies.slope + 0.9 * grit.yz + mix(sand.slope, (0.8 - 0.45 * growth * (1.0 - rock)) * fine.yz, max(covered, cover.reef));
    let normal = normalize(normalize(vec3f(-gradient.x, 1.0, -gradient.y)) + 0.9 * rock * (1.0 - snow) * blocks.tilt);
    let openness = open * mix(1.1, saturate(3.5 * middle.x - 0.9), 0.7 * rugged) * (1.0 - 0.6 * hollow);

    // Water in the pores darkens the ground, and a film of it mirrors the sky.
    let wetted = wet_line(heaps);
    // The highest swash has left a sharp line, and the sand has had longest to dry just under it. Spray wets rock higher.
    let reach = above / (wetted * (1.0 + 0.9 * rock)) + 0.9 * (middle.x - 0.5);
    let wet = max(0.5 * ramp(1.0, 0.96 - 0.02 * blur, reach) + 0.5 * ramp(0.85, 0.35, reach), soaked);
    // Light meets more grains on its way out, so the colour deepens too (Lekner and Dorf 1988).
    albedo *= mix(vec3f(1.0), mix(0.17 - 0.03 * rock + 0.55 * albedo, vec3f(0.8), ramp(0.0, -1.0, above)), wet);
    albedo *= mix(1.0, 0.6, ramp(0.2, 0.05, freeboard) * (1.0 - wet));
    let film = max(ramp(0.7, 0.25, reach), soaked) * ramp(-0.5, -0.1, above) * (1.0 - 0.7 * rock);
    return GroundMaterial(albedo * (1.0 - 0.25 * film), normal, openness, mix(1.0, saturate(openness + 0.25), rugged), film);
}
