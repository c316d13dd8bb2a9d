//! The potential on each panel for a unit speed in each mode, from Green's third identity:
//! 2π φ - the integral of φ ∂G/∂n = -the integral of G ∂φ/∂n.

use crate::green::wave_term;
use crate::panels::Panel;
use crate::{Triangle, linear, vector_area};
use glam::{DVec2, DVec3, Vec3Swizzles};
use num_complex::Complex64;
use std::f64::consts::{PI, TAU};

/// Of each panel, for each mode.
pub type Potentials = Vec<[Complex64; 6]>;

/// From this many of its own sizes away, a triangle is a point.
const FAR: f64 = 6.0;

/// The part of the Green function that has no waves: 1 / r, and the same from the image in the surface.
#[derive(Default)]
pub struct Rankine {
    pub rows: usize,
    /// For each collocation point and each panel: the integrals of the two, each with that of its normal derivative.
    integrals: Vec<[DVec2; 2]>,
}

/// The integrals of 1 / r (Hess and Smith 1964) and of its normal derivative (Van Oosterom and Strackee 1983).
fn exact(triangle: Triangle, point: DVec3) -> DVec2 {
    let (normal, corners) = (vector_area(triangle).normalize(), triangle.map(|corner| corner - point));
    let ([a, b, c], lengths) = (corners, corners.map(DVec3::length));
    let height = -a.dot(normal);
    let spread = lengths[0] * (lengths[1] * lengths[2] + b.dot(c)) + lengths[1] * c.dot(a) + lengths[2] * a.dot(b);
    let is_in_plane = height.abs() < 1e-9 * (lengths[0] + lengths[1]);
    let solid_angle = if is_in_plane { 0.0 } else { -2.0 * a.dot(b.cross(c)).atan2(spread) };
    let mut source = -height * solid_angle;
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let (edge, sum) = (corners[from].distance(corners[to]), lengths[from] + lengths[to]);
        let inside = corners[from].cross(corners[to]).dot(normal) / edge;
        source += inside * ((sum + edge) / (sum - edge).max(1e-12 * sum)).ln();
    }
    DVec2::new(source, solid_angle)
}

impl Rankine {
    pub fn add_rows(&mut self, panels: &[Panel], count: usize) {
        let end = panels.len().min(self.rows + count);
        let first = self.integrals.len();
        self.integrals.resize(end * panels.len(), [DVec2::ZERO; 2]);
        for (column, panel) in panels.iter().enumerate() {
            for &triangle in &panel.triangles {
                let ([a, b, c], area) = (triangle, vector_area(triangle));
                let (middle, size) = ((a + b + c) / 3.0, area.length());
                let near = FAR * FAR * triangle.iter().map(|at| at.distance_squared(middle)).fold(0.0, f64::max);
                for (row, seen_from) in panels[self.rows..end].iter().enumerate() {
                    let point = seen_from.collocation;
                    let is_near = point.distance_squared(middle) < near;
                    let sums = &mut self.integrals[first + row * panels.len() + column];
                    for (sum, point) in sums.iter_mut().zip([point, point.with_y(-point.y)]) {
                        let inverse = point.distance(middle).recip();
                        *sum += match is_near {
                            true => exact(triangle, point),
                            false => DVec2::new(size, area.dot(point - middle) * inverse * inverse) * inverse,
                        };
                    }
                }
            }
        }
        self.rows = end;
    }
}

/// The integrals over `panel` of the wave term and of its normal derivative. `image` is that of 1 / r from the image.
fn wave_integrals(panel: &Panel, point: DVec3, wavenumber: f64, image: f64) -> [Complex64; 2] {
    let way = (panel.center - point).xz();
    let normal = panel.vector_area();
    // Over a level disc, the mean of the term's logarithm is that at e^-1/2 of the radius.
    let distance = way.length().max((normal.y.abs() / (PI * 1f64.exp())).sqrt()).max(1e-9 / wavenumber);
    let [term, slope] = wave_term(wavenumber * distance, -wavenumber * (point.y + panel.center.y).min(0.0));
    let upward = (term * wavenumber + image / panel.area) * normal.y;
    [term * panel.area, upward + slope * (wavenumber * way.dot(normal.xz()) / distance)]
        .map(|it| it * (2.0 * wavenumber))
}

/// With no wavenumber, at an infinite frequency.
pub fn solve(panels: &[Panel], rankine: &Rankine, wavenumber: Option<f64>) -> Potentials {
    let count = panels.len();
    let mut rows = vec![vec![Complex64::ZERO; count + 6]; count];
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] = TAU.into();
        for (column, panel) in panels.iter().enumerate() {
            let [direct, image] = rankine.integrals[index * count + column];
            let [source, dipole] = match wavenumber {
                None => (direct - image).to_array().map(Complex64::from),
                Some(wavenumber) => {
                    let [source, dipole] = wave_integrals(panel, panels[index].collocation, wavenumber, image.x);
                    [source + direct.x + image.x, dipole + direct.y + image.y]
                }
            };
            row[column] -= dipole;
            for (known, flow) in row[count..].iter_mut().zip(panel.flows) {
                *known -= source * (flow / panel.area);
            }
        }
    }
    linear::eliminate(&mut rows);
    rows.iter().map(|row| std::array::from_fn(|mode| row[count + mode])).collect()
}

/// The water's impulse in each mode for a unit speed in each: added mass, plus i times damping over frequency.
pub fn impulses(panels: &[Panel], potentials: &Potentials) -> [[Complex64; 6]; 6] {
    let of = |row: usize, column: usize| -> Complex64 {
        panels.iter().zip(potentials).map(|(panel, potential)| -potential[row] * panel.flows[column]).sum()
    };
    std::array::from_fn(|row| std::array::from_fn(|column| 0.5 * (of(row, column) + of(column, row))))
}
