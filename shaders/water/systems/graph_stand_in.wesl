// The code of the scene's wave graphs takes the place of this when a pipeline is built.

// The displacement, and its derivatives by x, time and z.
fn graph_waves(graph: u32, first_setting: u32, position: vec3f, time: f32, shortest: f32) -> mat4x3f {
    return mat4x3f();
}
