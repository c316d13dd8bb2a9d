//! Linear potential flow round a floating hull in deep water.
//!
//! The hull is its wetted triangles, anticlockwise from the water, with the surface at y = 0 and the bow toward -Z. The
//! six modes are moves along x, y and z, and then turns about those axes through a pivot. Results are for water of unit
//! density, and a frequency ω is given as the wavenumber ω² / g, so they hold in any water and any gravity.

mod delft;
mod fit;
mod green;
mod influence;
mod linear;
mod panels;
mod resistance;
mod sections;
mod soundings;

pub use fit::{DAMPING_RATIO, POLES, TERMS, resonator};
pub use resistance::{FROUDE_RATIO, LEAST_FROUDE, SPEEDS};
pub use sections::Sections;
pub use soundings::{SOUNDINGS, Sounding};

use glam::DVec3;
use influence::{Potentials, Rankine};
use panels::Panel;

pub type Triangle = [DVec3; 3];
pub type Matrix = [[f64; 6]; 6];

const FREQUENCIES: usize = 12;
/// In one turn of work: rows of the Rankine integrals, and speeds of the wave resistance.
const ROWS_AT_ONCE: usize = 40;
const SPEEDS_AT_ONCE: usize = 3;

/// The water's impulse is the first of the `TERMS` times a velocity, plus each other one through its `resonator`.
pub struct Coefficients {
    /// The resonators' own wavenumbers.
    pub poles: [f64; POLES],
    /// On the hull's velocity. None has a negative eigenvalue, so the water never feeds a motion.
    pub radiation: [Matrix; TERMS],
    /// On the velocity that the waves would have at each, were the hull not there.
    pub soundings: Vec<Sounding>,
    /// Wave resistance over the dynamic pressure, ahead and astern, at each of the `SPEEDS`.
    pub resistance: [[f64; SPEEDS]; 2],
}

/// Works a hull out in turns that are each short enough for a page's main thread.
pub struct Solver {
    wetted: Vec<Triangle>,
    sections: Sections,
    panels: Vec<Panel>,
    rankine: Rankine,
    wavenumbers: [f64; FREQUENCIES],
    /// At each of those, and then at an infinite one.
    potentials: Vec<Potentials>,
    resistance: Vec<[f64; 2]>,
}

pub fn bounds_of(triangles: &[Triangle]) -> [DVec3; 2] {
    triangles.iter().flatten().fold([DVec3::MAX, DVec3::MIN], |[low, high], &at| [low.min(at), high.max(at)])
}

/// Its normal, as long as its area.
pub fn vector_area([a, b, c]: Triangle) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

/// From waves that are long beside the hull to the shortest that its panels can follow.
fn wavenumbers(size: DVec3, panel_length: f64) -> [f64; FREQUENCIES] {
    // The equations fail where water could slosh inside the hull (John 1950). None does sooner than in its bounds.
    let sloshing = std::f64::consts::PI * size.x.recip().hypot(size.z.recip());
    let least = 0.5 / size.max_element();
    let most = (0.92 * sloshing / (sloshing * size.y).tanh()).min(1.3 / panel_length).clamp(4.0 * least, 80.0 * least);
    std::array::from_fn(|index| least * (most / least).powf(index as f64 / (FREQUENCIES - 1) as f64))
}

impl Solver {
    pub fn new(wetted: Vec<Triangle>, pivot: DVec3) -> Self {
        let [low, high] = bounds_of(&wetted);
        let (panels, panel_length) = panels::panels(&wetted, pivot);
        let wavenumbers = wavenumbers(high.with_y(0.0) - low, panel_length);
        let (sections, (rankine, potentials, resistance)) = (Sections::of(&wetted), Default::default());
        Self { wetted, sections, panels, rankine, wavenumbers, potentials, resistance }
    }

    /// One turn. The last gives the result.
    pub fn work(&mut self) -> Option<Coefficients> {
        if self.rankine.rows < self.panels.len() {
            self.rankine.add_rows(&self.panels, ROWS_AT_ONCE);
        } else if self.potentials.len() <= FREQUENCIES {
            let wavenumber = self.wavenumbers.get(self.potentials.len()).copied();
            self.potentials.push(influence::solve(&self.panels, &self.rankine, wavenumber));
        } else if self.resistance.len() < SPEEDS {
            for speed in (self.resistance.len()..SPEEDS).take(SPEEDS_AT_ONCE) {
                self.resistance.push(resistance::wave_resistance(&self.wetted, &self.sections, speed));
            }
        } else {
            return Some(self.coefficients());
        }
        None
    }

    fn coefficients(&self) -> Coefficients {
        let basis = fit::Basis::new(&self.wavenumbers);
        let impulses: Vec<_> = self.potentials.iter().map(|each| influence::impulses(&self.panels, each)).collect();
        let radiation = basis.passive_fit(&impulses);
        Coefficients {
            poles: basis.poles,
            soundings: soundings::soundings(&self.panels, &self.potentials, &basis, &radiation),
            radiation,
            resistance: [0, 1].map(|way| std::array::from_fn(|speed| self.resistance[speed][way])),
        }
    }
}
