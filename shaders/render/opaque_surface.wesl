// Turns the depth and material targets into the copy that the water reads while it draws into them.

import package::constants::MATERIAL_NONE;
import package::render::targets::{Opaque, distance_at, material_at, packed_opaque};

@group(2) @binding(0) var surface_out: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(8, 8)
fn copy_surface(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(surface_out)) {
        let material = material_at(vec2i(id.xy));
        let distance = select(distance_at(vec2i(id.xy)), 0.0, material == MATERIAL_NONE);
        textureStore(surface_out, id.xy, vec4u(packed_opaque(Opaque(distance, material))));
    }
}
