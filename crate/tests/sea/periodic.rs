//! A sea on one square keeps its energy, its direction and its dispersion.

use crate::DEEP;
use spindrift::scene::SeaField;
use spindrift::sea::Spectrum;
use spindrift::sea::periodic::{Lattice, Mode};
use std::collections::HashSet;
use std::f64::consts::TAU;

const LATTICE: Lattice = Lattice { size: 600.0, texels: 128, period: 200.0, medium: DEEP };

fn modes(spread: f64) -> Vec<Mode> {
    let field = SeaField { height: Some(2.0), period: Some(8.0), spread, ..SeaField::default() };
    let fields = [Spectrum::new(&field, DEEP)];
    LATTICE.rings().flat_map(|ring| LATTICE.draw(&fields, 1.0, 1, ring)).collect()
}

#[test]
fn its_modes_add_up_to_the_sea_and_travel_with_it() {
    let modes = modes(10.0);
    let total =
        |term: fn(&Mode) -> f64| modes.iter().map(|mode| 0.5 * mode.amplitude.powi(2) * term(mode)).sum::<f64>();
    let variance = total(|_| 1.0);
    assert!((4.0 * variance.sqrt() / 2.0 - 1.0).abs() < 0.01, "{variance}");
    assert!(total(|mode| f64::from(mode.across) / f64::from(mode.across).hypot(mode.down.into())) > 0.97 * variance);
    for mode in &modes {
        let k = TAU * f64::from(mode.across).hypot(mode.down.into()) / LATTICE.size;
        assert!((mode.cycles - LATTICE.period * (DEEP.gravity * k).sqrt() / TAU).abs() <= 0.5 + 1e-9);
    }
}

#[test]
fn each_point_of_the_lattice_is_in_one_ring() {
    let modes = modes(180.0);
    let drawn: HashSet<_> = modes.iter().map(|mode| (mode.across, mode.down)).collect();
    assert_eq!(drawn.len(), modes.len());
    // The innermost rings lie under the spectrum's foot, and get no energy.
    let is_expected = |&(x, z): &(i32, i32)| (3.0..64.0).contains(&f64::from(x).hypot(z.into()).round());
    let mut square = (-64..=64).flat_map(|x| (-64..=64).map(move |z| (x, z))).filter(is_expected);
    assert!(square.all(|point| drawn.contains(&point)));
}
