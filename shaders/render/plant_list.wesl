// Finds the thing that a vertex of a list's draw belongs to.

import package::render::planting_record::{LIST_STRIDE, Plant, planting};

@group(2) @binding(5) var<storage> plants: array<Plant>;

struct Listed {
    plant: Plant,
    triangle: u32,
    // Its number of triangles, or 0 for one that its list had no room for.
    triangles: u32,
    corner: u32,
}

fn listed(vertex: u32) -> Listed {
    let list = planting.lists[vertex / LIST_STRIDE];
    let triangle = vertex % LIST_STRIDE / 3u;
    let slot = triangle / list.triangles;
    return Listed(plants[list.first + min(slot, list.capacity - 1u)], triangle % list.triangles, select(0u, list.triangles, slot < list.capacity), vertex % LIST_STRIDE % 3u);
}
