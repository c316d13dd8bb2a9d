// What the kernels of the surf's currents share.

import package::water::shore_flow::record::FlowGrid;

struct CurrentJob {
    grid: FlowGrid,
    // Which of the body's trains drive the water, and each one's share of the height.
    trains: vec2u,
    shares: vec2f,
    body: u32,
    level: f32,
    gravity: f32,
    height: f32,
}

// In wave heights: the sea takes up the currents' water between these depths, and they end at the last.
const OPEN_DEPTHS = vec3f(3.0, 6.0, 8.0);

@group(1) @binding(0) var<uniform> job: CurrentJob;
// The waves' push on the column of water over its density, the mean speed of their orbits at the bed, and the viscosity.
@group(1) @binding(1) var forces: texture_2d<f32>;
@group(1) @binding(2) var forces_out: texture_storage_2d<rgba32float, write>;
// The velocities through a cell's sides toward +x and +z, its rise, and its still depth: 0 if it is left out.
@group(1) @binding(3) var state: texture_2d<f32>;
@group(1) @binding(4) var state_out: texture_storage_2d<rgba32float, write>;
// Sums of the velocity and the rise, and the number of their terms.
@group(1) @binding(5) var<storage, read_write> sums: array<vec4f>;
// Their means: on a grid half as fine, and on this one.
@group(1) @binding(6) var coarser: texture_2d<f32>;
@group(1) @binding(7) var means_out: texture_storage_2d<rgba16float, write>;
