//! The sloop as it is drawn, without its sails.

use super::lines::*;
use crate::shape::Sketch;
use crate::shape::paints::*;
use glam::{FloatExt, Vec3};
use spindrift_model::Model;

/// The share of the way round the bilge at which the topsides start.
const BOOT_TOP: f32 = 0.55;
const SPREADER: Vec3 = Vec3::new(0.85, 6.0, MAST + 0.1);

/// On each side: the cockpit's coaming, a winch and a window.
const PAIRED: [Pad; 3] = [
    (GELCOAT, [0.78, 0.87, 2.35], [0.09, 0.13, 1.15], 0.35, 0.0),
    (CHROME, [0.8, 1.04, 1.8], [0.06, 0.07, 0.06], 0.7, 0.0),
    (BLACK, [0.7, 1.09, 0.1], [0.075, 0.06, 0.7], 0.4, 0.0),
];

/// The coachroof, its hatch and its door, and the forehatch.
const SINGLE: [Pad; 4] = [
    (GELCOAT, [0.0, 0.93, -0.15], [0.8, 0.38, 1.45], 0.42, 0.0),
    (TEAK, [0.0, 1.31, 0.75], [0.3, 0.03, 0.4], 0.2, 0.0),
    (MAHOGANY, [0.0, 1.05, 1.27], [0.27, 0.22, 0.03], 0.15, -0.15),
    (BLACK, [0.0, 1.01, -2.2], [0.24, 0.03, 0.24], 0.25, 0.04),
];

pub fn drawn() -> Model {
    let mut sketch = Sketch::default();
    hull(&mut sketch);
    rails(&mut sketch);
    pads(&mut sketch, &PAIRED);
    sketch.mirror();
    pads(&mut sketch, &SINGLE);
    sketch.paint = CHROME;
    sketch.pipe(0.06, 1, &|u| Vec3::new(0.0, 1.2.lerp(MASTHEAD, u), MAST - 0.03));
    sketch.pipe(0.007, 1, &|u| deck(0.0, 0.0).lerp(Vec3::new(0.0, MASTHEAD, MAST), u));
    sketch.paint = MAHOGANY;
    sketch.pipe(0.025, 4, &|u| Vec3::new(0.0, 0.85 + 0.35 * u.sqrt(), RUDDER.z + 0.15 - 1.1 * u));
    sketch.model
}

fn hull(sketch: &mut Sketch) {
    // The paint meets a little over the waterline.
    let boot_top = |along: f32| {
        (0..12).fold([0.0, BOOT_TOP], |[low, high]: [f32; 2], _| {
            let middle = 0.5 * (low + high);
            if section(along, middle).y < 0.07 { [middle, high] } else { [low, middle] }
        })[0]
    };
    sketch.paint = ANTIFOULING;
    sketch.sheet([36, 8], &|u, v| section(u, boot_top(u) * v));
    for fin in FINS {
        sketch.sheet([1, 10], &|down, chord| on_fin(fin, (1.0 - chord).powi(2), down));
    }
    sketch.paint = TOPSIDES;
    sketch.sheet([36, 10], &|u, v| section(u, boot_top(u).lerp(1.0, v)));
    sketch.paint = GELCOAT;
    sketch.sheet([1, 10], &|u, v| section(0.0, v).lerp(deck(0.0, section(0.0, v).x / sheer(0.0).x), u));
    sketch.sheet([36, 1], &|u, v| deck(u, 0.9.lerp(1.0, v)));
    sketch.paint = TEAK;
    sketch.sheet([36, 5], &|u, v| deck(u, 0.9 * v));
    sketch.paint = MAHOGANY;
    sketch.pipe(0.022, 36, &sheer);
}

/// The shrouds and the guardrail.
fn rails(sketch: &mut Sketch) {
    let (chainplate, top) = (deck(0.58, 0.95), Vec3::new(0.0, MASTHEAD - 0.6, MAST));
    let mast = SPREADER.with_x(0.0);
    sketch.paint = CHROME;
    for (radius, from, to) in
        [(0.006, chainplate, SPREADER), (0.006, SPREADER, top), (0.006, chainplate, mast), (0.02, mast, SPREADER)]
    {
        sketch.pipe(radius, 1, &|u| from.lerp(to, u));
    }
    sketch.pipe(0.008, 24, &|u| deck(0.02.lerp(1.0, u), 0.95) + 0.5 * Vec3::Y);
    for along in [0.02, 0.2, 0.4, 0.6, 0.78, 0.93] {
        sketch.pipe(0.012, 1, &|u| deck(along, 0.95) + 0.5 * u * Vec3::Y);
    }
}
