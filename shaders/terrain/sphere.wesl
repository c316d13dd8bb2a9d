// How the flat world and the faces of a cube lie on a planet. `terrain/planet.rs` has the twins.

// Both of a face's axes run the positive way, so that two faces morph the vertices of their shared edge alike.
fn cube_direction(face: u32, point: vec2f) -> vec3f {
    let cube = select(vec3f(1.0, point.yx - 1.0), vec3f(-1.0, point - 1.0), face > 2u);
    return normalize(select(select(cube, cube.zxy, face % 3u == 1u), cube.yzx, face % 3u == 2u));
}

// A direction from the planet's centre, in the axes that the flat world has where `up` is up.
fn levelled(direction: vec3f, up: vec3f) -> vec3f {
    let halfway = up + vec3f(0.0, 1.0, 0.0);
    let turned = direction - halfway * (2.0 * dot(halfway, direction) / max(dot(halfway, halfway), 1e-12));
    return vec3f(turned.x, -turned.y, turned.z);
}
