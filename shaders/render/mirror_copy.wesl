// Keeps what the mirror's view has drawn: its colour, and its level distance from the eye, which is 0 for the sky.

import package::constants::MATERIAL_NONE;
import package::render::camera::{camera, ray_through};
import package::render::targets::{MIRROR_LAYER, color_target, depth_target, material_at};

@group(2) @binding(0) var mirror_out: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn copy_mirror(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(mirror_out)) {
        // The depth is a ratio of two linear functions of the distance along the ray.
        let ray = ray_through(vec2f(id.xy) + 0.5);
        let start = camera.view_projection * vec4f(0.0, -2.0 * camera.mirror_height, 0.0, 1.0);
        let along = start.z / max(textureLoad(depth_target, id.xy, 0) - (camera.view_projection * vec4f(ray, 0.0)).z, 1e-7);
        let seen = vec4f(textureLoad(color_target, id.xy, 0).rgb, clamp(along * length(ray.xz), 1e-3, 6e4));
        textureStore(mirror_out, id.xy, MIRROR_LAYER, select(seen, vec4f(0.0), material_at(vec2i(id.xy)) == MATERIAL_NONE));
    }
}
