//! Triangles that share their corners, and the ways to walk and measure them.

use glam::{DMat4, DVec3, DVec4};

#[derive(Clone, Default)]
pub struct Surface {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// One side of one triangle.
#[derive(Clone, Copy)]
pub struct Side {
    pub from: u32,
    pub to: u32,
    pub triangle: u32,
}

/// The triangle's normal, as long as its area.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

pub fn outer_product(v: DVec4) -> DMat4 {
    DMat4::from_cols(v * v.x, v * v.y, v * v.z, v * v.w)
}

/// The least and the greatest corner.
pub fn bounds(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    let start = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    points.into_iter().fold(start, |[least, greatest], point| [least.min(point), greatest.max(point)])
}

impl Surface {
    pub fn positions(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|point| self.points[point as usize])
    }

    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|&triangle| self.positions(triangle))
    }

    pub fn area(&self) -> f64 {
        self.corners().map(|corners| area_vector(corners).length()).sum()
    }

    /// The first moment of the enclosed volume in `xyz`, and that volume in `w`.
    pub fn moments(&self) -> DVec4 {
        self.corners().map(|[a, b, c]| ((a + b + c) / 4.0).extend(1.0) * a.dot(b.cross(c)) / 6.0).sum()
    }

    /// The integral of `(x, y, z, 1)` times its transpose, by tetrahedra from the origin (Tonon 2004).
    pub fn second_moments(&self) -> DMat4 {
        let of_tetrahedron = |[a, b, c]: [DVec3; 3]| {
            let terms = [DVec4::W, a.extend(1.0), b.extend(1.0), c.extend(1.0), (a + b + c).extend(4.0)];
            terms.into_iter().map(outer_product).sum::<DMat4>() * (a.dot(b.cross(c)) / 120.0)
        };
        self.corners().map(of_tetrahedron).sum()
    }

    pub fn volume(&self) -> f64 {
        self.moments().w
    }

    pub fn flip(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    pub fn append(&mut self, other: Self) {
        let first = self.points.len() as u32;
        self.points.extend(other.points);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|point| first + point)));
    }

    /// Renumbers the corners, and drops the triangles that then repeat one. A closed surface stays closed.
    pub fn merge_points(&mut self, new_index: impl Fn(u32) -> u32) {
        self.triangles.retain_mut(|triangle| {
            let [a, b, c] = triangle.map(&new_index);
            *triangle = [a, b, c];
            a != b && b != c && c != a
        });
    }

    /// For each point, the sum of the area vectors around it.
    pub fn point_areas(&self) -> Vec<DVec3> {
        let mut areas = vec![DVec3::ZERO; self.points.len()];
        for &triangle in &self.triangles {
            let area = area_vector(self.positions(triangle));
            triangle.iter().for_each(|&point| areas[point as usize] += area);
        }
        areas
    }

    /// Visits each edge with the sides that lie on it.
    pub fn for_each_edge(&self, mut visit: impl FnMut(&[Side])) {
        let side = |at: u32| {
            let corners = self.triangles[at as usize / 3];
            Side { from: corners[at as usize % 3], to: corners[(at as usize + 1) % 3], triangle: at / 3 }
        };
        let lower_ends = self.triangles.iter().flat_map(|&[a, b, c]| [a.min(b), b.min(c), c.min(a)]);
        let fans = Fans::new(self.points.len(), lower_ends);
        let upper_end = |side: &Side| side.from.max(side.to);
        let mut sides = Vec::new();
        for point in 0..self.points.len() as u32 {
            sides.clear();
            sides.extend(fans.around(point).iter().map(|&at| side(at)));
            sides.sort_unstable_by_key(upper_end);
            sides.chunk_by(|a, b| upper_end(a) == upper_end(b)).for_each(&mut visit);
        }
    }

    /// The sides that no other runs back along. A surface that has none is closed.
    pub fn border(&self) -> Vec<Side> {
        let mut border = Vec::new();
        self.for_each_edge(|sides| border.extend(unmatched(sides)));
        border
    }

    /// How many times the surface wraps round a point.
    pub fn winding(&self, point: DVec3) -> i32 {
        self.corners().map(|corners| crossing_above(corners, point)).sum()
    }
}

/// Of the sides on one edge, those left when each has been paired with one that runs the other way.
pub fn unmatched(sides: &[Side]) -> impl Iterator<Item = Side> {
    let excess: isize = sides.iter().map(|side| if side.from < side.to { 1 } else { -1 }).sum();
    sides.iter().copied().filter(move |side| (side.from < side.to) == (excess > 0)).take(excess.unsigned_abs())
}

/// 1 if a ray straight up from the point leaves through the triangle, -1 if it enters, and 0 if it misses.
pub fn crossing_above(corners: [DVec3; 3], point: DVec3) -> i32 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let weights = DVec3::new(b.cross(c).y, c.cross(a).y, a.cross(b).y);
    let height = weights.dot(DVec3::new(a.y, b.y, c.y));
    i32::from(weights.min_element() > 0.0 && height > 0.0) - i32::from(weights.max_element() < 0.0 && height < 0.0)
}

/// For each point, where in a list of points it appears.
pub struct Fans {
    starts: Vec<u32>,
    places: Vec<u32>,
}

impl Fans {
    pub fn new(point_count: usize, points: impl Iterator<Item = u32> + Clone) -> Self {
        // Counted two slots on, so that filling leaves each start in its own slot.
        let mut starts = vec![0_u32; point_count + 2];
        points.clone().for_each(|point| starts[point as usize + 2] += 1);
        (2..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        let mut places = vec![0; starts[point_count + 1] as usize];
        points.enumerate().for_each(|(place, point)| {
            let next = &mut starts[point as usize + 1];
            places[*next as usize] = place as u32;
            *next += 1;
        });
        Self { starts, places }
    }

    pub fn around(&self, point: u32) -> &[u32] {
        &self.places[self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize]
    }
}

/// Disjoint sets of indices, each known by its least member.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn leader(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each member's group, numbered from 0, and the number of groups.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A member points to a lesser one, which by now holds its group's number.
        for member in 0..self.0.len() {
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member { count } else { self.0[parent] };
            count += u32::from(parent == member);
        }
        (self.0, count as usize)
    }
}
