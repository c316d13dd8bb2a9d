// What the generated code needs besides its nodes. A derivative has one gradient for each component of its value.

fn node_scale2(d: mat2x3f, by: vec2f) -> mat2x3f {
    return mat2x3f(d[0] * by.x, d[1] * by.y);
}

fn node_scale3(d: mat3x3f, by: vec3f) -> mat3x3f {
    return mat3x3f(d[0] * by.x, d[1] * by.y, d[2] * by.z);
}

fn node_scale4(d: mat4x3f, by: vec4f) -> mat4x3f {
    return mat4x3f(d[0] * by.x, d[1] * by.y, d[2] * by.z, d[3] * by.w);
}

fn node_spread2(d: vec3f, by: vec2f) -> mat2x3f {
    return mat2x3f(d * by.x, d * by.y);
}

fn node_spread3(d: vec3f, by: vec3f) -> mat3x3f {
    return mat3x3f(d * by.x, d * by.y, d * by.z);
}

fn node_spread4(d: vec3f, by: vec4f) -> mat4x3f {
    return mat4x3f(d * by.x, d * by.y, d * by.z, d * by.w);
}

fn node_select1(no: vec3f, yes: vec3f, holds: bool) -> vec3f {
    return select(no, yes, holds);
}

fn node_select2(no: mat2x3f, yes: mat2x3f, holds: bool) -> mat2x3f {
    if holds { return yes; }
    return no;
}

fn node_select3(no: mat3x3f, yes: mat3x3f, holds: bool) -> mat3x3f {
    if holds { return yes; }
    return no;
}

fn node_select4(no: mat4x3f, yes: mat4x3f, holds: bool) -> mat4x3f {
    if holds { return yes; }
    return no;
}

// The gradients of cross(a, b) by a.
fn node_skew(b: vec3f) -> mat3x3f {
    return mat3x3f(0.0, b.z, -b.y, -b.z, 0.0, b.x, b.y, -b.x, 0.0);
}

// A step for a central difference, which f32 can still tell from the position.
fn node_nudge(position: vec3f) -> f32 {
    return max(0.02, 1e-5 * length(position));
}

// Zero for NaN and infinity. It tests the bits, as a compiler may assume that floats are finite.
fn node_finite(value: vec4f) -> vec4f {
    let bits = bitcast<vec4u>(value);
    return bitcast<vec4f>(select(bits, vec4u(0u), (bits & vec4u(0x7f800000u)) == vec4u(0x7f800000u)));
}

fn node_displacement(value: vec3f, d: mat3x3f) -> mat4x3f {
    let along = transpose(d);
    return mat4x3f(value, along[0], along[1], along[2]);
}

fn node_height(value: f32, d: vec3f) -> mat4x3f {
    return node_displacement(vec3f(0.0, value, 0.0), mat3x3f(vec3f(), d, vec3f()));
}

fn node_number(at: u32) -> f32 {
    return settings.numbers[at];
}

// An array is the place of its first number, and its length in items.
fn node_item(span: vec2u, index: i32, width: u32) -> vec4f {
    var item = vec4f();
    for (var at = 0u; at < width && span.y > 0u; at++) {
        item[at] = node_number(span.x + min(u32(max(index, 0)), span.y - 1u) * width + at);
    }
    return item;
}

fn node_assign1(span: vec2u, index: i32, value: f32) {
    if u32(index) < span.y {
        results[span.x + u32(index)] = value;
    }
}

fn node_assign2(span: vec2u, index: i32, value: vec2f) {
    for (var at = 0u; at < 2u && u32(index) < span.y; at++) {
        results[span.x + 2u * u32(index) + at] = value[at];
    }
}

fn node_assign3(span: vec2u, index: i32, value: vec3f) {
    for (var at = 0u; at < 3u && u32(index) < span.y; at++) {
        results[span.x + 3u * u32(index) + at] = value[at];
    }
}

fn node_assign4(span: vec2u, index: i32, value: vec4f) {
    for (var at = 0u; at < 4u && u32(index) < span.y; at++) {
        results[span.x + 4u * u32(index) + at] = value[at];
    }
}

// A node's value, its gradient by position, and its derivative by each other input that it has.
struct NodeField {
    value: f32, gradient: vec3f,
    by_frequency: f32, by_scale: vec3f, by_amplitude: f32, by_lacunarity: f32, by_H: f32, by_erosion: f32,
    by_edges: f32, by_direction: f32, by_wander: f32, by_center: vec3f, by_radius: f32, by_softness: f32,
    by_value: f32, by_step: f32, by_flatness: f32,
}
