// Marks the tiles that the view needs. Whether a node is split follows from its distance alone, so each has a thread of
// its own, and no level waits for the one above.

import package::constants::{DETAIL_STEP, HAS_EDGES, HAS_TERRAIN, LEAST_DETAIL};
import package::gpu::{features::has, place::Place};
import package::render::camera::{camera, curve_drop};
import package::render::occupancy::occupancy_over;
import package::render::tile_tree::{Square, Tally, TreeNode, TreeRecord, node_bit};
import package::water::body_set::{all_but_first, body_bit, first_body, has_body};
import package::water::{extent::{inside_by, outranks}, records::clock, stream::{is_river, levels_over}};

@group(2) @binding(2) var<storage> trees: array<TreeRecord>;
@group(2) @binding(3) var<storage, read_write> nodes: array<TreeNode>;
@group(2) @binding(4) var<storage, read_write> tally: Tally;
@group(2) @binding(5) var<storage> squares: array<Square>;
@group(2) @binding(6) var<storage, read_write> wanted_nodes: array<atomic<u32>>;

fn is_in_view(low: vec3f, high: vec3f) -> bool {
    let right = camera.right / dot(camera.right, camera.right);
    let up = camera.up / dot(camera.up, camera.up);
    let inward = mat4x3f(camera.forward - right, camera.forward + right, camera.forward - up, camera.forward + up);
    let reach = mat4x3f(abs(inward[0]), abs(inward[1]), abs(inward[2]), abs(inward[3]));
    return all((high + low) * inward + (high - low) * reach >= vec4f(0.0));
}

// Whether the body may own any of a circle. `edges` loses those that stay clear of it.
fn may_own(body: u32, middle: Place, radius: f32, edges: ptr<function, vec2u>) -> bool {
    var left = select(*edges, vec2u(), is_river(body));
    *edges = vec2u();
    for (; any(left != vec2u()) && first_body(left) < clock.body_count; left = all_but_first(left)) {
        let other = first_body(left);
        if other == body || (outranks(other, body) && !is_river(other)) {
            let distance = select(-1.0, 1.0, other == body) * inside_by(other, middle, radius);
            if distance < -radius {
                return false;
            }
            *edges |= select(vec2u(), body_bit(other), distance <= radius);
        }
    }
    return true;
}

// Whether its parent is split and it is not, and it lies where its body is drawn.
fn is_leaf(square: Square, tree: TreeRecord) -> bool {
    // One sum for both, so that a parent and its children cannot round differently.
    let sides = square.side * vec2f(1.0, 2.0);
    let corners = vec4f(square.corner, square.parent_corner);
    let ways = clamp(camera.eye.xzxz, corners, corners + sides.xxyy) - camera.eye.xzxz;
    let distances_squared = ways.xz * ways.xz + ways.yw * ways.yw;
    let splits = sqrt(distances_squared + tree.eye_height * tree.eye_height) < tally.detail * sides;
    let is_within = all(square.corner <= tree.area.zw) && all(square.corner + square.side >= tree.area.xy);
    return (splits.y || square.side == tree.side) && (!splits.x || square.side == tree.least_side) && is_within && sqrt(distances_squared.x) < tree.range;
}

// Whether any of its water can show. If so, the node gets its bounds.
fn may_show(index: u32, square: Square, tree: TreeRecord) -> bool {
    let body = square.body;
    let middle = Place(camera.cell, square.corner + 0.5 * square.side);
    let radius = 0.71 * square.side + tree.sway;
    let levels = levels_over(body, middle, radius);
    let low = square.corner - camera.eye.xz - tree.sway;
    let high = square.corner - camera.eye.xz + square.side + tree.sway;
    let rise = tree.rise + tree.added_rise;
    let bottom = levels.x - camera.eye.y - rise - curve_drop(max(abs(low), abs(high)).xxy);
    let top = levels.y - camera.eye.y + rise - curve_drop(clamp(vec2f(0.0), low, high).xxy);
    var node = TreeNode(vec3f(low.x, bottom, low.y), body, vec3f(high.x, top, high.y), vec2u());
    if levels.x > levels.y || !is_in_view(node.low, node.high) {
        return false;
    }

    if has(HAS_TERRAIN | HAS_EDGES) {
        let found = occupancy_over(middle, 0.5 * square.side + tree.sway);
        if !has_body(found.bodies, body) || found.bed.x > levels.y + tree.rise {
            return false;
        }
        if has(HAS_EDGES) {
            var edges = found.bodies;
            if !may_own(body, middle, radius, &edges) {
                return false;
            }
            node.edges = edges;
        }
    }
    nodes[index] = node;
    return true;
}

@compute @workgroup_size(64)
fn choose_tiles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tally.nodes {
        return;
    }
    atomicAnd(&wanted_nodes[id.x / 32u], ~node_bit(id.x));
    let square = squares[id.x];
    let tree = trees[square.body];
    if !is_leaf(square, tree) {
        return;
    }
    if may_show(id.x, square, tree) {
        atomicOr(&wanted_nodes[id.x / 32u], node_bit(id.x));
        atomicAdd(&tally.wanted[square.body], 1u);
    } else {
        atomicAdd(&tally.culled, 1u);
    }
}

// Readies another try, with less detail if the tiles were too many. Their number goes as the square of it, or less.
@compute @workgroup_size(1)
fn lessen_detail() {
    var wanted = 0u;
    for (var body = 0u; body < clock.body_count; body++) {
        wanted += atomicExchange(&tally.wanted[body], 0u);
    }
    atomicStore(&tally.culled, 0u);
    if wanted > tally.capacity {
        let steps = ceil(log2(f32(tally.capacity) / f32(wanted)) / (1.5 * log2(DETAIL_STEP)));
        tally.detail = max(tally.detail * pow(DETAIL_STEP, steps), LEAST_DETAIL);
    }
}
