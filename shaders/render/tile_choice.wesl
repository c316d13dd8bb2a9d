// Walks each body's quadtree a level at a time, in one workgroup, and marks the tiles that the view needs.

import package::constants::{DETAIL_STEP, HAS_EDGES, HAS_TERRAIN, LEAST_DETAIL};
import package::gpu::{features::has, place::Place, scan::{SCAN_THREADS, scanned, share_of}};
import package::render::camera::{camera, curve_drop};
import package::render::occupancy::occupancy_over;
import package::render::tile_tree::{CULLED, SPLIT, Tally, TreeNode, UNUSED, WANTED, TreeRecord};
import package::water::body_set::{all_but_first, body_bit, first_body, has_body};
import package::water::{extent::{inside_by, outranks}, records::clock, stream::{is_river, levels_over}};

@group(2) @binding(2) var<storage> trees: array<TreeRecord>;
@group(2) @binding(3) var<storage, read_write> nodes: array<TreeNode>;
@group(2) @binding(4) var<storage, read_write> tally: Tally;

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

// Gives a node its fate and its bounds.
fn judge(node: ptr<function, TreeNode>, tree: TreeRecord, may_split: bool) -> u32 {
    let body = (*node).body;
    let side = (*node).side;
    let corner = (*node).corner;
    let eye = camera.eye.xz;
    let distance = length(clamp(eye, corner, corner + side) - eye);
    if distance >= tree.range || any(corner > tree.area.zw) || any(corner + side < tree.area.xy) {
        return UNUSED;
    }

    let middle = Place(camera.cell, corner + 0.5 * side);
    let radius = 0.71 * side + tree.sway;
    let levels = levels_over(body, middle, radius);
    let low = corner - eye - tree.sway;
    let high = corner - eye + side + tree.sway;
    let rise = tree.rise + tree.added_rise;
    let bottom = levels.x - camera.eye.y - rise - curve_drop(max(abs(low), abs(high)).xxy);
    let top = levels.y - camera.eye.y + rise - curve_drop(clamp(vec2f(0.0), low, high).xxy);
    (*node).low = vec3f(low.x, bottom, low.y);
    (*node).high = vec3f(high.x, top, high.y);
    if levels.x > levels.y || !is_in_view((*node).low, (*node).high) {
        return CULLED;
    }

    var edges = (*node).edges;
    if has(HAS_TERRAIN | HAS_EDGES) && ((*node).may_be_dry != 0u || any(edges != vec2u())) {
        let found = occupancy_over(middle, 0.5 * side + tree.sway);
        edges &= found.bodies;
        if !has_body(found.bodies, body) || found.bed.x > levels.y + tree.rise {
            return CULLED;
        }
        (*node).may_be_dry = u32(found.bed.y > levels.x);
    }
    if has(HAS_EDGES) && !may_own(body, middle, radius, &edges) {
        return CULLED;
    }
    (*node).edges = edges;
    return select(WANTED, SPLIT, may_split && length(vec2f(distance, tree.eye_height)) < tally.detail * side);
}

// Each level follows the one before in the list, farthest first, so that read backward the list runs outward.
@compute @workgroup_size(SCAN_THREADS)
fn choose_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tree = trees[group.x];
    let limit = tree.first_node + tree.room;
    var start = tree.first_node;
    var end = start + min(tree.roots.x * tree.roots.y, tree.room);
    for (var root = thread; start + root < end; root += SCAN_THREADS) {
        let corner = tree.corner + vec2f(vec2u(root % tree.roots.x, root / tree.roots.x)) * tree.side;
        let edges = vec2u(select(0u, 0xffffffffu, has(HAS_EDGES)));
        nodes[start + root] = TreeNode(vec3f(), UNUSED, vec3f(), group.x, corner, edges, tree.side, 1u);
    }

    var fates = vec4u();
    for (var level = 1u; level <= tree.levels; level++) {
        storageBarrier();
        let share = start + share_of(thread, end - start);
        fates[SPLIT] = 0u;
        for (var index = share.x; index < share.y; index++) {
            var node = nodes[index];
            let fate = judge(&node, tree, level < tree.levels);
            node.fate = fate;
            nodes[index] = node;
            fates += vec4u(vec4u(fate) == vec4u(UNUSED, CULLED, SPLIT, WANTED));
        }
        let children = scanned(thread, 4u * fates[SPLIT]);
        var next = end + children.x;
        for (var index = share.x; index < share.y; index++) {
            let parent = nodes[index];
            let side = 0.5 * parent.side;
            let is_far = camera.eye.xz <= parent.corner + side;
            for (var quarter = 0u; quarter < 4u && parent.fate == SPLIT; quarter++) {
                let corner = parent.corner + side * vec2f(is_far != vec2(quarter % 2u == 1u, quarter >= 2u));
                if next < limit {
                    nodes[next] = TreeNode(vec3f(), UNUSED, vec3f(), group.x, corner, parent.edges, side, parent.may_be_dry);
                } else {
                    atomicAdd(&tally.dropped, 1u);
                }
                next++;
            }
        }
        start = end;
        end = min(end + children.y, limit);
    }

    for (var index = end + thread; index < limit; index += SCAN_THREADS) {
        nodes[index].fate = UNUSED;
    }
    atomicAdd(&tally.culled, fates[CULLED]);
    atomicAdd(&tally.wanted[group.x], fates[WANTED]);
}

// Readies another try, with less detail if the tiles were too many. Their number goes as the square of it, or less.
@compute @workgroup_size(1)
fn lessen_detail() {
    var wanted = 0u;
    for (var body = 0u; body < clock.body_count; body++) {
        wanted += atomicExchange(&tally.wanted[body], 0u);
    }
    atomicStore(&tally.culled, 0u);
    atomicStore(&tally.dropped, 0u);
    if wanted > tally.capacity {
        let steps = ceil(log2(f32(tally.capacity) / f32(wanted)) / (1.5 * log2(DETAIL_STEP)));
        tally.detail = max(tally.detail * pow(DETAIL_STEP, steps), LEAST_DETAIL);
    }
}
