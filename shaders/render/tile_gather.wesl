// Lines up the tiles that are left, body by body and nearest first, and writes the calls that will make and draw them.

import package::constants::{MESH_CELLS, TRIM_THREADS};
import package::render::{tile::Tile, tile_tree::{Square, Tally, TreeNode, TreeRecord, node_bit}};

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
@group(0) @binding(5) var<storage> squares: array<Square>;
@group(0) @binding(6) var<storage> wanted_nodes: array<u32>;

// A thread for each node. The nodes are in the order that is wanted, so a tile's place is the count of those before it.
@compute @workgroup_size(64)
fn gather_tiles(@builtin(global_invocation_id) id: vec3u) {
    if id.x < tally.bodies {
        write_calls(id.x);
    }
    if id.x >= tally.nodes || (wanted_nodes[id.x / 32u] & node_bit(id.x)) == 0u {
        return;
    }
    var slot = countOneBits(wanted_nodes[id.x / 32u] & (node_bit(id.x) - 1u));
    for (var word = 0u; word < id.x / 32u; word++) {
        slot += countOneBits(wanted_nodes[word]);
    }
    if slot < tally.capacity {
        let square = squares[id.x];
        let tree = trees[square.body];
        let morphs = f32(square.side < tree.side);
        let whole_page = pack4x8unorm(vec4f(0.0, 0.0, 1.0, 1.0));
        tiles[slot] = Tile(square.corner, square.side, square.body, tally.detail, tree.eye_height, morphs, whole_page, nodes[id.x].edges);
    }
}

fn write_calls(body: u32) {
    var first = 0u;
    for (var earlier = 0u; earlier < body; earlier++) {
        first += atomicLoad(&tally.wanted[earlier]);
    }
    let wanted = atomicLoad(&tally.wanted[body]);
    let slots = min(vec2u(first, first + wanted), vec2u(tally.capacity));
    let drawn = slots.y - slots.x;
    let stride = 3u * tally.triangle_stride;
    calls.draws[body] = IndexedDraw(drawn * stride, 1u, slots.x * stride, 0u, 0u);
    atomicAdd(&tally.drawn, drawn);
    atomicAdd(&tally.dropped, wanted - drawn);
    atomicAdd(&tally.triangles, drawn * 2u * MESH_CELLS * MESH_CELLS);
    if body + 1u == tally.bodies {
        calls.by_tile = vec4u(slots.y, 1u, 1u, 0u);
        calls.by_thread = vec4u((slots.y + TRIM_THREADS - 1u) / TRIM_THREADS, 1u, 1u, 0u);
    }
}
