// Fills chunks from a grid of heights.

import package::constants::CHUNK_SAMPLES;
import package::terrain::{channels::carved, heights::{ground_at, on_terrain, terrain}};
import package::terrain::lattice::{lattices, place_of, sample_of, store_in_chunk};

@compute @workgroup_size(64)
fn fill_chunk(@builtin(global_invocation_id) id: vec3u) {
    let chunk = lattices[id.y];
    let sample = sample_of(id.x, CHUNK_SAMPLES);
    let point = on_terrain(place_of(chunk, sample));
    // Differences over a whole cell or more, since the grid's own gradient jumps from cell to cell.
    let step = vec2f(max(chunk.spacing, 0.6 * terrain.cell), 0.0);
    let fall = vec2f(ground_at(point - step).x - ground_at(point + step).x, ground_at(point - step.yx).x - ground_at(point + step.yx).x);
    let ground = carved(place_of(chunk, sample), vec3f(ground_at(point).x, -fall / (2.0 * step.x)));
    store_in_chunk(chunk.first_texel + sample, ground.x, vec3f(-ground.y, 1.0, -ground.z));
}
