import package::gpu::place::Place;
import package::water::obstacles::blocked_at;

@group(1) @binding(0) var<storage, read_write> blocked_out: vec4f;

@compute @workgroup_size(1)
fn probe_obstacles() {
    blocked_out = blocked_at(Place(), vec2f(1.0), vec4f(0.0));
}
