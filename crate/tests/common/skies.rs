//! Panoramas in Radiance's format.

use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

/// A compass bearing and an elevation, in degrees.
pub fn toward(bearing: f32, elevation: f32) -> Vec3 {
    let ((east, north), (up, level)) = (bearing.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    vec3(level * east, up, -level * north)
}

/// From the zenith down, with north in the middle.
pub fn rows(width: usize, radiance: impl Fn(Vec3) -> Vec3) -> Vec<Vec<[u8; 4]>> {
    let texel = |x: usize, y: usize| {
        let [across, down] = [x, 2 * y].map(|at| at as f32 / width as f32);
        let half = PI / width as f32;
        let color =
            radiance(toward((TAU * across + half - PI).to_degrees(), (PI / 2.0 - PI * down - half).to_degrees()));
        let exponent = color.max_element().log2().floor() + 1.0;
        (color * (8.0 - exponent).exp2()).extend(exponent + 128.0).to_array().map(|part| part as u8)
    };
    (0..width / 2).map(|y| (0..width).map(|x| texel(x, y)).collect()).collect()
}

/// With no run-length coding.
pub fn hdr(width: usize, radiance: impl Fn(Vec3) -> Vec3) -> Vec<u8> {
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {width}\n", width / 2);
    [header.as_bytes(), rows(width, radiance).concat().as_flattened()].concat()
}
