// Finds the water's surface at the eye, for the pixels that see neither side of it.

import package::constants::NO_BODY;
import package::gpu::place::Place;
import package::render::camera::camera;
import package::render::holds::hold_about;
import package::water::{motion::normal_of, records::records, stream::stream_at, surface::surface_above};

// A point p from the eye is dot(xyz, p) - w above the water.
@group(2) @binding(0) var<storage, read_write> lens_out: vec4f;

@compute @workgroup_size(1)
fn find_waterline() {
    let middle = camera.forward * camera.near;
    let place = Place(camera.cell, camera.eye.xz + middle.xz);
    let body = stream_at(NO_BODY, place).owner;
    lens_out = vec4f(0.0, 1.0, 0.0, -1e6);
    if body != NO_BODY && hold_about(vec3f(0.0), 0.0) < 0 {
        let motion = surface_above(body, place, 0.1, 12u, 1e-4);
        let normal = normal_of(motion);
        let point = vec3f(middle.x, records.bodies[body].level - camera.eye.y, middle.z) + motion.displacement;
        lens_out = vec4f(normal, dot(normal, point));
    }
}
