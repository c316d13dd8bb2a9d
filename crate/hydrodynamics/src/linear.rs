//! The two pieces of dense linear algebra that the solver needs. A general library would outweigh it in the download.

use crate::Matrix;
use num_complex::Complex64;

/// Gaussian elimination. Each row is an equation with its right sides after it, and is left with its unknowns there.
pub fn eliminate(rows: &mut [Vec<Complex64>]) {
    let count = rows.len();
    for column in 0..count {
        let size = |row: &usize| rows[*row][column].norm_sqr();
        let largest = (column..count).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(column);
        rows.swap(column, largest);
        let (done, rest) = rows.split_at_mut(column + 1);
        let pivot = &mut done[column][column..];
        let inverse = pivot[0].inv();
        pivot.iter_mut().for_each(|entry| *entry *= inverse);
        rest.iter_mut().for_each(|row| take_away(row[column], pivot, &mut row[column..]));
    }
    for column in (1..count).rev() {
        let (before, done) = rows.split_at_mut(column);
        before.iter_mut().for_each(|row| take_away(row[column], &done[0][count..], &mut row[count..]));
    }
}

fn take_away(times: Complex64, pivot: &[Complex64], row: &mut [Complex64]) {
    for (entry, pivot) in row.iter_mut().zip(pivot) {
        entry.re -= times.re * pivot.re - times.im * pivot.im;
        entry.im -= times.re * pivot.im + times.im * pivot.re;
    }
}

/// The nearest to a symmetric matrix that has no negative eigenvalue, by Jacobi's rotations.
pub fn without_negative_part(mut matrix: Matrix) -> Matrix {
    let mut vectors: Matrix = std::array::from_fn(|row| std::array::from_fn(|column| f64::from(row == column)));
    for _ in 0..6 {
        for (p, q) in (0..6).flat_map(|p| (0..p).map(move |q| (p, q))) {
            if matrix[p][q].abs() < 1e-9 {
                continue;
            }
            let (sin, cos) = (0.5 * (2.0 * matrix[p][q] / (matrix[p][p] - matrix[q][q])).atan()).sin_cos();
            let turned = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
            for row in matrix.iter_mut().chain(&mut vectors) {
                (row[p], row[q]) = turned(row[p], row[q]);
            }
            let (first, second) = (matrix[p], matrix[q]);
            matrix[p] = std::array::from_fn(|column| turned(first[column], second[column]).0);
            matrix[q] = std::array::from_fn(|column| turned(first[column], second[column]).1);
        }
    }
    let entry = |row: usize, column: usize| {
        (0..6).map(|mode| vectors[row][mode] * vectors[column][mode] * matrix[mode][mode].max(0.0)).sum()
    };
    std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column)))
}
