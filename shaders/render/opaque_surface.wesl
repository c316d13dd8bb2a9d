// Turns the depth and material targets into the copy that the water reads while it draws into them.

import package::constants::MATERIAL_NONE;
import package::render::targets::{distance_at, material_at};

@group(2) @binding(0) var surface_out: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(8, 8)
fn copy_surface(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(surface_out)) {
        let material = material_at(vec2i(id.xy));
        textureStore(surface_out, id.xy, vec4f(select(distance_at(vec2i(id.xy)), 0.0, material == MATERIAL_NONE), f32(material), 0.0, 0.0));
    }
}
