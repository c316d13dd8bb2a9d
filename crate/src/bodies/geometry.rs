//! The shapes that physics reads, as one list of vec4; `shaders/bodies/geometry.wesl` gives its layout.

use super::schedule::LaneShare;
use crate::shape::{Ball, Collider, Form, Hold, Polyhedron, height_over};
use glam::{DVec3, DVec4, Vec3Swizzles, Vec4};
use std::ops::Range;

/// Added mass per wetted area is this times the water's density and the part's width across that area. It gives 0.6 of
/// the displaced mass for a cube, and 1.07 times the potential-flow value for a long strip (Brennen 1982).
const ADDED_DEPTH: f64 = 0.42;
/// The part that a piece of a hold's air belongs to.
const AIR: f32 = -1.0;
const FACET_ENTRIES: usize = 4;

/// Appends one body's shape to the list, measured from its centre of mass.
pub struct Writer<'a> {
    pub entries: &'a mut Vec<Vec4>,
    pub center: DVec3,
}

/// The pieces of a body.
pub struct Pieces {
    pub first: u32,
    /// From the centre of mass.
    pub middles: Vec<DVec3>,
    /// How many each has, and then each of those that only the wind meets.
    pub triangles: Vec<usize>,
}

impl Pieces {
    pub fn nearest(&self, point: DVec3) -> u32 {
        let distances = (0..).zip(self.middles.iter().map(|middle| middle.distance(point)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

pub fn entry(point: DVec3, fourth: f64) -> Vec4 {
    point.extend(fourth).as_vec4()
}

/// Of triangles that face along each axis.
fn added_depths(solid: &Polyhedron) -> DVec3 {
    let [low, high] = solid.bounds();
    let (u, v) = ((high - low).yzx(), (high - low).zxy());
    ADDED_DEPTH * u * v / (u * u + v * v + 1e-30).powf(0.5)
}

impl Writer<'_> {
    /// Indices are kept as floats: they stay far below the 16 million that one counts exactly.
    fn next(&self) -> f32 {
        self.entries.len() as f32
    }

    pub fn append(&mut self, entries: impl IntoIterator<Item = Vec4>) -> Range<u32> {
        let first = self.entries.len() as u32;
        self.entries.extend(entries);
        first..self.entries.len() as u32
    }

    fn add_points(&mut self, points: impl IntoIterator<Item = DVec3>, fourth: f64) -> f32 {
        let center = self.center;
        self.append(points.into_iter().map(|point| entry(point - center, fourth))).end as f32
    }

    fn add_planes(&mut self, planes: &[DVec4]) -> f32 {
        let center = self.center;
        self.append(planes.iter().map(|&plane| entry(plane.truncate(), -height_over(plane, center)))).end as f32
    }

    pub fn add_supports(&mut self, supports: &[Ball]) -> Range<u32> {
        let center = self.center;
        self.append(supports.iter().map(|ball| entry(ball.center - center, ball.radius)))
    }

    pub fn add_colliders(&mut self, colliders: &[Collider]) -> Range<u32> {
        let mut heads = Vec::new();
        for collider in colliders {
            let ball = Ball::around(&collider.corners);
            let first = self.next();
            let end_corner = self.add_points(collider.corners.iter().copied(), collider.rounding);
            let end_edge = self.add_points(collider.edges.iter().flatten().copied(), 0.0);
            heads.push(entry(ball.center - self.center, ball.radius + collider.rounding));
            heads.push(Vec4::new(first, end_corner, end_edge, self.add_planes(&collider.planes)));
        }
        self.append(heads)
    }

    /// Cuts each form, and the air of each hold, into at most `max_each` pieces of about `length`. Only the wind meets
    /// the forms `aloft`.
    pub fn add_pieces(
        &mut self,
        [forms, aloft]: [&[&Form]; 2],
        holds: &[Hold],
        length: f64,
        max_each: usize,
    ) -> Pieces {
        let mut heads = Vec::new();
        for (part, form) in forms.iter().enumerate() {
            heads.append(&mut self.add_form(form, part as f32, length, max_each));
        }
        for hold in holds {
            // The water meets the air only across the hold's mouth, as it does under a capsized hull.
            let mouth = if hold.rim.is_empty() { 0.0 } else { added_depths(&hold.air).y };
            for piece in hold.air.clone().split(length, max_each) {
                heads.push(self.add_facets(
                    &piece,
                    &|normal| if normal.y > 0.999 { mouth } else { 0.0 },
                    AIR,
                    hold.fullness,
                ));
            }
        }
        let middles = heads.iter().map(|[ball, _]| ball.truncate().as_dvec3()).collect();
        aloft.iter().for_each(|form| heads.append(&mut self.add_form(form, AIR, length, 1)));
        let triangles = heads.iter().map(|[_, rest]| (rest.y - rest.x) as usize / FACET_ENTRIES).collect();
        Pieces { first: self.append(heads.into_iter().flatten()).start, middles, triangles }
    }

    fn add_form(&mut self, form: &Form, part: f32, length: f64, max_pieces: usize) -> Vec<[Vec4; 2]> {
        match form {
            Form::Ball(ball) => vec![[entry(ball.center - self.center, ball.radius), Vec4::new(0.0, 0.0, part, 1.0)]],
            // All of it lies in another part.
            Form::Faceted(solid) if solid.faces.is_empty() => Vec::new(),
            Form::Faceted(solid) => {
                let depths = added_depths(solid);
                let pieces = solid.clone().split(length, max_pieces);
                pieces
                    .iter()
                    .map(|piece| self.add_facets(piece, &|normal| depths.dot(normal * normal), part, 1.0))
                    .collect()
            }
        }
    }

    pub fn add_shares(&mut self, shares: &[LaneShare]) -> u32 {
        let numbers = |share: &LaneShare| [share.pieces.start, share.pieces.end, share.rank, share.team_size];
        self.append(shares.iter().map(|share| Vec4::from(numbers(share).map(|number| number as f32)))).start
    }

    pub fn add_holds(&mut self, holds: &[Hold], pieces: &Pieces) -> u32 {
        let mut heads = Vec::new();
        for hold in holds {
            heads.extend(self.add_facets(&hold.air, &|_| 0.0, AIR, hold.fullness));
            let first = self.next();
            for &point in &hold.rim {
                self.add_points([point], f64::from(pieces.nearest(point - self.center)));
            }
            let (end_rim, end_plane) = (self.next(), self.add_planes(&hold.planes));
            heads.push(Vec4::new(first, end_rim, end_plane, hold.capacity() as f32));
        }
        self.append(heads).start
    }

    /// Returns the piece's own two entries. `added_depth` gives that of an outer triangle from its normal.
    fn add_facets(
        &mut self,
        piece: &Polyhedron,
        added_depth: &dyn Fn(DVec3) -> f64,
        part: f32,
        fullness: f64,
    ) -> [Vec4; 2] {
        let (first, Ball { center: middle, radius }) =
            (self.next(), Ball::around(&piece.corners().collect::<Vec<_>>()));
        for face in &piece.faces {
            for [a, b, c] in face.triangles() {
                let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                let added_depth = if face.is_outer { added_depth(normal) } else { 0.0 };
                self.append([entry(a - middle, normal.x), entry(b - middle, normal.y), entry(c - middle, normal.z)]);
                self.entries.push(Vec4::new(added_depth as f32, 0.0, 0.0, 0.0));
            }
        }
        [entry(middle - self.center, radius), Vec4::new(first, self.next(), part, fullness as f32)]
    }
}
