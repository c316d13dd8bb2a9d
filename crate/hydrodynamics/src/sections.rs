//! A hull's curves of area and of beam, from bow to stern.

use crate::panels::{diced, fan};
use crate::{Triangle, bounds_of, vector_area};

const STATIONS: usize = 24;

pub struct Sections {
    pub length: f64,
    pub draft: f64,
    /// Means about each station: the area under water, and the width at the waterline.
    pub areas: [f64; STATIONS],
    widths: [f64; STATIONS],
}

fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(1e-30, f64::max)
}

impl Sections {
    pub fn of(wetted: &[Triangle]) -> Self {
        let [low, high] = bounds_of(wetted);
        let spacing = (high.z - low.z) / STATIONS as f64;
        let planes = [Vec::new(), Vec::new(), (1..STATIONS).map(|station| low.z + spacing * station as f64).collect()];
        let (mut areas, mut widths) = ([0.0; STATIONS], [0.0; STATIONS]);
        for (station, polygon) in wetted.iter().flat_map(|triangle| diced(triangle.to_vec(), &planes)) {
            for [a, b, c] in fan(&polygon) {
                let width = -vector_area([a, b, c]).y / spacing;
                widths[station] += width;
                areas[station] -= width * (a.y + b.y + c.y) / 3.0;
            }
        }
        Self { length: high.z - low.z, draft: -low.y, areas, widths }
    }

    pub fn volume(&self) -> f64 {
        self.areas.iter().sum::<f64>() * self.length / STATIONS as f64
    }

    pub fn waterplane(&self) -> f64 {
        self.widths.iter().sum::<f64>() * self.length / STATIONS as f64
    }

    /// Of a catamaran, the sum of its hulls'.
    pub fn beam(&self) -> f64 {
        greatest(&self.widths)
    }

    pub fn midship(&self) -> f64 {
        greatest(&self.areas)
    }

    /// Of buoyancy and of flotation, as shares of the length from the bow.
    pub fn centers(&self) -> [f64; 2] {
        [self.areas, self.widths].map(|curve| {
            let moment: f64 = curve.iter().enumerate().map(|(station, value)| (station as f64 + 0.5) * value).sum();
            moment / (STATIONS as f64 * curve.iter().sum::<f64>().max(1e-30))
        })
    }
}
