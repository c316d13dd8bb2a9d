// What the passes that draw a planet know. Positions are from its centre, along its axes, in its radii.

struct Globe {
    to_eye_axes: mat4x4f,
    // Where the frame before showed a point that is given from the eye, in radii.
    previous_projection: mat4x4f,
    eye: vec3f,
    // In metres.
    radius: f32,
    // The eye as far as detail is concerned.
    detail_eye: vec3f,
    // How much of the picture is the globe's, and not the flat world's.
    share: f32,
    // Toward the sun, and its irradiance above the air.
    sun: vec3f,
    sunlight: f32,
    attenuation: vec3f,
    sea_level: f32,
    deep_reflectance: vec3f,
    slope_variance: f32,
    // The eye's ground point in the flat world.
    flat_eye: vec2f,
    // The ocean's index among the water bodies.
    sea: u32,
}

@group(2) @binding(4) var<storage> globe: Globe;
