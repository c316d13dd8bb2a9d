//! The hulls of `tests/reference/seakeeping.json`, as a user would bring them: in a mesh file.

use crate::support::calm;
use glam::DVec3;
use serde_json::{Value, json};
use spindrift_import::to_base64;
use std::fmt::Write;

const STATIONS: usize = 20;
const WATERLINES: usize = 4;

pub struct Lines {
    pub length: f64,
    /// With the water at y = 0.
    file: String,
    pub volume: f64,
}

impl Lines {
    /// `section` gives the half beam at the waterline and the draft, from -1 at the bow to 1 at the stern.
    fn parabolic(length: f64, freeboard: f64, section: impl Fn(f64) -> [f64; 2]) -> Self {
        let ring = |station: usize| {
            let u = 2.0 * station as f64 / STATIONS as f64 - 1.0;
            let [half_beam, draft] = section(u);
            let under = (0..=WATERLINES).map(|line| 1.0 - line as f64 / WATERLINES as f64);
            let mut side: Vec<_> =
                under.map(|v| DVec3::new(half_beam * (1.0 - v * v), -draft * v, 0.5 * length * u)).collect();
            side.push(side[WATERLINES].with_y(freeboard));
            let port: Vec<_> = side[1..].iter().rev().map(|at| at.with_x(-at.x)).collect();
            [side, port].concat()
        };
        let (rings, mut file, mut volume) = ((0..=STATIONS).map(ring).collect::<Vec<_>>(), String::new(), 0.0);
        for pair in rings.windows(2) {
            for (from, to) in (0..pair[0].len()).map(|from| (from, (from + 1) % pair[0].len())) {
                for [a, b, c] in
                    [[pair[0][from], pair[0][to], pair[1][to]], [pair[0][from], pair[1][to], pair[1][from]]]
                {
                    let area = 0.5 * (b - a).cross(c - a);
                    if area.length() > 1e-12 {
                        [a, b, c].iter().for_each(|at| writeln!(file, "v {} {} {}", at.x, at.y, at.z).unwrap());
                        file.push_str("f -3 -2 -1\n");
                        volume += area.y * (a.y + b.y + c.y).min(0.0) / 3.0 * f64::from(a.y.max(b.y).max(c.y) <= 0.0);
                    }
                }
            }
        }
        Self { length, file, volume }
    }

    pub fn named(name: &str, length: f64) -> Self {
        if name == "wigley" {
            return Self::parabolic(length, 0.7 * length / 16.0, |u| {
                [length / 20.0 * (1.0 - u * u) * (1.0 + 0.2 * u * u), length / 16.0]
            });
        }
        Self::parabolic(length, 0.7 * 0.79, |u| [1.577, 0.79].map(|size| size * (1.0 - u * u).powf(0.83)))
    }

    /// Free to heave and pitch, and towed at a Froude number.
    pub fn towed(&self, froude: f64) -> Value {
        json!({
            "shape": { "type": "mesh", "asset": "hull.obj", "units": "m", "up": "y" },
            "mass": 1025.0 * self.volume,
            "centerOfMass": [0, -self.length / 50.0, 0],
            "gyration": [self.length / 4.0, self.length / 4.0, self.length / 25.0],
            "hold": ["x", "z", "roll", "yaw"],
            "velocity": [0, 0, -froude * (9.81 * self.length).sqrt()],
        })
    }

    pub fn in_calm(&self, objects: Vec<Value>) -> Value {
        let mut scene = calm(objects);
        scene["version"] = json!(2);
        scene["assets"] = json!({ "hull.obj": { "data": to_base64(self.file.as_bytes()) } });
        scene
    }
}
