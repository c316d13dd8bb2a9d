//! The waterplane of a wetted surface, which closes it.

use std::collections::BTreeMap;

use earcut::Earcut;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::mesh::read::polygon::MAX_EAR_CORNERS;
use crate::mesh::soup::{Corner, NONE, Soup, Triangle};

/// Of the body's length: the widest gap in a waterline that is bridged.
const WIDEST_GAP: f32 = 0.02;

/// Closes a surface that is open at its top, which is z = 0 unless the file's origin is elsewhere in the body. Panels
/// that lie there give way, unless they close it: those of an interior free surface seldom meet the hull's.
/// Returns the lid's height.
pub fn close(soup: &mut Soup) -> Option<f32> {
    let [least, greatest] = soup.bounds();
    let (size, top) = ((greatest - least).max_element(), greatest.z);
    let tolerance = (1e-3 * size).min(0.01 * (top - least.z));
    let is_on_top = |corner: &Corner| soup.points[corner.point as usize].z >= top - tolerance;
    let is_flat = |face: &&Triangle| {
        let [a, b, c] = soup.positions(face);
        let normal = (b - a).cross(c - a);
        face.corners.iter().all(is_on_top) && normal.z.abs() > normal.xy().length()
    };
    let (flat, hull): (Vec<Triangle>, Vec<Triangle>) = soup.triangles.iter().partition(is_flat);
    let waterline = free_sides(&hull, is_on_top);
    if waterline.len() > MAX_EAR_CORNERS || waterline == free_sides(&flat, is_on_top) {
        return None;
    }
    let outlines = outlines(&waterline, &soup.points, WIDEST_GAP * size)?;
    let lid = fill(&outlines, &soup.points);
    if lid.is_empty() {
        return None;
    }
    // About a point of the lid, the hull alone has the whole volume, which is negative if it faces inward.
    let from_lid = |face: &Triangle| soup.positions(face).map(|point| (point - greatest).as_dvec3());
    let volume: f64 = hull.iter().map(from_lid).map(|[a, b, c]| a.dot(b.cross(c))).sum();
    soup.triangles = hull;
    soup.triangles.extend(lid.into_iter().map(|[a, b, c]| {
        let points = if volume < 0.0 { [a, c, b] } else { [a, b, c] };
        Triangle { corners: points.map(|point| Corner { point, normal: NONE, uv: NONE }), material: NONE }
    }));
    Some(if top.abs() <= tolerance { 0.0 } else { top })
}

/// The sides on top that an odd number of these triangles have, in order.
fn free_sides(triangles: &[Triangle], is_on_top: impl Fn(&Corner) -> bool) -> Vec<[u32; 2]> {
    let sides = triangles.iter().flat_map(|&Triangle { corners: [a, b, c], .. }| [[a, b], [b, c], [c, a]]);
    let on_top = sides.filter(|ends| ends[0].point != ends[1].point && ends.iter().all(&is_on_top));
    let mut sides: Vec<_> = on_top.map(|[a, b]| [a.point.min(b.point), a.point.max(b.point)]).collect();
    sides.sort_unstable();
    sides.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect()
}

/// Joins sides into loops. `None` if one cannot be closed.
fn outlines(sides: &[[u32; 2]], points: &[Vec3], widest_gap: f32) -> Option<Vec<Vec<u32>>> {
    let mut neighbours: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    let join = |neighbours: &mut BTreeMap<u32, Vec<u32>>, [a, b]: [u32; 2]| {
        [(a, b), (b, a)].into_iter().for_each(|(from, to)| neighbours.entry(from).or_default().push(to));
    };
    sides.iter().for_each(|&side| join(&mut neighbours, side));
    // Patches that were meshed apart do not quite meet.
    let mut ends: Vec<u32> =
        neighbours.iter().filter(|(_, others)| others.len() % 2 == 1).map(|(&end, _)| end).collect();
    while let Some(end) = ends.pop() {
        let gaps = ends.iter().map(|&other| points[other as usize].distance(points[end as usize])).enumerate();
        let (nearest, _) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, gap)| *gap <= widest_gap)?;
        join(&mut neighbours, [end, ends.swap_remove(nearest)]);
    }
    let mut outlines = Vec::new();
    for &[start, _] in sides {
        let (mut outline, mut at) = (Vec::new(), start);
        while let Some(next) = neighbours.get_mut(&at)?.pop() {
            let back = neighbours.get_mut(&next)?;
            back.swap_remove(back.iter().position(|&other| other == at)?);
            outline.push(at);
            at = next;
            if at == start {
                break;
            }
        }
        outlines.extend((outline.len() > 2).then_some(outline));
    }
    Some(outlines)
}

/// Triangles that face up. An outline within an odd number of others is a moonpool, and stays open.
fn fill(outlines: &[Vec<u32>], points: &[Vec3]) -> Vec<[u32; 3]> {
    let at = |point: u32| points[point as usize].xy();
    let is_within = |point: Vec2, outline: &[u32]| {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&a, &b)| (at(a) - point, at(b) - point));
        sides.filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > a.y)).count() % 2 == 1
    };
    let around = |own: usize| {
        let point = at(outlines[own][0]).midpoint(at(outlines[own][1]));
        (0..outlines.len()).filter(|&other| other != own && is_within(point, &outlines[other])).collect()
    };
    let around: Vec<Vec<usize>> = (0..outlines.len()).map(around).collect();
    let (mut earcut, mut indices, mut triangles) = (Earcut::new(), Vec::<usize>::new(), Vec::new());
    for outer in (0..outlines.len()).filter(|&outline| around[outline].len().is_multiple_of(2)) {
        let (mut corners, mut holes) = (outlines[outer].clone(), Vec::new());
        for (outline, others) in outlines.iter().zip(&around) {
            if others.len() == around[outer].len() + 1 && others.binary_search(&outer).is_ok() {
                holes.push(corners.len());
                corners.extend(outline);
            }
        }
        earcut.earcut(corners.iter().map(|&point| at(point).as_dvec2().to_array()), &holes, &mut indices);
        // It gives them anticlockwise.
        triangles.extend(indices.as_chunks::<3>().0.iter().map(|three| three.map(|index| corners[index])));
    }
    triangles
}
