// One view of the frame: the picture's, the mirror's, a shadow map's or a pick's. Positions are relative to the eye.

struct CameraRecord {
    view_projection: mat4x4f,
    // Where the frame before showed a point.
    previous_projection: mat4x4f,
    // From the middle of the picture to its right and top edges, at distance 1.
    right: vec3f,
    // Radians across one pixel, or across the finest detail that several frames together show.
    pixel_angle: f32,
    up: vec3f,
    // Half the planet's curvature.
    bend: f32,
    forward: vec3f,
    near: f32,
    // x and z from the corner of `cell`.
    eye: vec3f,
    // In a pick, tells this drawable's things from those of the others.
    pick_tag: f32,
    cell: vec2i,
    viewport: vec2f,
    // Pixels by which this frame is moved right and down.
    jitter: vec2f,
    // From 0 to 1 over the frames that are joined.
    turn: f32,
    // For the mip levels of that finest detail.
    detail_bias: f32,
    // In the view from the eye's mirror image, the real eye's height over the mirror. Otherwise 0.
    mirror_height: f32,
}

@group(1) @binding(0) var<uniform> camera: CameraRecord;

// The simulated world is flat; the planet's curve only lowers what is drawn.
fn curve_drop(position: vec3f) -> f32 {
    return dot(position.xz, position.xz) * camera.bend;
}

fn curved(position: vec3f) -> vec4f {
    return vec4f(position.x, position.y - curve_drop(position), position.z, 1.0);
}

fn projected(position: vec3f) -> vec4f {
    return camera.view_projection * curved(position);
}

fn uv_of(clip: vec4f) -> vec2f {
    return vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-4) + 0.5;
}

fn screen_uv(position: vec3f) -> vec2f {
    return uv_of(projected(position));
}

// Not normalised: it reaches 1 m along the view's axis.
fn ray_through(pixel: vec2f) -> vec3f {
    let ndc = (pixel - camera.jitter) / camera.viewport * 2.0 - 1.0;
    return camera.forward + ndc.x * camera.right - ndc.y * camera.up;
}

fn nearest_pixel(pixel: vec2f) -> vec2i {
    return vec2i(clamp(pixel, vec2f(0.0), camera.viewport - 1.0));
}

fn inside_picture(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), vec2i(camera.viewport) - 1);
}

// Corner `index` of a triangle that covers the screen, at infinite depth.
fn screen_corner(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// Of a triangle about the unit circle.
fn card_corner(corner: u32) -> vec2f {
    return array(vec2f(-1.732, -1.0), vec2f(1.732, -1.0), vec2f(0.0, 2.0))[corner];
}

// Interleaved gradient noise (Jimenez 2014).
fn pixel_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// The same, but different in each of the frames that are joined, so that it averages out.
fn sample_noise(pixel: vec2f) -> f32 {
    return fract(pixel_noise(pixel) + camera.turn);
}
