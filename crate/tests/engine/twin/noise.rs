//! The noises as plain sums over every lattice point in reach, where the shaders take short cuts.

use super::eased;
use glam::{DMat3, DVec3};
use std::collections::HashMap;
use std::f64::consts::PI;

type Inputs<'a> = HashMap<&'a str, Vec<f64>>;

const STRIDES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];

fn random(cell: DVec3, seed: u32, draw: u32) -> DVec3 {
    let parts =
        cell.to_array().into_iter().zip(STRIDES).map(|(part, stride)| (part as i32 as u32).wrapping_mul(stride));
    let key = parts.fold(seed.wrapping_mul(0x9e37_79b9).wrapping_add(draw), u32::wrapping_add);
    let bits = (key ^ 0x5bd1_e995).wrapping_mul(key.wrapping_mul(key) ^ 0x846c_a68b);
    DVec3::from_array([0, 1, 2].map(|steps| 0.5 + turns(bits.wrapping_mul(0x915f_77f5_u32.wrapping_pow(steps)))))
}

/// From -0.5 to 0.5.
fn turns(bits: u32) -> f64 {
    f64::from(bits as i32) / 2f64.powi(32)
}

fn cells_around(point: DVec3, reach: i32) -> impl Iterator<Item = DVec3> {
    let span = move || (-reach..=reach).map(f64::from);
    span().flat_map(move |x| span().flat_map(move |y| span().map(move |z| point.floor() + DVec3::new(x, y, z))))
}

fn lattice(point: DVec3, seed: u32) -> f64 {
    let quintic = |t: f64| 6.0 * t.powi(5) - 15.0 * t.powi(4) + 10.0 * t.powi(3);
    let weight = |cell: DVec3| (point - cell).map(|away| quintic((1.0 - away.abs()).max(0.0))).element_product();
    1.6 * cells_around(point, 1)
        .map(|cell| weight(cell) * (random(cell, seed, 0) * 2.0 - 1.0).dot(point - cell))
        .sum::<f64>()
}

fn simplex(point: DVec3, seed: u32) -> f64 {
    let kernel = |cell: DVec3| {
        let to = point - (cell - cell.element_sum() / 6.0);
        (0.5 - to.length_squared()).max(0.0).powi(4) * (random(cell, seed, 0) * 2.0 - 1.0).dot(to)
    };
    80.0 * cells_around(point + point.element_sum() / 3.0, 1).map(kernel).sum::<f64>()
}

fn craters(point: DVec3, seed: u32) -> f64 {
    let crater = |cell: DVec3| {
        let radius = 0.2 + 0.3 * random(cell, seed, 1).x;
        let s = (point.distance(cell + random(cell, seed, 0)) / radius).min(1.0).powi(2);
        2.0 * radius * (1.0 - s).powi(3) * (12.0 * s * s - 1.0)
    };
    cells_around(point, 1).map(crater).sum()
}

struct Octave {
    point: DVec3,
    seed: u32,
    turn: DMat3,
    gain: f64,
}

fn octaves(position: DVec3, inputs: &Inputs) -> Vec<Octave> {
    let input = |name: &str, default: f64| inputs.get(name).map_or(default, |input| input[0]);
    let scale = inputs.get("scale").map_or(DVec3::ONE, |scale| DVec3::from_slice(scale));
    let tilt = DMat3::from_quat(glam::DQuat::from_rotation_arc(DVec3::Y, DVec3::ONE.normalize()));
    let octave = |index: u32| {
        let seed = (input("seed", 0.0) as i32 as u32).wrapping_mul(32) + index;
        let turn = tilt * DMat3::from_rotation_y(-PI * (3.0 - 5.0_f64.sqrt()) * f64::from(index));
        let shift = DVec3::from_array(STRIDES.map(|stride| turns((seed + 1).wrapping_mul(stride) & 0xff00_0000)));
        let growth = input("lacunarity", 2.0).powi(index as i32);
        let point = turn * (position * input("frequency", 0.01) * growth / scale) + shift;
        Octave { point, seed, turn, gain: input("amplitude", 1.0) * growth.powf(-input("H", 1.0)) }
    };
    (0..input("octaves", 1.0) as u32).map(octave).collect()
}

pub fn field(kind: &str, position: DVec3, inputs: &Inputs) -> f64 {
    let input = |name: &str| inputs[name][0];
    if kind == "islandFalloff" {
        let reach = position.distance(DVec3::from_slice(&inputs["center"]));
        return eased((input("radius") - reach) / (input("radius") * input("softness")));
    }
    let (mut weight, mut slope) = (1.0, DVec3::ZERO);
    let mut term = |&Octave { point, seed, turn, .. }: &Octave| match kind {
        "gradientNoise" | "fbm" => lattice(point, seed),
        "simplexNoise" => simplex(point, seed),
        "craters" => craters(point, seed),
        "billow" => 2.0 * lattice(point, seed).hypot(0.01) - 0.5,
        "ridged" => {
            let ridge = (1.0 - lattice(point, seed).hypot(0.01)).powi(2);
            let before: f64 = weight;
            weight = ridge * (0.75 + 0.25 * before);
            1.5 * before * (ridge - 0.6)
        }
        "erodedFbm" => {
            let term = simplex(point, seed) / (1.0 + input("erosion") * slope.length_squared());
            let rise =
                |axis: DVec3| simplex(point + turn * axis * 1e-4, seed) - simplex(point - turn * axis * 1e-4, seed);
            slope += DVec3::from_array(DVec3::AXES.map(rise)) / 2e-4;
            term
        }
        "cellularNoise" => {
            let distance = |cell: DVec3| point.distance(cell + random(cell, seed, 0)).min(1.0);
            let mut distances: Vec<f64> = cells_around(point, 2).map(distance).collect();
            distances.sort_by(f64::total_cmp);
            distances[0] * (1.0 - input("edges")) + (distances[1] - distances[0]) * input("edges")
        }
        "dunes" => {
            let downwind = position.z * input("direction").cos() - position.x * input("direction").sin();
            let phase = (downwind * input("frequency") + input("wander") * lattice(point * 0.4, seed)).rem_euclid(1.0);
            let up = (phase / 0.75).min((1.0 - phase) / 0.25);
            (1.0 + 0.6 * lattice(point * 0.7, seed + 1)) * (2.0 * up.powi(2) - up.powi(3) - 5.0 / 12.0)
        }
        _ => panic!("the twin has no {kind}"),
    };
    octaves(position, inputs).iter().map(|octave| octave.gain * term(octave)).sum()
}

pub fn warped(position: DVec3, inputs: &Inputs) -> DVec3 {
    let push = |shift: f64| {
        let mut reseeded = inputs.clone();
        reseeded.insert("seed", vec![inputs["seed"][0] + shift]);
        field("fbm", position, &reseeded)
    };
    position + DVec3::from_array([1000.0, 2000.0, 3000.0].map(push))
}
