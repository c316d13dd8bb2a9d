//! Scenes, graphs and files of any size.

use serde_json::{Value, json};
use std::f64::consts::TAU;

/// `count` nodes in all, each adding 1 to π. With `octaves`, each is fBm instead, as high as the one before.
pub fn chain(count: usize, octaves: Option<u32>) -> Value {
    let link = |index: usize| {
        let before = json!({ "from": (index - 1).to_string() });
        let (kind, inputs) = match octaves {
            Some(octaves) => ("fbm", json!({ "position": [1, 2, 3], "amplitude": before, "octaves": octaves })),
            None => ("add", json!({ "a": before, "b": 1 })),
        };
        json!({ "id": index.to_string(), "type": kind, "inputs": inputs })
    };
    let output = json!({ "id": "out", "type": "output", "inputs": { "height": { "from": (count - 2).to_string() } } });
    json!({ "nodes": (1..count - 1).map(link).chain([json!({ "id": "0", "type": "pi" }), output]).collect::<Value>() })
}

/// Boxes of 1 m, 3 m apart in rows of 256.
pub fn crates(count: usize) -> Value {
    let object = |index: usize| json!({ "position": [index % 256 * 3, 0, index / 256 * 3], "density": 512.5 });
    json!({ "water": [{ "waves": { "system": "none" } }], "objects": (0..count).map(object).collect::<Value>() })
}

/// A ring 3 m across with a tube 1 m thick, as `2 * around * 100` triangles.
pub fn ring(around: usize) -> Vec<[[f32; 3]; 3]> {
    let point = |i: usize, j: usize| {
        let (u, v) = (TAU * (i % around) as f64 / around as f64, TAU * (j % 100) as f64 / 100.0);
        [(1.0 + 0.5 * v.cos()) * u.cos(), 0.5 * v.sin(), (1.0 + 0.5 * v.cos()) * u.sin()].map(|part| part as f32)
    };
    let quad = |(i, j)| {
        [[point(i, j), point(i, j + 1), point(i + 1, j)], [point(i + 1, j), point(i, j + 1), point(i + 1, j + 1)]]
    };
    (0..100 * around).map(|index| (index / 100, index % 100)).flat_map(quad).collect()
}

pub fn binary_stl(triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = [&[0; 80][..], &(triangles.len() as u32).to_le_bytes()].concat();
    for corners in triangles {
        bytes.extend_from_slice(&[&[0; 12], bytemuck::bytes_of(corners), &[0; 2]].concat());
    }
    bytes
}

/// Signed 16-bit heights that rise by a metre from column to column.
pub fn raw_heights(side: usize) -> Vec<u8> {
    (0..side as i16).flat_map(i16::to_be_bytes).collect::<Vec<_>>().repeat(side)
}

/// A Radiance panorama of one grey, with its rows run-length coded.
pub fn panorama(width: usize) -> Vec<u8> {
    let runs = |value: u8| (0..width).step_by(127).flat_map(move |at| [128 + (width - at).min(127) as u8, value]);
    let row: Vec<u8> =
        [2, 2, (width >> 8) as u8, width as u8].into_iter().chain([128; 4].into_iter().flat_map(runs)).collect();
    [format!("#?RADIANCE\n\n-Y {} +X {width}\n", width / 2).into_bytes(), row.repeat(width / 2)].concat()
}

/// Soundings strewn over a plane that deepens to the east, 25 m² apiece.
pub fn soundings(count: usize) -> Vec<u8> {
    let line = |index: usize| {
        let [x, y] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
            .map(|stride: f64| (stride * index as f64).fract() * 5.0 * (count as f64).sqrt());
        format!("{x:.1} {y:.1} {:.1}\n", -2.0 - 0.01 * x)
    };
    (0..count).map(line).collect::<String>().into()
}
