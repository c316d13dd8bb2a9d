//! Repairs that leave the shape as it is: cracks, T-junctions, repeated triangles, and faces that point the wrong way.

use glam::DVec3;

use super::stitch::stitch;
use crate::mesh::surface::{Surface, area_vector, bounds};
use crate::mesh::{Distinct, counted};

/// Corners nearer than about this were meant to be one: first by rounding, and then by a CAD program's tolerance.
const CRACKS: [f64; 2] = [2e-5, 5e-4];
/// A share of the area.
const FEW_BACK_TO_BACK: f64 = 0.05;
/// Voids are looked for in only so many of the largest shells, and with only so many tests of a triangle.
const MAX_HOSTS: usize = 16;
const MAX_TESTS: usize = 50_000_000;

pub fn mend(surface: &mut Surface, notes: &mut Vec<String>) {
    let mut junctions = 0;
    for crack in CRACKS {
        join_cracks(surface, crack);
        junctions += stitch(surface, 2.0 * crack);
    }
    if junctions > 0 {
        notes.push(format!("Mended {}.", counted(junctions, "T-junction")));
    }
    let before = surface.triangles.len();
    drop_repeats(surface);
    if surface.triangles.len() < before {
        notes.push(format!("Ignored {}.", counted(before - surface.triangles.len(), "repeated triangle")));
    }
    let turned = rewind(surface);
    if turned > 0 {
        notes.push(format!("Mended {}.", counted(turned, "flipped triangle")));
    }
}

/// Keeps one of each triangle. A few that lie back to back are where two sides meet, as at a sharp stem, and both go.
fn drop_repeats(surface: &mut Surface) {
    let key = |&[a, b, c]: &[u32; 3]| {
        let mut corners = [a, b, c];
        corners.sort_unstable();
        (corners, [a < b, b < c, c < a].iter().filter(|&&rises| rises).count() == 2)
    };
    let sides: Distinct<_> = surface.triangles.iter().map(key).collect();
    let is_backed = |(corners, facing): ([u32; 3], bool)| sides.contains(&(corners, !facing));
    let backed = surface.triangles.iter().filter(|triangle| is_backed(key(triangle)));
    let area: f64 = backed.map(|&triangle| area_vector(surface.positions(triangle)).length()).sum();
    let are_few = area < FEW_BACK_TO_BACK * surface.area();
    let mut seen = Distinct::default();
    surface.triangles.retain(|triangle| !(are_few && is_backed(key(triangle))) && seen.insert(key(triangle).0));
}

/// Merges points that share a cell, on several grids so that no cell's wall keeps two apart. Points within a border
/// are left alone, since a fine mesh may have true edges as short as a crack is wide.
fn join_cracks(surface: &mut Surface, crack: f64) {
    let mut new_index: Vec<u32> = (0..surface.points.len() as u32).collect();
    let mut loose = vec![false; surface.points.len()];
    surface.border().iter().for_each(|side| loose[side.from as usize] = true);
    for shift in [0.1, 0.35, 0.6, 0.85] {
        let (mut cells, mut firsts) = (Distinct::default(), Vec::new());
        for point in 0..surface.points.len() {
            if loose[point] {
                let (cell, is_new) = cells.insert_full((surface.points[point] / crack + shift).floor().as_ivec3());
                firsts.extend(is_new.then_some(point as u32));
                (new_index[point], loose[point]) = (firsts[cell], is_new);
            }
        }
        surface.merge_points(|point| new_index[point as usize]);
    }
}

/// Makes neighbours agree on which side is out, following the greater number. Returns how many were turned.
fn rewind(surface: &mut Surface) -> usize {
    // Each triangle's neighbours, with whether they disagree with it.
    let mut neighbours = vec![[None; 3]; surface.triangles.len()];
    surface.for_each_edge(|sides| {
        if let [a, b] = *sides {
            for (own, other) in [(a, b), (b, a)] {
                if let Some(slot) = neighbours[own.triangle as usize].iter_mut().find(|slot| slot.is_none()) {
                    *slot = Some((other.triangle, a.from == b.from));
                }
            }
        }
    });
    let mut differs: Vec<Option<bool>> = vec![None; surface.triangles.len()];
    let (mut patch, mut turned) = (Vec::new(), 0);
    for seed in 0..surface.triangles.len() {
        if differs[seed].is_some() {
            continue;
        }
        differs[seed] = Some(false);
        patch.clear();
        patch.push((seed, false));
        let mut next = 0;
        while let Some(&(triangle, own)) = patch.get(next) {
            next += 1;
            for &(neighbour, disagrees) in neighbours[triangle].iter().flatten() {
                if differs[neighbour as usize].is_none() {
                    differs[neighbour as usize] = Some(own != disagrees);
                    patch.push((neighbour as usize, own != disagrees));
                }
            }
        }
        let minority = 2 * patch.iter().filter(|(_, differs)| *differs).count() <= patch.len();
        for &(triangle, _) in patch.iter().filter(|(_, differs)| *differs == minority) {
            surface.triangles[triangle].swap(1, 2);
            turned += 1;
        }
    }
    turned
}

/// Turns closed shells to face outward, except a void: one that lies within a larger shell and faces the other way.
/// Returns how many were turned, and the voids, which it takes out.
pub fn turn_outward(shells: &mut Vec<Surface>) -> (usize, Surface) {
    let volumes: Vec<f64> = shells.iter().map(Surface::volume).collect();
    let mut order: Vec<usize> = (0..shells.len()).collect();
    order.sort_by(|&a, &b| volumes[b].abs().total_cmp(&volumes[a].abs()));
    let mut hosts: Vec<(usize, [DVec3; 2])> = Vec::new();
    let (mut tests, mut turned, mut voids) = (0, 0, Surface::default());
    for index in order {
        let points = &shells[index].points;
        let [least, greatest] = bounds(points.iter().copied());
        let is_void = hosts.iter().any(|&(host, [low, high])| {
            let may_hold = volumes[host] * volumes[index] < 0.0 && low.cmplt(least).all() && high.cmpgt(greatest).all();
            may_hold
                && points.iter().step_by(points.len().div_ceil(8)).all(|point| {
                    tests += shells[host].triangles.len();
                    // Nudged off the edges that a symmetric mesh would put right above it.
                    tests < MAX_TESTS && shells[host].winding(point + DVec3::new(1.3e-8, 0.0, 0.7e-8)) != 0
                })
        });
        tests = tests.min(MAX_TESTS);
        if !is_void && hosts.len() < MAX_HOSTS {
            hosts.push((index, [least, greatest]));
        }
        if (volumes[index] < 0.0) != is_void {
            shells[index].flip();
            turned += 1;
        }
        if is_void {
            voids.append(std::mem::take(&mut shells[index]));
        }
    }
    shells.retain(|shell| !shell.triangles.is_empty());
    (turned, voids)
}
