// The code of a kernel graph takes the place of all this when its pipeline is built.

@group(0) @binding(0) var<storage> settings: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<f32>;

@compute @workgroup_size(64)
fn run_graph() {
    results[0] = f32(settings[0]);
}
