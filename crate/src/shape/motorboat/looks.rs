//! The boat as it is drawn: hull, decks and fittings.

use super::lines::*;
use crate::shape::Sketch;
use crate::shape::paints::*;
use glam::{FloatExt, Quat, Vec3};
use spindrift_model::{Model, Vertex};
use std::f32::consts::{FRAC_PI_2, TAU};

pub const PROPELLER: Vec3 = Vec3::new(0.0, -0.1, 3.2);

/// On each side: a seat with its base and back, half the stern bench, and a cleat.
const PAIRED: [Pad; 6] = [
    (GELCOAT, [0.44, 0.42, 0.42], [0.2, 0.14, 0.2], 0.25, 0.0),
    (VINYL, [0.44, 0.6, 0.4], [0.27, 0.07, 0.27], 0.4, 0.0),
    (VINYL, [0.44, 0.87, 0.69], [0.26, 0.27, 0.06], 0.45, 0.22),
    (VINYL, [0.405, 0.57, 1.95], [0.41, 0.08, 0.27], 0.3, 0.0),
    (VINYL, [0.41, 0.82, 2.24], [0.415, 0.21, 0.07], 0.3, 0.2),
    (CHROME, [0.84, 0.935, 2.52], [0.018, 0.016, 0.1], 0.7, 0.0),
];

/// The bench's base, the dashboard, the bow cleat, and the outboard from the top down.
const SINGLE: [Pad; 11] = [
    (GELCOAT, [0.0, 0.39, 2.03], [0.8, 0.13, 0.3], 0.12, 0.0),
    (MAHOGANY, [0.0, 0.93, -0.7], [0.82, 0.13, 0.1], 0.25, -0.3),
    (CHROME, [0.0, 1.19, -2.42], [0.018, 0.018, 0.11], 0.7, 0.0),
    (BLACK, [0.0, 1.1, 3.03], [0.18, 0.21, 0.3], 0.45, 0.12),
    (GELCOAT, [0.0, 1.1, 3.03], [0.184, 0.035, 0.305], 0.42, 0.12),
    (BLACK, [0.0, 0.88, 3.01], [0.15, 0.12, 0.24], 0.6, 0.0),
    (BLACK, [0.0, 0.72, 2.81], [0.14, 0.17, 0.1], 0.3, 0.0),
    (BLACK, [0.0, 0.42, 3.02], [0.06, 0.55, 0.13], 0.5, 0.0),
    (BLACK, [0.0, 0.08, 3.1], [0.12, 0.012, 0.24], 0.6, 0.0),
    (BLACK, [0.0, -0.1, 3.03], [0.055, 0.055, 0.24], 0.9, 0.0),
    (BLACK, [0.0, -0.2, 3.06], [0.012, 0.13, 0.09], 0.8, -0.4),
];

pub fn drawn() -> Model {
    let mut sketch = Sketch::default();
    hull(&mut sketch);
    decks(&mut sketch);
    windscreen(&mut sketch);
    pads(&mut sketch, &PAIRED);
    sketch.mirror();
    pads(&mut sketch, &SINGLE);
    wheel_and_propeller(&mut sketch);
    sketch.model.vertices.iter_mut().for_each(shade_cockpit);
    sketch.model
}

/// Less of the sky reaches the bottom of the cockpit.
fn shade_cockpit(vertex: &mut Vertex) {
    let [x, y, z] = vertex.position;
    let along = 0.5 - z / LENGTH;
    let is_inside =
        (COCKPIT[0] - 0.01..COCKPIT[1] + 0.01).contains(&along) && x.abs() < sheer(along).x * (COAMING + 0.01);
    if is_inside && vertex.texture == PLAIN && y >= SOLE {
        vertex.color = (Vec3::from(vertex.color) * (0.45 + y - SOLE).min(1.0)).into();
    }
}

/// Crowds the stations toward the stem, where the lines curve most.
fn station(u: f32) -> f32 {
    u * (1.8 - 0.8 * u)
}

fn hull(sketch: &mut Sketch) {
    let inboard = |point: Vec3, share: f32| point.with_x(point.x * share);
    sketch.paint = ANTIFOULING;
    sketch.sheet([28, 1], &|u, v| keel(station(u)).lerp(chine(station(u)), v));
    sketch.sheet([1, 1], &|u, v| inboard(keel(0.0).lerp(chine(0.0), v), u));
    sketch.paint = TOPSIDES;
    sketch.sheet([28, 8], &|u, v| topside(station(u), v));
    sketch.sheet([1, 8], &|u, v| inboard(topside(0.0, v), u));
    sketch.paint = GELCOAT;
    sketch.sheet([6, 1], &|u, v| deck(0.0, u).with_y(sheer(0.0).y.lerp(deck(0.0, u).y, v)));
    sketch.paint = BLACK;
    sketch.pipe(0.026, 28, &|u| sheer(station(u)) - 0.015 * Vec3::Y);
}

fn decks(sketch: &mut Sketch) {
    let [aft, fore] = COCKPIT;
    let beside = |u: f32| aft.lerp(fore, u);
    sketch.paint = GELCOAT;
    sketch.sheet([28, 2], &|u, v| deck(station(u), COAMING.lerp(1.0, v)));
    sketch.sheet([10, 1], &|u, v| deck(beside(u), COAMING).lerp(sole_edge(beside(u)), v));
    for end in COCKPIT {
        let sole = sole_edge(end);
        sketch.sheet([6, 1], &|u, v| deck(end, u * COAMING).lerp(sole.with_x(sole.x * u), v));
    }
    sketch.paint = MAHOGANY;
    sketch.sheet([14, 6], &|u, v| deck(fore.lerp(1.0, station(u)), v * COAMING));
    sketch.sheet([1, 6], &|u, v| deck(aft * u, v * COAMING));
    sketch.pipe(0.028, 10, &|u| deck(beside(u), COAMING));
    sketch.paint = VINYL;
    sketch.pipe(0.05, 10, &|u| deck(beside(u), COAMING).lerp(sole_edge(beside(u)), 0.16));
    sketch.paint = TEAK;
    sketch.sheet([10, 1], &|u, v| sole_edge(beside(u)) * Vec3::new(v, 1.0, 1.0));
}

/// It wraps from the foredeck round to the side decks, raked aft and falling away at its ends.
fn windscreen(sketch: &mut Sketch) {
    let glass = |u: f32, up: f32| {
        let (sin, cos) = (FRAC_PI_2 * u).sin_cos();
        let foot = deck(0.71 - 0.22 * (1.0 - cos).powf(1.7), 0.88 * sin);
        foot + Vec3::new(-0.1 * sin, 0.36, 0.3 * cos) * up * (1.0 - 0.9 * u.powi(8))
    };
    sketch.paint = GLASS;
    sketch.sheet([1, 16], &|up, u| glass(u, up));
    sketch.paint = CHROME;
    for up in [0.0, 1.0] {
        sketch.pipe(0.015, 16, &|u| glass(u, up));
    }
    for post in [0.0, 0.58] {
        sketch.pipe(0.012, 1, &|up| glass(post, up));
    }
}

fn wheel_and_propeller(sketch: &mut Sketch) {
    let spoke = |turns: f32| Quat::from_rotation_z(TAU * turns) * Vec3::NEG_Y;
    let on_wheel = |offset: Vec3| Vec3::new(0.44, 0.96, -0.42) + Quat::from_rotation_x(-0.45) * offset;
    sketch.paint = BLACK;
    sketch.pipe(0.018, 18, &|u| on_wheel(0.17 * spoke(u)));
    sketch.paint = CHROME;
    for third in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        sketch.pipe(0.012, 2, &|u| on_wheel(0.17 * u * spoke(third) - 0.2 * (1.0 - u).powi(2) * Vec3::Z));
        sketch.sheet([4, 2], &|u, v| {
            let chord = (v - 0.5) * (1.1 - u * u).sqrt();
            PROPELLER + 0.15 * u * spoke(third + 0.22 * chord) + 0.1 * chord * Vec3::Z
        });
    }
}
