//! The hull's curves on its starboard side, in metres. `along` runs from 0 at the transom to 1 at the stem.

use glam::Vec3;

pub const LENGTH: f32 = 5.5;
/// Where the cockpit starts and ends, and the height of its floor.
pub const COCKPIT: [f32; 2] = [0.08, 0.64];
pub const SOLE: f32 = 0.3;
/// Where the keel and the chines meet the stem.
const KNUCKLE_HEIGHT: f32 = 0.6;

/// 0 aft of `start`, then rising to 1 at the stem.
fn past(start: f32, along: f32) -> f32 {
    ((along - start) / (1.0 - start)).clamp(0.0, 1.0)
}

/// The bottom is shorter than the deck, which rakes the stem.
fn bottom_z(along: f32) -> f32 {
    LENGTH / 2.0 - 5.08 * along
}

pub fn keel(along: f32) -> Vec3 {
    Vec3::new(0.0, KNUCKLE_HEIGHT * past(0.55, along).powf(3.6), bottom_z(along))
}

/// Parallel to the keel over the after 40%, at 13° of deadrise: the surface that the boat planes on.
pub fn chine(along: f32) -> Vec3 {
    let taper = 1.0 - past(0.4, along).powf(2.3);
    Vec3::new(0.93 * taper, KNUCKLE_HEIGHT - 0.385 * taper, bottom_z(along))
}

pub fn sheer(along: f32) -> Vec3 {
    let breadth = (1.0 - past(0.38, along).powf(2.7)).powf(0.8) - 0.7 * (0.38 - along).max(0.0).powi(2);
    Vec3::new(1.08 * breadth, 0.86 + 0.1 * along + 0.2 * along * along, LENGTH * (0.5 - along))
}

/// From the chine at `up` = 0 to the sheer at 1: a little rounded aft, and hollow where the bow flares.
pub fn topside(along: f32, up: f32) -> Vec3 {
    let (low, high) = (chine(along), sheer(along));
    let hollow = (0.9 * past(0.35, along) - 0.45) * up * (1.0 - up);
    low.lerp(high, up).with_x(low.x + (high.x - low.x) * (up - 1.6 * hollow))
}

/// The cambered deck, from the centre line at `out` = 0 to the sheer at 1.
pub fn deck(along: f32, out: f32) -> Vec3 {
    let edge = sheer(along);
    Vec3::new(edge.x * out, edge.y + 0.11 * edge.x * (1.0 - out * out), edge.z)
}

/// The `out` of the cockpit's rim.
pub const COAMING: f32 = 0.82;

pub fn sole_edge(along: f32) -> Vec3 {
    Vec3::new(0.84 * chine(along).x, SOLE, sheer(along).z)
}
