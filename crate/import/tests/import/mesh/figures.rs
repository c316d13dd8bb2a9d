//! Shapes whose measures are known, and files that hold them.

use std::f64::consts::TAU;

use glam::DVec3;

use super::Triangles;

/// Two triangles a face, in the order -x, +x, -y, +y, -z, +z.
pub fn cuboid(least: impl Into<DVec3>, greatest: impl Into<DVec3>) -> Triangles {
    let ends = [least.into(), greatest.into()];
    let corner = |bits: usize| DVec3::from([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

pub fn flipped(triangles: &[[DVec3; 3]]) -> Triangles {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

/// What an outline of (radius, height) sweeps about the y axis. Running anticlockwise, it faces outward.
pub fn turned(outline: &[(f64, f64)], steps: usize) -> Triangles {
    let at = |(radius, height): (f64, f64), step: usize| {
        let (sin, cos) = (TAU * (step % steps) as f64 / steps as f64).sin_cos();
        DVec3::new(radius * cos, height, -radius * sin)
    };
    let band = |pair: &[(f64, f64)], step: usize| {
        let [a, b, c, d] = [at(pair[0], step), at(pair[0], step + 1), at(pair[1], step + 1), at(pair[1], step)];
        [[a, b, c], [a, c, d]]
    };
    outline.windows(2).flat_map(|pair| (0..steps).flat_map(move |step| band(pair, step))).collect()
}

/// Part of a circle about (`middle`, 0), between angles given in turns.
pub fn arc(middle: f64, radius: f64, [from, to]: [f64; 2], steps: usize) -> Vec<(f64, f64)> {
    let exact = |value: f64| (value * 1e9).round() / 1e9;
    let point = |step: usize| (TAU * (from + (to - from) * step as f64 / steps as f64)).sin_cos();
    (0..=steps).map(point).map(|(sin, cos)| (exact(middle + radius * cos), exact(radius * sin))).collect()
}

pub fn binary_stl(header: &str, triangles: &[[DVec3; 3]]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for corners in triangles {
        bytes.extend([0; 12]);
        bytes.extend_from_slice(bytemuck::cast_slice(&corners.map(|corner| corner.as_vec3().to_array())));
        bytes.extend([0; 2]);
    }
    bytes
}

pub fn text_stl(triangles: &[[DVec3; 3]]) -> String {
    let vertex = |DVec3 { x, y, z }: DVec3| format!("      vertex {x:.4e} {y:.4e} {z:.4e}\n");
    let facet = |corners: &[DVec3; 3]| {
        format!("  facet normal 0 0 0\n    outer loop\n{}    endloop\n  endfacet\n", corners.map(vertex).concat())
    };
    format!("solid vertex test\n{}endsolid vertex test\n", triangles.iter().map(facet).collect::<String>())
}

pub fn obj(triangles: &[[DVec3; 3]]) -> String {
    let vertex = |DVec3 { x, y, z }: DVec3| format!("v {x} {y} {z}\n");
    triangles.iter().map(|corners| corners.map(vertex).concat() + "f -3 -2 -1\n").collect()
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const CLEAR_BLUE: [u8; 4] = [0, 0, 255, 0];

/// One texel wide: `RED` above `CLEAR_BLUE`.
pub fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 2);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[RED, CLEAR_BLUE].concat()).unwrap();
    bytes
}

/// One block of grey 128 + 64: a quantum of 64 times a mean term of 8, over 8.
pub fn jpeg() -> Vec<u8> {
    let segment = |marker: u8, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    // A Huffman table whose only code, 0, stands for this symbol.
    let table = |class: u8, symbol: u8| segment(0xc4, &[&[class, 1][..], &[0; 15], &[symbol]].concat());
    let frame = segment(0xc0, &[8, 0, 8, 0, 8, 1, 1, 0x11, 0]);
    let scan = [segment(0xda, &[1, 1, 0, 0, 63, 0]), vec![0b0100_0011, 0xff, 0xd9]].concat();
    [vec![0xff, 0xd8], segment(0xdb, &[&[0][..], &[64; 64]].concat()), frame, table(0, 4), table(0x10, 0), scan]
        .concat()
}
