//! The current that fills a basin as the tide rises.
//!
//! A basin that is short beside the tide's wavelength stays level, so each square metre of it takes in the same water.
//! Without vorticity that is one Poisson problem, ∇·(h ∇φ) = -1, and the velocity is ∇φ times the rate of rise.

use super::tide_bed::{TideBed, faces};
use glam::DVec2;

const TOLERANCE: f64 = 1e-2;
const MAX_ITERATIONS: usize = 800;

/// Water of some depth between two cells.
struct Link {
    cells: [usize; 2],
    axis: usize,
    depth: f64,
}

/// For each cell, its velocity while the level rises at 1 m/s.
pub fn unit_velocities(bed: &TideBed, level: f32) -> Vec<DVec2> {
    let is_reached = |index: usize| bed.sills[index] < level;
    let link = |(index, axis, next): (usize, usize, usize)| {
        let depth = f64::from(level - bed.crests[index][axis]);
        (depth > 0.0 && is_reached(index)).then_some(Link { cells: [index, next], axis, depth })
    };
    let links: Vec<Link> = faces(bed.grid).filter_map(link).collect();
    let potentials = potentials(bed, &links);
    let mut velocities = vec![DVec2::ZERO; bed.grid.count()];
    for &Link { cells: [from, to], axis, .. } in &links {
        let half = 0.5 * bed.grid.cell.x * (potentials[to] - potentials[from]);
        velocities[from][axis] += half;
        velocities[to][axis] += half;
    }
    velocities
}

/// In cells, and 0 at the edge. By conjugate gradients with Jacobi's preconditioner.
fn potentials(bed: &TideBed, links: &[Link]) -> Vec<f64> {
    let count = bed.grid.count();
    let mut diagonal = vec![0.0; count];
    for link in links {
        link.cells.iter().for_each(|&cell| diagonal[cell] += link.depth);
    }
    let free: Vec<usize> = (0..count).filter(|&cell| diagonal[cell] > 0.0 && !bed.is_edge(cell)).collect();
    let [mut potentials, mut direction, mut outflow] = [(); 3].map(|_| vec![0.0; count]);
    let (mut residual, mut last_norm) = (vec![1.0; count], f64::INFINITY);
    for _ in 0..MAX_ITERATIONS {
        let (mut norm, mut worst) = (0.0, 0.0f64);
        for &cell in &free {
            norm += residual[cell] * residual[cell] / diagonal[cell];
            worst = worst.max(residual[cell].abs());
        }
        if worst < TOLERANCE {
            break;
        }
        for &cell in &free {
            direction[cell] = residual[cell] / diagonal[cell] + norm / last_norm * direction[cell];
        }
        outflow.fill(0.0);
        let mut curvature = 0.0;
        for &Link { cells: [from, to], depth, .. } in links {
            let drop = direction[from] - direction[to];
            outflow[from] += depth * drop;
            outflow[to] -= depth * drop;
            curvature += depth * drop * drop;
        }
        for &cell in &free {
            potentials[cell] += norm / curvature * direction[cell];
            residual[cell] -= norm / curvature * outflow[cell];
        }
        last_norm = norm;
    }
    potentials
}
