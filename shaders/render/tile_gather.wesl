// Lines up the tiles that are left, body by body and nearest first, and writes the calls that will make and draw them.

import package::constants::{MESH_CELLS, TRIM_THREADS};
import package::gpu::scan::{SCAN_THREADS, scanned, share_of};
import package::render::{tile::Tile, tile_tree::{Tally, TreeNode, WANTED, TreeRecord}};

struct IndexedDraw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

struct Calls {
    // Workgroups of kernels that take one for each tile, and a thread for each.
    by_tile: vec4u,
    by_thread: vec4u,
    draws: array<IndexedDraw>,
}

@group(0) @binding(0) var<storage> trees: array<TreeRecord>;
@group(0) @binding(1) var<storage> nodes: array<TreeNode>;
@group(0) @binding(2) var<storage, read_write> tally: Tally;
@group(0) @binding(3) var<storage, read_write> tiles: array<Tile>;
@group(0) @binding(4) var<storage, read_write> calls: Calls;

@compute @workgroup_size(SCAN_THREADS)
fn gather_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let body = group.x;
    let tree = trees[body];
    let share = share_of(thread, tree.room);
    let last = tree.first_node + tree.room - 1u;
    var count = 0u;
    for (var index = share.x; index < share.y; index++) {
        count += u32(nodes[last - index].fate == WANTED);
    }
    let own = scanned(thread, count);
    var first = 0u;
    for (var earlier = 0u; earlier < body; earlier++) {
        first += atomicLoad(&tally.wanted[earlier]);
    }

    var slot = first + own.x;
    for (var index = share.x; index < share.y; index++) {
        let node = nodes[last - index];
        if node.fate == WANTED && slot < tally.capacity {
            let morphs = f32(node.side < tree.side);
            let whole_page = pack4x8unorm(vec4f(0.0, 0.0, 1.0, 1.0));
            tiles[slot] = Tile(node.corner, node.side, body, tally.detail, tree.eye_height, morphs, whole_page, node.edges);
            slot++;
        }
    }

    if thread == 0u {
        let slots = min(vec2u(first, first + own.y), vec2u(tally.capacity));
        let drawn = slots.y - slots.x;
        let stride = 3u * tally.triangle_stride;
        calls.draws[body] = IndexedDraw(drawn * stride, 1u, slots.x * stride, 0u, 0u);
        atomicAdd(&tally.drawn, drawn);
        atomicAdd(&tally.dropped, own.y - drawn);
        atomicAdd(&tally.triangles, drawn * 2u * MESH_CELLS * MESH_CELLS);
        if tree.is_last != 0u {
            calls.by_tile = vec4u(slots.y, 1u, 1u, 0u);
            calls.by_thread = vec4u((slots.y + TRIM_THREADS - 1u) / TRIM_THREADS, 1u, 1u, 0u);
        }
    }
}
