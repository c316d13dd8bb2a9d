//! The solver against exact results.

use glam::DVec3;
use num_complex::Complex64;
use spindrift_hydrodynamics::*;
use std::f64::consts::{PI, TAU};

fn sheet(steps: [u32; 2], at: impl Fn(f64, f64) -> DVec3) -> Vec<Triangle> {
    let point =
        |row: u32, column: u32| at(f64::from(row) / f64::from(steps[0]), f64::from(column) / f64::from(steps[1]));
    let cells = (0..steps[0]).flat_map(|row| (0..steps[1]).map(move |column| (row, column)));
    let quad = |(row, column): (u32, u32)| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, along)| point(row + down, column + along));
        [[a, b, c], [a, c, d]]
    };
    cells.flat_map(quad).filter(|triangle| vector_area(*triangle).length() > 1e-12).collect()
}

fn hemisphere(radius: f64) -> Vec<Triangle> {
    sheet([12, 40], |u, v| {
        let ((ring, depth), (sin, cos)) = ((0.5 * PI * u).sin_cos(), (TAU * v).sin_cos());
        DVec3::new(ring * cos, -depth, ring * sin) * radius
    })
}

/// Both sides of a hull with this half beam, at each share of its half length and of its draft.
fn hull(length: f64, draft: f64, half_beam: impl Fn(f64, f64) -> f64) -> Vec<Triangle> {
    let side =
        sheet([6, 40], |u, v| DVec3::new(half_beam(2.0 * v - 1.0, 1.0 - u), draft * (u - 1.0), length * (v - 0.5)));
    side.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a].map(|at| at.with_x(-at.x))]).collect()
}

fn solved(wetted: Vec<Triangle>) -> Coefficients {
    let mut solver = Solver::new(wetted, DVec3::ZERO);
    std::iter::repeat_with(|| solver.work()).flatten().next().unwrap()
}

fn at_wavenumber(hull: &Coefficients, wavenumber: f64, term: impl Fn(usize) -> f64) -> Complex64 {
    let responses = hull.poles.iter().enumerate().map(|(pole, &own)| resonator(own, wavenumber) * term(1 + pole));
    responses.sum::<Complex64>() + term(0)
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    println!("{got:.4} for {expected:.4}");
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

#[test]
fn a_hemisphere_has_hulmes_added_mass_and_damping_at_any_size() {
    // Hulme (1982), over the displaced mass: the wavenumber times the radius, then heave's two and surge's two.
    let table =
        [(0.5, [0.586, 0.339, 0.644, 0.099]), (1.0, [0.428, 0.248, 0.574, 0.354]), (2.0, [0.388, 0.103, 0.249, 0.342])];
    for radius in [0.05, 40.0] {
        let (hull, volume) = (solved(hemisphere(radius)), 2.0 / 3.0 * PI * radius.powi(3));
        assert_near(hull.radiation[0][1][1] / volume, 0.5, 0.02);
        assert_near(hull.radiation[0][0][0] / volume, 0.273, 0.02);
        for (size, expected) in table {
            let [heave, surge] = [1, 0]
                .map(|mode| at_wavenumber(&hull, size / radius, |term| hull.radiation[term][mode][mode]) / volume);
            for (got, expected) in [heave.re, heave.im, surge.re, surge.im].into_iter().zip(expected) {
                assert_near(got, expected, 0.045);
            }
        }
    }
}

#[test]
fn the_soundings_give_the_exciting_force_that_its_damping_implies() {
    let (wetted, wavenumber) = (hemisphere(1.0), 1.0);
    let hull = solved(wetted.clone());
    // For a wave of unit amplitude along x, over the water's weight.
    let pressure = |at: DVec3| (Complex64::new(at.y, at.x) * wavenumber).exp();
    let incident = wetted.iter().map(|&[a, b, c]| -pressure((a + b + c) / 3.0) * vector_area([a, b, c]).y);
    let diffracted = hull.soundings.iter().map(|sounding| {
        let [along, up] = [0, 1].map(|axis| at_wavenumber(&hull, wavenumber, |term| sounding.weights[term][1][axis]));
        -wavenumber * pressure(sounding.position) * (along * Complex64::I + up)
    });
    // Haskind's relation for a round body (Newman 1962), with Hulme's damping.
    let expected = (2.0 * 0.248 * 2.0 / 3.0 * PI).sqrt();
    assert_near(incident.chain(diffracted).sum::<Complex64>().norm(), expected, 0.05 * expected);
}

#[test]
fn a_thin_plate_has_the_added_mass_of_its_strips() {
    let hull = solved(hull(20.0, 1.0, |u, v| 0.02 * (1.0 - u.powi(8)) * (1.0 - v.powi(4))));
    // Each has 2 / π of its draft squared, at an infinite frequency (Landweber and Macagno 1957).
    assert_near(hull.radiation[0][0][0], 20.0 * 2.0 / PI, 0.25 * 20.0 * 2.0 / PI);
}

#[test]
fn the_parabolic_wigley_hull_has_michells_hump() {
    let hull = solved(hull(100.0, 6.25, |u, v| 5.0 * (1.0 - u * u) * (1.0 - v * v)));
    let coefficient =
        |froude: f64| hull.resistance[0][((froude / LEAST_FROUDE).ln() / FROUDE_RATIO.ln()).round() as usize] / 1488.0;
    // On its wetted area, Michell's integral peaks at 0.0045 near a Froude number of 0.5.
    assert_near(coefficient(0.5), 0.0045, 0.0009);
    assert!(coefficient(0.15) < 0.15 * coefficient(0.5) && coefficient(1.0) < 0.5 * coefficient(0.5));
    assert_near(hull.resistance[1][12], hull.resistance[0][12], 1e-6);
}
