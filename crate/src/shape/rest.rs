//! How a solid floats at rest in still water.

use super::Build;
use super::polyhedron::bounds_of;
use glam::{DMat2, DMat3, DVec2, DVec3};
use spindrift_hydrodynamics::{Triangle, vector_area};

/// The draft in fresh water differs too little to matter here.
pub const SEA_DENSITY: f64 = 1025.0;
const BALL_RINGS: usize = 8;
/// In radians: the turn by which stiffness is measured, and the most that one round of the search takes.
const NUDGE: f64 = 0.02;
const MAX_TURN: f64 = 0.3;
const ROUNDS: usize = 24;
/// A metacentric height down to this share of the solid's size counts as neutral, as a log's is.
const NEUTRAL: f64 = -0.002;

/// From the centre of mass, in the shape's frame.
pub struct Rest {
    /// Starboard, up and aft.
    pub axes: DMat3,
    /// Of the water.
    pub level: f64,
    pub volume: f64,
    /// In pitch and in roll.
    pub metacentric_heights: DVec2,
}

/// Gives `take` what lies under y = 0 of a triangle.
pub fn under_water(triangle: Triangle, take: &mut dyn FnMut(Triangle)) {
    let wet = triangle.map(|corner| corner.y < 0.0);
    let Some(lone) = (0..3).find(|&at| wet[at] != wet[(at + 1) % 3] && wet[at] != wet[(at + 2) % 3]) else {
        return if wet[0] {
            take(triangle)
        };
    };
    let [a, b, c] = [0, 1, 2].map(|turn| triangle[(lone + turn) % 3]);
    let [p, q] = [b, c].map(|end| a.lerp(end, a.y / (a.y - end.y)).with_y(0.0));
    if wet[lone] {
        take([a, p, q]);
    } else {
        take([p, b, c]);
        take([p, c, q]);
    }
}

/// All that displaces water, from the centre of mass.
struct Float {
    /// Each with the share of its solid that counts.
    triangles: Vec<(Triangle, f64)>,
    volume: f64,
    size: f64,
}

impl Float {
    /// The level at which it displaces its weight with these axes, and then the level way from B to G.
    fn balance(&self, axes: DMat3, guess: f64) -> (f64, DVec2) {
        let turn = axes.transpose();
        let turned: Vec<_> =
            self.triangles.iter().map(|(corners, share)| (corners.map(|at| turn * at), share)).collect();
        let [low, high] = bounds_of(turned.iter().flat_map(|(corners, _)| *corners));
        let (mut bracket, mut level, mut moment) = ([low.y, high.y], guess.clamp(low.y, high.y), DVec3::ZERO);
        for _ in 0..40 {
            let (mut volume, mut waterplane) = (0.0, 0.0);
            moment = DVec3::ZERO;
            for (corners, share) in &turned {
                under_water(corners.map(|corner| corner.with_y(corner.y - level)), &mut |[a, b, c]| {
                    let area = vector_area([a, b, c]) * **share;
                    let tetrahedron = area.dot(a) / 3.0;
                    (volume, waterplane) = (volume + tetrahedron, waterplane - area.y);
                    moment += (a + b + c) * (tetrahedron / 4.0);
                });
            }
            if (volume - self.volume).abs() < 1e-6 * self.volume {
                break;
            }
            bracket[usize::from(volume > self.volume)] = level;
            let next = level + (self.volume - volume) / waterplane;
            level = if bracket[0] < next && next < bracket[1] { next } else { 0.5 * (bracket[0] + bracket[1]) };
        }
        (level, DVec2::new(moment.x, moment.z) / -self.volume)
    }

    /// The same, with the derivative of that way as the vertical leans to starboard and aft.
    fn stiffness(&self, axes: DMat3, guess: f64) -> (f64, DVec2, DMat2) {
        let (level, arm) = self.balance(axes, guess);
        let rate = |lean: DVec2| (self.balance(leaned(axes, lean * NUDGE), level).1 - arm) / NUDGE;
        (level, arm, DMat2::from_cols(rate(DVec2::X), rate(DVec2::Y)))
    }
}

fn axes_from(up: DVec3, aft: DVec3) -> DMat3 {
    let aft = aft.reject_from(up).normalize();
    DMat3::from_cols(up.cross(aft), up, aft)
}

fn leaned(axes: DMat3, lean: DVec2) -> DMat3 {
    axes_from((axes * DVec3::new(lean.x, 1.0, lean.y)).normalize(), axes.z_axis)
}

impl Rest {
    /// The nearest to an attitude that has `up` upward, by Newton's method. `None` if there is no stable one, unless the
    /// body `is_held` from turning. `lengths` says how much each of the shape's axes deserves to run fore and aft.
    pub fn find(build: &Build, mass: f64, center: DVec3, up: DVec3, lengths: DVec3, is_held: bool) -> Option<Self> {
        let solids = build.forms().map(|form| (form.faceted(BALL_RINGS), 1.0));
        let mut triangles = Vec::new();
        for (solid, share) in solids.chain(build.holds.iter().map(|hold| (hold.air.clone(), hold.fullness))) {
            triangles.extend(solid.triangles().map(|corners| (corners.map(|corner| corner - center), share)));
        }
        let float = Float { triangles, volume: mass / SEA_DENSITY, size: lengths.max_element() };
        let lengthwise = |up: DVec3| axes_from(up, DVec3::AXES[(lengths * (0.7 - up * up)).max_position()]);
        let (mut axes, mut level) = (lengthwise(up), 0.0);
        for _ in 0..ROUNDS {
            let (found, arm, stiffness) = float.stiffness(axes, level);
            let heights = DVec2::new(stiffness.y_axis.y, stiffness.x_axis.x);
            let least = 0.5 * (heights.element_sum() - (heights.x - heights.y).hypot(2.0 * stiffness.x_axis.y));
            level = found;
            if arm.length() < 2e-4 * float.size {
                let is_stable = is_held || least > NEUTRAL * float.size;
                let metacentric_heights = heights.max(DVec2::ZERO);
                return is_stable.then_some(Self { axes, level, volume: float.volume, metacentric_heights });
            }
            let steadied = stiffness + DMat2::IDENTITY * (1e-3 * float.size - least).max(0.0);
            axes = lengthwise(leaned(axes, (steadied.inverse() * -arm).clamp_length_max(MAX_TURN)).y_axis);
        }
        None
    }

    /// The outer skin along its axes, with the water at y = 0.
    pub fn skin(&self, build: &Build, center: DVec3) -> Vec<Triangle> {
        let placed = |corner: DVec3| self.axes.transpose() * (corner - center) - DVec3::Y * self.level;
        build.forms().flat_map(|form| form.faceted(BALL_RINGS).mapped(placed).skin().collect::<Vec<_>>()).collect()
    }

    /// Undoes that for a point, which is left measured from the centre of mass.
    pub fn arm_of(&self, point: DVec3) -> DVec3 {
        self.axes * (point + DVec3::Y * self.level)
    }
}
