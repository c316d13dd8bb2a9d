//! Stands for what depends on frequency by a few resonators, which can be stepped in time (Cummins 1962; Perez and
//! Fossen 2008). All of a hull's coefficients share them.

use crate::Matrix;
use crate::linear::without_negative_part;
use num_complex::Complex64;

pub const POLES: usize = 11;
/// The one at an infinite frequency, and one for each pole.
pub const TERMS: usize = 1 + POLES;
pub const DAMPING_RATIO: f64 = 0.2;
/// Holds neighbouring resonators from cancelling each other, as a share of each one's own weight.
const RIDGE: f64 = 1e-3;
const SWEEPS: usize = 60;

/// What a resonator makes of a wave, with time as exp(-iωt). It is 1 for the longest.
pub fn resonator(pole: f64, wavenumber: f64) -> Complex64 {
    let squared = wavenumber / pole;
    Complex64::new(1.0 - squared, -2.0 * DAMPING_RATIO * squared.sqrt()).inv()
}

pub struct Basis {
    pub poles: [f64; POLES],
    /// At each frequency.
    responses: Vec<[Complex64; POLES]>,
    /// The matrix of the normal equations.
    products: [[f64; POLES]; POLES],
}

fn inner(a: Complex64, b: Complex64) -> f64 {
    a.re * b.re + a.im * b.im
}

impl Basis {
    pub fn new(wavenumbers: &[f64]) -> Self {
        let [least, most] = [1.6 * wavenumbers[0], 1.6 * wavenumbers[wavenumbers.len() - 1]];
        let poles = std::array::from_fn(|index| least * (most / least).powf(index as f64 / (POLES - 1) as f64));
        let responses: Vec<_> = wavenumbers.iter().map(|&at| poles.map(|pole| resonator(pole, at))).collect();
        let product = |p: usize, q: usize| {
            responses.iter().map(|at| inner(at[p], at[q])).sum::<f64>() * if p == q { 1.0 + RIDGE } else { 1.0 }
        };
        Self { poles, products: std::array::from_fn(|p| std::array::from_fn(|q| product(p, q))), responses }
    }

    /// `value` is asked for each frequency, and then for the infinite one, which is returned first.
    fn projections(&self, value: &dyn Fn(usize) -> Complex64) -> (f64, [f64; POLES]) {
        let (limit, mut sums) = (value(self.responses.len()).re, [0.0; POLES]);
        for (frequency, responses) in self.responses.iter().enumerate() {
            let excess = value(frequency) - limit;
            sums.iter_mut().zip(responses).for_each(|(sum, &response)| *sum += inner(response, excess));
        }
        (limit, sums)
    }

    /// The best weight of one pole, were the others to stay as they are.
    fn relaxed(&self, pole: usize, projection: f64, weight: impl Fn(usize) -> f64) -> f64 {
        let fitted: f64 = (0..POLES).map(|other| self.products[pole][other] * weight(other)).sum();
        weight(pole) + (projection - fitted) / self.products[pole][pole]
    }

    /// By least squares.
    pub fn fit(&self, value: &dyn Fn(usize) -> Complex64) -> [f64; TERMS] {
        let ((limit, projections), mut terms) = (self.projections(value), [0.0; TERMS]);
        terms[0] = limit;
        for pole in (0..SWEEPS * POLES).map(|turn| turn % POLES) {
            terms[1 + pole] = self.relaxed(pole, projections[pole], |other| terms[1 + other]);
        }
        terms
    }

    /// The same among matrices that have no negative eigenvalue.
    pub fn passive_fit(&self, impulses: &[[[Complex64; 6]; 6]]) -> [Matrix; TERMS] {
        // Each mode counts alike, whatever its size and its unit.
        let sizes: [f64; 6] =
            std::array::from_fn(|mode| impulses.iter().map(|at| at[mode][mode].norm()).fold(1e-30, f64::max).sqrt());
        let each = |entry: &dyn Fn(usize, usize) -> f64| -> Matrix {
            std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column)))
        };
        let projected = |row: usize, column: usize| {
            self.projections(&|at| impulses[at][row][column] / (sizes[row] * sizes[column]))
        };
        let projections: [[_; 6]; 6] = std::array::from_fn(|row| std::array::from_fn(|column| projected(row, column)));
        let mut terms = [Matrix::default(); TERMS];
        terms[0] = without_negative_part(each(&|row, column| projections[row][column].0));
        for pole in (0..SWEEPS * POLES).map(|turn| turn % POLES) {
            terms[1 + pole] = without_negative_part(each(&|row, column| {
                self.relaxed(pole, projections[row][column].1[pole], |other| terms[1 + other][row][column])
            }));
        }
        terms.map(|term| each(&|row, column| term[row][column] * sizes[row] * sizes[column]))
    }
}
