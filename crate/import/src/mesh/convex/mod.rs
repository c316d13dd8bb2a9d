//! Convex pieces that together stand for a solid in contacts.
//!
//! The solid is cut into cells, always the one whose hull holds the most air, and then the hulls are merged again,
//! always the pair that takes in the least.

mod cell;

use glam::DVec3;
use spindrift_model::{Hull, MAX_COLLIDER_POINTS, MAX_COLLIDERS, spanning_points};

use super::surface::{Surface, area_vector, bounds};
use cell::Cell;

/// Dents shallower than this share of a solid's girth, like the panels of a crate, are not worth pieces.
const SHALLOW_DENT: f64 = 0.12;
const MAX_CUTS: usize = 64;
/// Shares of the whole hull's volume: the air at which cutting stops, and that which one merge may freely add.
const TOLERATED_WASTE: f64 = 0.0005;
const FREE_MERGE: f64 = 0.001;
/// In metres. The engine takes a thinner hull for flat.
const LEAST_THICKNESS: f64 = 0.002;

fn measuring_hull(points: &[DVec3]) -> Option<Hull> {
    Hull::of(points, 96, 5e-4)
}

/// `solid` has size 1, which stands for `size` metres.
pub fn decompose(solid: &Surface, size: f64) -> Vec<Vec<DVec3>> {
    let triangles: Vec<[DVec3; 3]> = solid.corners().collect();
    let [least, greatest] = bounds(triangles.as_flattened().iter().copied());
    let whole = Cell::new([least - 1e-3, greatest + 1e-3], &triangles).filter(|whole| {
        let shallow = SHALLOW_DENT * whole.hull.girth();
        // All of a thin bowl lies near its hull, so the air in front of each face is tried too.
        let probes = |&[a, b, c]: &[DVec3; 3]| {
            let middle = (a + b + c) / 3.0;
            [a, a.midpoint(b), middle, middle + area_vector([a, b, c]).normalize_or_zero() * 1.5 * shallow]
        };
        triangles.iter().flat_map(probes).any(|probe| whole.hull.depth(probe) > shallow)
    });
    let pieces = whole.map_or_else(Vec::new, |whole| {
        let volume = whole.hull.volume();
        merge(cut(whole, TOLERATED_WASTE * volume), FREE_MERGE * volume)
    });
    let collider = |points: &[DVec3]| collider(points, LEAST_THICKNESS / size);
    let colliders: Vec<_> = pieces.iter().filter_map(|hull| collider(&hull.points)).collect();
    if colliders.is_empty() { collider(triangles.as_flattened()).into_iter().collect() } else { colliders }
}

fn cut(whole: Cell, tolerated: f64) -> Vec<Hull> {
    let mut cells = vec![whole];
    for _ in 0..MAX_CUTS {
        cells.sort_by(|a, b| a.waste.total_cmp(&b.waste));
        let waste: f64 = cells.iter().map(|cell| cell.waste).sum();
        let Some(worst) = cells.pop_if(|_| waste > tolerated) else { break };
        cells.extend(worst.split());
    }
    cells.into_iter().map(|cell| cell.hull).collect()
}

fn merge(hulls: Vec<Hull>, free: f64) -> Vec<Hull> {
    let union = |a: &Hull, b: &Hull| measuring_hull(&[&a.points[..], &b.points].concat());
    // A merged hull leaves its two places empty, and waits for a new one.
    let (mut waiting, mut placed) = (hulls, Vec::<Option<Hull>>::new());
    let mut pairs: Vec<(f64, [usize; 2])> = Vec::new();
    loop {
        for hull in waiting.drain(..) {
            pairs.extend(placed.iter().enumerate().filter_map(|(index, other)| {
                let other = other.as_ref()?;
                Some((union(&hull, other)?.volume() - hull.volume() - other.volume(), [index, placed.len()]))
            }));
            placed.push(Some(hull));
        }
        let is_crowded = placed.iter().flatten().count() > MAX_COLLIDERS;
        let best = pairs.iter().copied().min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, pair)) = best.filter(|&(added, _)| is_crowded || added < free) else {
            return placed.into_iter().flatten().take(MAX_COLLIDERS).collect();
        };
        pairs.retain(|(_, other)| !other.iter().any(|index| pair.contains(index)));
        if let [Some(a), Some(b)] = pair.map(|index| placed[index].take()) {
            waiting.extend(union(&a, &b));
        }
    }
}

/// The corners that matter most, spread across their plane if they are nearly flat.
fn collider(points: &[DVec3], least_thickness: f64) -> Option<Vec<DVec3>> {
    let ([a, b, c, _], thickness) = spanning_points(points)?;
    let spread = area_vector([a, b, c]).normalize() * least_thickness;
    let thickened = || points.iter().flat_map(|point| [point - spread, point + spread]).collect();
    let points: Vec<DVec3> = if thickness < least_thickness { thickened() } else { points.to_vec() };
    Some(Hull::of(&points, MAX_COLLIDER_POINTS, 1e-4)?.points)
}
