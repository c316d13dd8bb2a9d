// The form of each kind of plant, as triangles that each carry a spray of leaves or a limb. The more triangles a plant
// has, the smaller its sprays, and its outline stays the same.

import package::gpu::math::{hash, phasor, ramp};
import package::render::camera::{camera, card_corner};
import package::render::planting_record::{CONIFER, GRASS, PALM, Plant, SHRUB};

const LOBES: u32 = 9;
// Stands for a layer of the leaves' texture.
const BARK: u32 = 9;

struct Spray {
    // From the plant's foot.
    offset: vec3f,
    // Which way the foliage faces there.
    outward: vec3f,
    // In the leaves' texture from -1 to 1, or across a limb.
    mapped: vec2f,
    layer: u32,
    // How much of the sky it sees.
    openness: f32,
    radius: f32,
}

fn in_picture(point: vec2f) -> vec3f {
    return point.x * normalize(camera.right) + point.y * normalize(camera.up);
}

// Evenly over a sphere from its top down to `lowest`, for a `share` from 0 to 1.
fn on_dome(share: f32, turns: f32, lowest: f32) -> vec3f {
    let rise = mix(1.0, lowest, share);
    return vec3f(phasor(turns) * sqrt(1.0 - rise * rise), rise).xzy;
}

fn limb(root: vec3f, tip: vec3f, width: f32, corner: u32) -> Spray {
    let side = normalize(cross(tip - root, camera.forward) + 1e-4);
    let across = array(-1.0, 1.0, 0.0)[corner];
    return Spray(select(root + side * (width * across), tip, corner == 2u), side * across, vec2f(across, 0.0), BARK, 0.45, width);
}

// The middle of one of a crown's lobes, in a unit sphere, and its radius.
fn lobe_of(plant: Plant, lobe: u32) -> vec4f {
    let random = unpack4x8unorm(hash(plant.seed + lobe));
    let toward = on_dome((f32(lobe) + random.x) / f32(LOBES), 0.382 * f32(lobe) + 0.2 * random.y + f32(plant.seed & 255u), -0.55);
    // Some crowns are close and round, and others open, lopsided and in tiers.
    let habit = unpack4x8unorm(hash(plant.seed + 17u));
    let reach = 0.55 + (0.25 + 0.35 * habit.x) * (random.z - 0.45);
    return vec4f(toward * reach * vec3f(1.0, 0.85, 1.0) + 0.6 * toward.y * vec3f(habit.y - 0.5, 0.0, habit.z - 0.5), 0.27 + 0.3 * random.w * (1.0 - 0.35 * habit.x));
}

fn broadleaf(plant: Plant, triangle: u32, triangles: u32, corner: u32) -> Spray {
    let half_height = plant.height * select(0.5, 0.7, plant.kind == SHRUB || triangles < LOBES);
    let radii = vec3f(plant.radius, half_height, plant.radius);
    let middle = vec3f(0.0, plant.height - half_height, 0.0);
    let limbs = select(select(0u, 1u, triangles > LOBES), LOBES + 1u, triangles > 8u * LOBES);
    if triangle < limbs {
        let tip = middle + radii * select(lobe_of(plant, triangle).xyz, vec3f(0.0, 0.5, 0.0), triangle == 0u);
        return limb(select(0.5 * middle, vec3f(0.0, -1.0, 0.0), triangle == 0u), tip, plant.height * select(0.015, 0.028, triangle == 0u), corner);
    }
    let number = triangle - limbs;
    let each = f32(triangles - limbs) / f32(LOBES);
    let random = unpack4x8unorm(hash(plant.seed + 61u + number));
    let lobe = select(lobe_of(plant, number % LOBES), vec4f(0.3 * (random.yzw - 0.5), 0.82), each < 1.0);
    let toward = on_dome((f32(number / LOBES) + random.x) / max(each, 1.0), 0.382 * f32(number / LOBES) + f32(number % LOBES) * 0.27, -0.6) * ramp(1.0, 4.0, each);
    let within = lobe.xyz + toward * vec3f(1.1, 0.9, 1.1) * (lobe.w * (0.45 + 0.8 * random.y * random.y));
    let radius = lobe.w * 1.5 * pow(max(each, 1.0), -0.38) * (0.7 + 0.6 * random.z);
    let mapped = card_corner(corner);
    let turn = phasor(random.w);
    let seen = in_picture(mat2x2f(turn, vec2f(-turn.y, turn.x)) * mapped) * vec3f(1.1, 0.8, 1.1);
    let at = within + seen * radius;
    let outward = 0.75 * at + 0.4 * toward + 0.1 * seen + 0.3 * (random.wxz - 0.5) - 0.25 * camera.forward;
    let openness = (0.52 + 0.48 * at.y) * mix(1.0, 0.3 + 0.8 * length(within), ramp(1.0, 4.0, each)) + 0.14 * (toward.y + seen.y);
    return Spray(middle + within * radii + seen * (radius * mix(plant.radius, half_height, 0.3)), outward, mapped, 0u, openness, radius * plant.radius);
}

fn conifer(plant: Plant, triangle: u32, triangles: u32, corner: u32) -> Spray {
    if triangle == 0u && triangles > LOBES {
        return limb(vec3f(0.0, -1.0, 0.0), vec3f(0.0, plant.height, 0.0), 0.018 * plant.height, corner);
    }
    let random = unpack4x8unorm(hash(plant.seed + triangle));
    let down = pow((f32(triangle) + 0.3) / f32(triangles), 0.75);
    let bough = vec3f(phasor(0.382 * f32(triangle) + f32(plant.seed & 255u)), 0.0).xzy * ((0.35 + 0.55 * random.x) * ramp(6.0, 40.0, f32(triangles)));
    let girth = plant.radius * (0.1 + down);
    let radius = girth * 1.3 * pow(max(f32(triangles) / 12.0, 1.0), -0.3);
    let mapped = card_corner(corner);
    let seen = in_picture(mapped * vec2f(1.0, max(1.0, 0.8 * plant.height / (f32(triangles) * radius))));
    let offset = vec3f(0.0, plant.height * (0.98 - 0.82 * down), 0.0) + bough * girth + seen * radius;
    return Spray(offset, bough + 0.5 * in_picture(mapped) + vec3f(0.0, 0.45, 0.0) - 0.3 * camera.forward, mapped, CONIFER, 0.95 - 0.65 * down + 0.15 * mapped.y, radius);
}

// A leaning trunk, and fronds that arch out of its top. Each length of either is two triangles.
fn palm(plant: Plant, triangle: u32, triangles: u32, corner: u32) -> Spray {
    let lean = (unpack4x8unorm(plant.seed).zw - 0.5) * 0.45 - 0.35 * normalize(unpack2x16float(plant.slope) + 1e-3) * fract(f32(plant.seed & 63u) * 0.37);
    let top = vec3f(lean.x, 0.88, lean.y) * plant.height;
    if triangles < 24u {
        let outward = on_dome(f32(triangle) / f32(triangles), 0.382 * f32(triangle), -0.5);
        var frond = limb(top, top + 1.2 * plant.radius * outward, 0.2 * plant.radius, corner);
        frond = Spray(frond.offset, outward + vec3f(0.0, 0.7, 0.0), vec2f(0.0), 0u, 0.7 + 0.3 * outward.y, frond.radius);
        if triangle == 0u {
            frond = limb(vec3f(0.0, -1.0, 0.0), 1.1 * top, 0.025 * plant.height, corner);
        }
        return frond;
    }
    let lengths = min(triangles / 130u + 2u, 6u);
    let fronds = min(triangles / (2u * lengths) - 1u, 32u);
    let strip = triangle / (2u * lengths);
    let at = corner + triangle % 2u;
    let along = f32(triangle / 2u % lengths + at / 2u) / f32(lengths);
    let across = f32(at & 1u) * 2.0 - 1.0;
    if strip == 0u {
        let side = normalize(camera.right) * across;
        return Spray(top * vec3f(along * (2.0 - along), along * 1.1 - 0.1, along * (2.0 - along)) + side * (plant.height * (0.018 - 0.007 * along)), side, vec2f(across, 0.0), BARK, 1.4, 0.2);
    }
    let random = unpack4x8unorm(hash(plant.seed + strip));
    let outward = on_dome((f32(strip) - random.x) / f32(fronds), 0.382 * f32(strip) + 0.1 * random.y, -0.6);
    let side = normalize(cross(outward, vec3f(0.0, 1.0, 0.0)) + vec3f(0.0, 1.6 * (random.z - 0.5), 0.0));
    let rib = (outward * (1.3 * along) + vec3f(0.5 * (random.y - 0.5), -0.55 - 0.6 * random.w, 0.5 * (random.x - 0.5)) * along * along) * (0.7 + 0.45 * random.z);
    let offset = top + plant.radius * (rib + side * (0.24 * across)) * f32(strip <= fronds);
    return Spray(offset, vec3f(0.0, 0.8, 0.0) + 0.6 * outward + 0.3 * across * side, vec2f(across, 2.0 * along - 1.0), PALM, 0.55 + 0.45 * outward.y, 0.3);
}

fn tuft(plant: Plant, triangle: u32, corner: u32) -> Spray {
    let random = unpack4x8unorm(hash(plant.seed + triangle));
    let foot = phasor(random.x) * (plant.radius * sqrt(random.y));
    let mapped = card_corner(corner) * vec2f(sign(random.w - 0.499), 1.0);
    let upward = normalize(vec3f(0.0, 1.0, 0.0) + 0.7 * normalize(camera.up));
    let height = plant.height * (0.6 + 0.6 * random.z);
    let offset = vec3f(foot.x, dot(foot, unpack2x16float(plant.slope)), foot.y) + normalize(camera.right) * (card_corner(corner).x * 0.8 * plant.radius) + upward * (0.7 * height * (mapped.y + 0.55));
    return Spray(offset, vec3f(0.0, 1.5, 0.0) - 0.3 * camera.forward, mapped, GRASS, 0.9 + 0.25 * mapped.y, 0.5 * plant.radius);
}

fn spray_of(plant: Plant, triangle: u32, triangles: u32, corner: u32) -> Spray {
    switch plant.kind {
        case CONIFER: {
            return conifer(plant, triangle, triangles, corner);
        }
        case PALM: {
            return palm(plant, triangle, triangles, corner);
        }
        case GRASS: {
            return tuft(plant, triangle, corner);
        }
        default: {
            return broadleaf(plant, triangle, triangles, corner);
        }
    }
}
