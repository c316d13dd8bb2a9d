// Squares of samples for a kernel to fill, and where they go.

import package::gpu::place::Place;

struct Lattice {
    // The first sample: in metres on flat land, or from 0 to 2 across a face of the planet's cube.
    corner: Place,
    spacing: f32,
    // A face of the cube, or `FLAT`.
    face: u32,
    first_texel: vec2u,
}

@group(1) @binding(0) var<storage> lattices: array<Lattice>;
@group(1) @binding(1) var heights_out: texture_storage_2d<r32float, write>;
@group(1) @binding(2) var normals_out: texture_storage_2d<rgba16float, write>;

// Threads past the last sample repeat it.
fn sample_of(thread: u32, samples: u32) -> vec2u {
    let index = min(thread, samples * samples - 1u);
    return vec2u(index % samples, index / samples);
}

fn place_of(lattice: Lattice, sample: vec2u) -> Place {
    return Place(lattice.corner.cell, lattice.corner.offset + vec2f(sample) * lattice.spacing);
}

fn store_in_chunk(texel: vec2u, height: f32, normal: vec3f) {
    textureStore(heights_out, texel, vec4f(height));
    textureStore(normals_out, texel, vec4f(normalize(normal), height));
}
