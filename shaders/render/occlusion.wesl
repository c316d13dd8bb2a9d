// Culls the water's tiles that land and objects hide. It reads this frame's depths, so nothing lags in a turn.
// Depth is reversed: less is farther.

import package::constants::{DEPTH_BLOCK, NODE_ROW};
import package::render::camera::{camera, ray_through};
import package::render::targets::depth_target;
import package::render::tile_tree::{Tally, TreeNode, node_bit};

// The farthest depth in each block of pixels; the blocks double in size with each level (Greene, Kass and Miller 1993).
@group(2) @binding(0) var blocks: texture_2d<f32>;
@group(2) @binding(1) var blocks_out: texture_storage_2d<r32float, write>;
@group(2) @binding(2) var<storage> nodes: array<TreeNode>;
@group(2) @binding(3) var<storage, read_write> tally: Tally;
@group(2) @binding(4) var<storage, read_write> wanted_nodes: array<atomic<u32>>;

var<workgroup> is_seen: atomic<u32>;

// A node's box, grown by a pixel for want of a conservative rasteriser.
struct Footprint {
    low: vec3f,
    high: vec3f,
    // Its first and last pixel, and its least distance along the view's axis.
    pixels: vec4i,
    nearest: f32,
}

fn footprint_of(index: u32) -> Footprint {
    let pixel = camera.pixel_angle * length(max(abs(nodes[index].low), abs(nodes[index].high)));
    let low = nodes[index].low - pixel;
    let high = nodes[index].high + pixel;
    var span = vec4f(1.0, 1.0, -1.0, -1.0);
    var nearest = 1e30;
    for (var corner = 0u; corner < 8u; corner++) {
        let clip = camera.view_projection * vec4f(select(low, high, (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u()), 1.0);
        let point = vec2f(clip.x, -clip.y) / max(clip.w, camera.near);
        span = vec4f(min(span.xy, point), max(span.zw, point));
        nearest = min(nearest, clip.w);
    }
    let pixels = clamp((0.5 + 0.5 * span) * camera.viewport.xyxy, vec4f(0.0), camera.viewport.xyxy - 1.0);
    return Footprint(low, high, vec4i(pixels), nearest);
}

fn is_wanted(index: u32) -> bool {
    return index < tally.nodes && (atomicLoad(&wanted_nodes[index / 32u]) & node_bit(index)) != 0u;
}

fn cull(index: u32) {
    atomicAnd(&wanted_nodes[index / 32u], ~node_bit(index));
    atomicSub(&tally.wanted[nodes[index].body], 1u);
    atomicAdd(&tally.culled, 1u);
}

fn is_hidden(distance: f32, depth: f32) -> bool {
    return distance * depth > camera.near;
}

@compute @workgroup_size(8, 8)
fn find_farthest(@builtin(global_invocation_id) id: vec3u) {
    let last = textureDimensions(depth_target) - 1u;
    var farthest = 1.0;
    for (var y = 0u; y < DEPTH_BLOCK; y++) {
        for (var x = 0u; x < DEPTH_BLOCK; x++) {
            farthest = min(farthest, textureLoad(depth_target, min(DEPTH_BLOCK * id.xy + vec2u(x, y), last), 0));
        }
    }
    textureStore(blocks_out, id.xy, vec4f(farthest));
}

// Here `blocks` is the next finer level alone.
@compute @workgroup_size(8, 8)
fn merge_blocks(@builtin(global_invocation_id) id: vec3u) {
    var farthest = 1.0;
    for (var quarter = 0u; quarter < 4u; quarter++) {
        farthest = min(farthest, textureLoad(blocks, 2u * id.xy + vec2u(quarter % 2u, quarter / 2u), 0).x);
    }
    if all(id.xy < textureDimensions(blocks_out)) {
        textureStore(blocks_out, id.xy, vec4f(farthest));
    }
}

// A thread for each node, which compares the nearest of its box with the few dozen blocks that cover it.
@compute @workgroup_size(64)
fn test_blocks(@builtin(global_invocation_id) id: vec3u) {
    if !is_wanted(id.x) {
        return;
    }
    let footprint = footprint_of(id.x);
    let size = vec2f(footprint.pixels.zw - footprint.pixels.xy + 1) / f32(DEPTH_BLOCK);
    let mip = u32(clamp(ceil(0.5 * log2(size.x * size.y / 48.0)), 0.0, f32(textureNumLevels(blocks) - 1u)));
    let span = (vec4u(footprint.pixels) / DEPTH_BLOCK) >> vec4u(mip);
    var hidden = footprint.nearest > camera.near;
    for (var y = span.y; y <= span.w && hidden; y++) {
        for (var x = span.x; x <= span.z && hidden; x++) {
            hidden = is_hidden(footprint.nearest, textureLoad(blocks, vec2u(x, y), mip).x);
        }
    }
    if hidden {
        cull(id.x);
    }
}

// The slab test (Kay and Kajiya 1986).
fn shows_at(pixel: vec2i, footprint: Footprint) -> bool {
    let ray = ray_through(vec2f(pixel) + 0.5);
    let per_metre = 1.0 / select(ray, vec3f(1e-9), abs(ray) < vec3f(1e-9));
    let entries = min(footprint.low * per_metre, footprint.high * per_metre);
    let exits = max(footprint.low * per_metre, footprint.high * per_metre);
    let entry = max(max(entries.x, entries.y), entries.z);
    return entry <= min(min(exits.x, exits.y), exits.z) && !is_hidden(entry, textureLoad(depth_target, pixel, 0));
}

// A workgroup for each node, which casts the ray of each pixel that its box may cover, until one shows it.
@compute @workgroup_size(8, 8)
fn test_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let index = group.x + NODE_ROW * group.y;
    var is_tested = false;
    if is_wanted(index) {
        let footprint = footprint_of(index);
        is_tested = footprint.nearest > camera.near;
        let first = footprint.pixels.xy + vec2i(thread.xy);
        for (var y = first.y; is_tested && y <= footprint.pixels.w && atomicLoad(&is_seen) == 0u; y += 8) {
            for (var x = first.x; x <= footprint.pixels.z; x += 8) {
                if shows_at(vec2i(x, y), footprint) {
                    atomicStore(&is_seen, 1u);
                    break;
                }
            }
        }
    }
    workgroupBarrier();
    storageBarrier();
    if is_tested && all(thread == vec3u()) && atomicLoad(&is_seen) == 0u {
        cull(index);
    }
}
