// The code of a terrain graph takes the place of all this when a pipeline is built.

@group(2) @binding(0) var<storage> settings: array<u32>;
var<private> finest_wavelength: f32;

// The height, and its gradient.
fn terrain_at(position: vec3f) -> vec4f {
    return vec4f(f32(settings[0]));
}
