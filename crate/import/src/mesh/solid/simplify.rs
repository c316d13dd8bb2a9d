//! Fewer triangles for the same shape.
//!
//! Points are only ever merged, so a closed surface stays closed, though small tunnels and islands may vanish. A very
//! fine mesh is first thinned on a grid, in linear time. Then edges collapse in passes, the least missed first.

use glam::{DMat4, DVec3, DVec4};

use super::quadric::Quadric;
use crate::mesh::surface::{Fans, Groups, Surface, area_vector, outer_product};

/// About how many triangles the grid leaves.
const THINNED_TRIANGLES: usize = 50_000;
const MAX_PASSES: usize = 150;
/// A hub may have any number of triangles, and only so many are checked for folding.
const MAX_CHECKED: usize = 128;

/// Simplifies a closed surface, keeping its volume and centroid. `None` if that cannot be done.
pub fn keeping_volume(solid: Surface, most_triangles: usize) -> Option<Surface> {
    if solid.triangles.len() <= most_triangles {
        return Some(solid);
    }
    let wanted = solid.moments();
    to_moments(solid, wanted, most_triangles)
}

/// Simplifies a closed surface, and gives it these `Surface::moments`, which are near its own.
pub fn to_moments(solid: Surface, wanted: DVec4, most_triangles: usize) -> Option<Surface> {
    let mut solid = simplify(solid, most_triangles)?;
    let centroid = wanted.truncate() / wanted.w;
    solid.points.iter_mut().for_each(|point| *point -= centroid);
    (0..8).for_each(|_| swell_toward(&mut solid, DVec4::W * wanted.w));
    let reached = solid.moments();
    let shift = centroid - reached.truncate() / reached.w;
    solid.points.iter_mut().for_each(|point| *point += shift);
    let is_in_place = solid.corners().flatten().all(|point| point.abs().cmplt(DVec3::splat(0.75)).all());
    ((reached.w / wanted.w - 1.0).abs() < 0.01 && is_in_place).then_some(solid)
}

/// One step of Newton's method. Points move along their normals, by an amount that is linear in their position.
fn swell_toward(solid: &mut Surface, moments: DVec4) {
    let areas = solid.point_areas();
    let mut response = DMat4::ZERO;
    for (point, area) in solid.points.iter().zip(&areas) {
        response += outer_product(point.extend(1.0)) * (area.length() / 3.0);
    }
    // Swelling cannot move a plate's centroid across the plate.
    response += DMat4::IDENTITY * (1e-4 * response.w_axis.w);
    let amounts = response.inverse() * (moments - solid.moments());
    for (point, area) in solid.points.iter_mut().zip(&areas) {
        *point += area.normalize_or_zero() * amounts.dot(point.extend(1.0));
    }
}

/// `None` if the collapses stall.
pub fn simplify(mut surface: Surface, most_triangles: usize) -> Option<Surface> {
    let mut quadrics = thin(&mut surface);
    let mut stalls = 0;
    for _ in 0..MAX_PASSES {
        let before = surface.triangles.len();
        if before <= most_triangles {
            return Some(surface);
        }
        collapse_edges(&mut surface, &mut quadrics, before - most_triangles, stalls);
        cancel_opposites(&mut surface);
        let is_slow = before - surface.triangles.len() < (before / 50).clamp(1, before - most_triangles);
        stalls = if is_slow { stalls + 1 } else { 0 };
    }
    None
}

/// Merges the points that edges join within a cell, so that the two sides of a thin wall stay apart. Returns for each
/// new point the planes that it stands for.
fn thin(surface: &mut Surface) -> Vec<Quadric> {
    let mut groups = Groups::new(surface.points.len());
    let is_fine = surface.triangles.len() > THINNED_TRIANGLES;
    if is_fine {
        let side = (3.0 * surface.area() / THINNED_TRIANGLES as f64).sqrt().clamp(1e-4, 0.02);
        let cells: Vec<_> = surface.points.iter().map(|point| (point / side + 0.37).floor().as_ivec3()).collect();
        let sides = surface.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        sides.filter(|&(a, b)| cells[a as usize] == cells[b as usize]).for_each(|(a, b)| groups.join(a, b));
    }
    let (group_of, count) = groups.numbered();
    let (mut quadrics, mut sums) = (vec![Quadric::ZERO; count], vec![DVec4::ZERO; count]);
    for (point, &group) in surface.points.iter().zip(&group_of) {
        sums[group as usize] += point.extend(1.0);
    }
    for &triangle in &surface.triangles {
        let corners = surface.positions(triangle);
        let plane = Quadric::plane(corners[0], area_vector(corners));
        triangle.iter().for_each(|&point| quadrics[group_of[point as usize] as usize].add(&plane));
    }
    surface.merge_points(|point| group_of[point as usize]);
    surface.points = sums.iter().map(|sum| sum.truncate() / sum.w).collect();
    // A fence along the border keeps it from creeping inward.
    for side in surface.border() {
        let [from, to] = [side.from, side.to].map(|point| surface.points[point as usize]);
        let normal = area_vector(surface.positions(surface.triangles[side.triangle as usize])).normalize_or_zero();
        let fence = Quadric::plane(from, (to - from).cross(normal) * 0.05);
        [side.from, side.to].iter().for_each(|&point| quadrics[point as usize].add(&fence));
    }
    if is_fine {
        surface.points.iter_mut().zip(&quadrics).for_each(|(point, quadric)| *point = quadric.best_point(*point));
    }
    quadrics
}

/// Collapses edges that share no point, until about `excess` triangles are gone. After passes that stalled it looks at
/// more edges, and at last lets triangles fold.
fn collapse_edges(surface: &mut Surface, quadrics: &mut [Quadric], excess: usize, stalls: u32) {
    let mut edges = Vec::new();
    surface.for_each_edge(|sides| {
        let ends = [sides[0].from as usize, sides[0].to as usize];
        let ([a, b], mut both) = (ends.map(|end| surface.points[end]), quadrics[ends[0]]);
        both.add(&quadrics[ends[1]]);
        let point = both.best_point(a.midpoint(b));
        // On a flat face every collapse is free, and the short edges go first.
        edges.push((both.error(point) + 1e-8 * both.weight() * a.distance_squared(b), ends, point));
    });
    edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    edges.truncate(edges.len().div_ceil(4 >> stalls.min(2)));

    let fans = Fans::new(surface.points.len(), surface.triangles.as_flattened().iter().copied());
    let mut new_index: Vec<u32> = (0..surface.points.len() as u32).collect();
    let (mut has_moved, mut left) = (vec![false; surface.points.len()], excess.div_ceil(2));
    for (_, ends @ [kept, lost], point) in edges {
        let folds = |&corner: &u32| {
            let triangle = surface.triangles[corner as usize / 3].map(|index| new_index[index as usize] as usize);
            let before = triangle.map(|index| surface.points[index]);
            let after = triangle.map(|index| if ends.contains(&index) { point } else { surface.points[index] });
            let (before, after) = (area_vector(before), area_vector(after));
            before.dot(after) < 0.2 * before.length() * after.length()
        };
        let mut around = ends.iter().flat_map(|&end| fans.around(end as u32).iter().take(MAX_CHECKED));
        if has_moved[kept] || has_moved[lost] || stalls < 3 && around.any(folds) {
            continue;
        }
        let absorbed = quadrics[lost];
        quadrics[kept].add(&absorbed);
        (surface.points[kept], new_index[lost], has_moved[kept], has_moved[lost]) = (point, kept as u32, true, true);
        left -= 1;
        if left == 0 {
            break;
        }
    }
    surface.merge_points(|point| new_index[point as usize]);
}

/// Drops pairs of triangles that lie back to back.
fn cancel_opposites(surface: &mut Surface) {
    let key = |&[a, b, c]: &[u32; 3]| (a, b.min(c), b.max(c));
    for triangle in &mut surface.triangles {
        let least = (0..3).min_by_key(|&corner| triangle[corner]).unwrap_or(0);
        triangle.rotate_left(least);
    }
    surface.triangles.sort_unstable_by_key(key);
    let mut kept: Vec<[u32; 3]> = Vec::with_capacity(surface.triangles.len());
    for &[a, b, c] in &surface.triangles {
        if kept.pop_if(|last| *last == [a, c, b]).is_none() {
            kept.push([a, b, c]);
        }
    }
    surface.triangles = kept;
}
