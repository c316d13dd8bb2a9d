//! Closes seams at which one side has corners that the other lacks (T-junctions), as where two faces of a CAD model
//! were cut into triangles apart.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3};

use crate::mesh::Distinct;
use crate::mesh::surface::{Fans, Side, Surface};

/// Tests of a corner against a side, which bounds the time.
const MAX_TESTS: usize = 40_000_000;
/// A corner may lie off a side by this share of its distance from the side's nearer end.
const MAX_BEND: f64 = 0.2;

/// The corners of free sides, by the cube that each lies in.
struct Corners {
    side: f64,
    points: Distinct<u32>,
    cells: Distinct<IVec3>,
    members: Fans,
}

impl Corners {
    fn of(surface: &Surface, free: &[Side], side: f64) -> Self {
        let points: Distinct<u32> = free.iter().flat_map(|side| [side.from, side.to]).collect();
        let mut cells = Distinct::default();
        let cell_of = |&point: &u32| cells.insert_full((surface.points[point as usize] / side).floor().as_ivec3()).0;
        let cell_of: Vec<usize> = points.iter().map(cell_of).collect();
        let members = Fans::new(cells.len(), cell_of.iter().map(|&cell| cell as u32));
        Self { side, points, cells, members }
    }

    /// All that are within `reach` of a line, and more. Some come twice.
    fn near(&self, [from, to]: [DVec3; 2], reach: f64) -> impl Iterator<Item = u32> {
        let steps = (from.distance(to) / self.side).ceil().max(1.0);
        let cells = (0..steps as usize).flat_map(move |step| {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f64 / steps));
            let [low, high] = [a.min(b) - reach, a.max(b) + reach].map(|end| (end / self.side).floor().as_ivec3());
            let row = move |x, y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z));
            (low.x..=high.x).flat_map(move |x| (low.y..=high.y).flat_map(move |y| row(x, y)))
        });
        let members = cells.filter_map(|cell| self.cells.get_index_of(&cell));
        members.flat_map(|cell| self.members.around(cell as u32)).map(|&member| self.points[member as usize])
    }
}

/// Splits each free side at the corners of other free sides that lie within `gap` of it. Returns how many there were.
pub fn stitch(surface: &mut Surface, gap: f64) -> usize {
    let mut free = Vec::new();
    surface.for_each_edge(|sides| free.extend(if let [side] = sides { Some(*side) } else { None }));
    let ends = |side: &Side| [side.from, side.to].map(|point| surface.points[point as usize]);
    let length: f64 = free.iter().map(ends).map(|[from, to]| from.distance(to)).sum();
    let corners = Corners::of(surface, &free, (length / free.len() as f64).max(2.0 * gap));

    // By triangle, each corner to add after how far round the triangle it is, from 0 to 3.
    let mut added = BTreeMap::<u32, Vec<(f64, u32)>>::new();
    let mut tests = 0;
    for side in &free {
        let (triangle, [from, to]) = (surface.triangles[side.triangle as usize], ends(side));
        let start = triangle.iter().position(|&point| point == side.from).unwrap_or(0) as f64;
        for point in corners.near([from, to], gap).take(MAX_TESTS - tests) {
            tests += 1;
            let place = surface.points[point as usize];
            let share = (place - from).dot(to - from) / from.distance_squared(to);
            let allowed = MAX_BEND * share.min(1.0 - share) * from.distance(to);
            if place.distance(from.lerp(to, share)) < allowed.min(gap) && !triangle.contains(&point) {
                added.entry(side.triangle).or_default().push((start + share, point));
            }
        }
    }

    let mut count = 0;
    for (index, mut outline) in added {
        let triangle = surface.triangles[index as usize];
        outline.extend([0.0, 1.0, 2.0].into_iter().zip(triangle));
        outline.sort_by(|a, b| a.0.total_cmp(&b.0));
        let outline: Distinct<u32> = outline.into_iter().map(|(_, point)| point).collect();
        count += outline.len() - 3;
        let hub = surface.points.len() as u32;
        surface.points.push(surface.positions(triangle).iter().sum::<DVec3>() / 3.0);
        surface.triangles[index as usize] = [outline[outline.len() - 1], outline[0], hub];
        surface.triangles.extend((1..outline.len()).map(|at| [outline[at - 1], outline[at], hub]));
    }
    count
}
