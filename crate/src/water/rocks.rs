//! The convex parts of fixed objects, as the water meets them.

use crate::shape::{Build, Collider};
use glam::{DQuat, DVec2, DVec3, DVec4, Vec3Swizzles, Vec4};
use std::f64::consts::TAU;
use std::rc::Rc;

/// A capsule stands for balls this share of its radius apart, up to so many.
const BALL_SPACING: f64 = 0.5;
const MAX_BALLS: f64 = 256.0;
/// Of the outline of a round section.
const ROUND_SIDES: u32 = 48;

pub struct FixedSolid {
    pub build: Rc<Build>,
    pub position: DVec3,
    pub rotation: DQuat,
}

impl FixedSolid {
    pub(super) fn rocks(&self) -> impl Iterator<Item = Rock> {
        self.build.colliders.iter().map(|collider| Rock::new(collider, self.position, self.rotation))
    }
}

#[derive(Clone, PartialEq)]
pub struct Rock {
    /// Seen from above.
    pub bounds: [DVec2; 2],
    /// Its bottom and top.
    pub heights: [f64; 2],
    planes: Vec<DVec4>,
    /// With no planes, it is all that lies within `rounding` of this line.
    axis: [DVec3; 2],
    pub rounding: f64,
}

impl Rock {
    fn new(collider: &Collider, position: DVec3, rotation: DQuat) -> Self {
        let corners: Vec<DVec3> = collider.corners.iter().map(|&corner| position + rotation * corner).collect();
        let grow = |[low, high]: [DVec3; 2], &corner: &DVec3| [low.min(corner), high.max(corner)];
        let [low, high] = corners.iter().fold([DVec3::MAX, DVec3::MIN], grow);
        let [low, high] = [low - collider.rounding, high + collider.rounding];
        let placed = |plane: &DVec4| {
            let normal = rotation * plane.truncate();
            normal.extend(plane.w + normal.dot(position))
        };
        Self {
            bounds: [low.xz(), high.xz()],
            heights: [low.y, high.y],
            planes: collider.planes.iter().map(placed).collect(),
            axis: [corners[0], corners[corners.len() - 1]],
            rounding: collider.rounding,
        }
    }

    /// Its planes, or else the ends of its axis, with x and z from `anchor`.
    pub fn entries(&self, anchor: DVec2) -> Vec<Vec4> {
        let anchor = DVec3::new(anchor.x, 0.0, anchor.y);
        let moved = |plane: &DVec4| plane.with_w(plane.w - plane.truncate().dot(anchor)).as_vec4();
        if self.planes.is_empty() {
            self.axis.map(|end| (end - anchor).as_vec3().extend(0.0)).into()
        } else {
            self.planes.iter().map(moved).collect()
        }
    }

    /// Its bottom and top over a point.
    pub fn heights_at(&self, point: DVec2) -> Option<[f64; 2]> {
        let [bottom, top] = if self.planes.is_empty() { self.of_balls(point) } else { self.of_planes(point) };
        (bottom < top).then_some([bottom, top])
    }

    /// The convex outline of its section at a level, turning from +x toward +z. It is empty if it has none.
    pub fn waterline(&self, level: f64) -> Vec<DVec2> {
        let [low, high] = self.bounds;
        let square = vec![low, low.with_x(high.x), high, low.with_y(high.y)];
        let of_planes = self.planes.iter().map(|plane| (plane.truncate().xz(), plane.w - plane.y * level));
        let around = (0..ROUND_SIDES).filter(|_| self.planes.is_empty()).map(|side| {
            let outward = DVec2::from_angle(TAU * f64::from(side) / f64::from(ROUND_SIDES));
            let reach = |middle: DVec3| {
                let left = self.rounding.powi(2) - (middle.y - level).powi(2);
                (left > 0.0).then(|| outward.dot(middle.xz()) + left.sqrt())
            };
            (outward, self.balls().filter_map(reach).fold(-1e30, f64::max))
        });
        of_planes.chain(around).fold(square, |outline, (outward, reach)| clipped(&outline, outward, reach))
    }

    fn balls(&self) -> impl Iterator<Item = DVec3> {
        let [from, to] = self.axis;
        let spans = (from.distance(to) / (BALL_SPACING * self.rounding)).ceil().min(MAX_BALLS);
        (0..=spans as u32).map(move |ball| from.lerp(to, f64::from(ball) / spans.max(1.0)))
    }

    fn of_balls(&self, point: DVec2) -> [f64; 2] {
        self.balls().fold([f64::MAX, f64::MIN], |[bottom, top], middle| {
            let left = self.rounding.powi(2) - middle.xz().distance_squared(point);
            if left > 0.0 {
                [bottom.min(middle.y - left.sqrt()), top.max(middle.y + left.sqrt())]
            } else {
                [bottom, top]
            }
        })
    }

    fn of_planes(&self, point: DVec2) -> [f64; 2] {
        self.planes.iter().fold([f64::MIN, f64::MAX], |[bottom, top], plane| {
            let room = plane.w - plane.truncate().xz().dot(point);
            // An upright face acts as a roof that is very steep.
            if plane.y > -1e-9 {
                [bottom, top.min(room / plane.y.max(1e-9))]
            } else {
                [bottom.max(room / plane.y), top]
            }
        })
    }
}

/// What of a convex outline lies within `reach` along `outward` (Sutherland and Hodgman 1974).
fn clipped(outline: &[DVec2], outward: DVec2, reach: f64) -> Vec<DVec2> {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let corners = sides.flat_map(|(&from, &to)| {
        let [start, end] = [from, to].map(|corner| corner.dot(outward) - reach);
        [(start <= 0.0).then_some(from), (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))]
    });
    corners.flatten().collect()
}
