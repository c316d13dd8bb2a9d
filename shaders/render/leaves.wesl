// Bakes the sprays that plants are drawn with: broad leaves, needles, blades of grass and a palm's frond.
// A texel holds its leaf's tilt, how much light reaches it, and whether there is any leaf.

import package::gpu::math::{hash, phasor, square};
import package::render::planting_record::{BROADLEAF, CONIFER, GRASS};

@group(0) @binding(0) var leaves_out: texture_storage_2d_array<rgba8unorm, write>;

const LEAF_COUNTS = array(500u, 230u, 230u, 86u);
const BLOCK_TEXELS: u32 = 8;

// A bit for each leaf that may reach into this workgroup's texels.
var<workgroup> near_leaves: array<atomic<u32>, 16>;

struct Leaf {
    root: vec2f,
    tip: vec2f,
    width: f32,
}

fn luck_of(kind: u32, number: u32) -> vec4f {
    return unpack4x8unorm(hash(number + 4099u * kind));
}

// Within the unit circle. Leaves come in twigs of several, so that the spray has gaps and a ragged outline.
fn leaf_of(kind: u32, number: u32) -> Leaf {
    let random = luck_of(kind, number);
    let twig = unpack4x8unorm(hash(number % 17u + 977u * kind));
    let middle = phasor(0.382 * f32(number % 17u)) * (0.72 * sqrt(f32(number % 17u) / 16.0) * (0.7 + 0.3 * twig.x));
    if kind == BROADLEAF {
        let root = middle * (0.4 + 0.75 * random.w) + phasor(random.x) * ((0.05 + 0.13 * twig.y) * random.y);
        return Leaf(root, root + phasor(random.z) * (0.06 + 0.05 * twig.z), 0.02 + 0.011 * twig.z);
    }
    if kind == CONIFER {
        let root = middle * vec2f(1.0, 0.75) + phasor(random.x) * (0.1 * random.y) - vec2f(0.0, 0.35 * middle.x * middle.x);
        return Leaf(root, root + normalize(vec2f(root.x + random.z - 0.5, -0.35)) * 0.24, 0.022);
    }
    if kind == GRASS {
        let root = vec2f(1.1 * (random.x - 0.5), -0.6 - 6.0 * f32(number % 3u));
        return Leaf(root, root + vec2f(0.9 * (random.z - 0.5) + 0.3 * root.x, 0.45 + 1.0 * random.y * (1.0 - abs(root.x))), 0.014);
    }
    // Leaflets either side of a rib along y.
    let along = f32(number / 2u) / 42.0;
    let root = vec2f(0.0, 1.75 * along - 0.95);
    return Leaf(root, root + vec2f((f32(number & 1u) * 2.0 - 1.0) * sqrt(saturate(4.0 * along * (1.02 - along))) * (0.8 + 0.2 * random.x), 0.16 + 0.06 * random.y), 0.025);
}

// `under` is the texel before this leaf is laid on it.
fn with_leaf(under: vec4f, point: vec2f, kind: u32, number: u32) -> vec4f {
    let leaf = leaf_of(kind, number);
    let axis = leaf.tip - leaf.root;
    let along = dot(point - leaf.root, axis) / dot(axis, axis);
    let across = distance(point, leaf.root + along * axis);
    let is_on_it = across < leaf.width * (1.0 - square(select(along, 2.0 * along - 1.0, kind == BROADLEAF))) && along > 0.0;
    // Later leaves lie on top, in more light.
    let light = select(0.25 + 0.4 * f32(number) / f32(LEAF_COUNTS[kind]) + 0.3 * fract(0.618 * f32(number % 17u)), 0.25 + 0.6 * along, kind >= GRASS);
    return select(under, vec4f(unpack4x8unorm(hash(number + 31u)).xy, light + 0.2 * (luck_of(kind, number).w - 0.5), 1.0), is_on_it);
}

@compute @workgroup_size(BLOCK_TEXELS, BLOCK_TEXELS)
fn bake_leaves(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let texel_side = 2.0 / vec2f(textureDimensions(leaves_out));
    let block = vec2f(id.xy / BLOCK_TEXELS * BLOCK_TEXELS) * texel_side - 1.0;
    for (var number = thread; number < LEAF_COUNTS[id.z]; number += BLOCK_TEXELS * BLOCK_TEXELS) {
        let leaf = leaf_of(id.z, number);
        let starts_before = min(leaf.root, leaf.tip) - leaf.width < block + f32(BLOCK_TEXELS) * texel_side;
        if all(starts_before & (max(leaf.root, leaf.tip) + leaf.width > block)) {
            atomicOr(&near_leaves[number / 32u], 1u << (number % 32u));
        }
    }
    workgroupBarrier();
    let point = (vec2f(id.xy) + 0.5) * texel_side - 1.0;
    var texel = vec4f(0.5, 0.5, 0.6, 0.0);
    for (var word = 0u; 32u * word < LEAF_COUNTS[id.z]; word++) {
        for (var left = atomicLoad(&near_leaves[word]); left != 0u; left &= left - 1u) {
            texel = with_leaf(texel, point, id.z, 32u * word + firstTrailingBit(left));
        }
    }
    textureStore(leaves_out, id.xy, id.z, texel);
}
