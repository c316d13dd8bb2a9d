//! The sloop's curves on its starboard side, in metres. `along` runs from 0 at the transom to 1 at the stem.

use glam::{FloatExt, Vec3};
use std::f32::consts::FRAC_PI_2;

pub const LENGTH: f32 = 8.0;
pub const MAST: f32 = -0.75;
pub const MASTHEAD: f32 = 10.9;
pub const RUDDER: Vec3 = Vec3::new(0.0, -0.55, 3.15);

pub fn sheer(along: f32) -> Vec3 {
    let forward = ((along - 0.42) / 0.58).max(0.0);
    let breadth = (1.0 - forward.powf(2.1)) * (1.0 - 1.5 * (0.42 - along).max(0.0).powi(2));
    Vec3::new(1.36 * breadth, 0.74 + 0.3 * along * along, LENGTH * (0.5 - along))
}

/// The bottom is shorter than the deck, which rakes the stem.
pub fn keel(along: f32) -> Vec3 {
    let rocker = if along < 0.5 { 0.56 * (1.0 - 2.0 * along).powf(1.9) } else { 0.47 * (2.0 * along - 1.0).powf(2.6) };
    Vec3::new(0.0, rocker - 0.42, LENGTH / 2.0 - 7.5 * along)
}

/// Round the bilge, from the keel at `up` = 0 to the sheer at 1.
pub fn section(along: f32, up: f32) -> Vec3 {
    let (low, high) = (keel(along), sheer(along));
    let (sin, cos) = (FRAC_PI_2 * up).sin_cos();
    let height = 1.0 - cos.max(0.0).powf(0.85);
    low.lerp(high, if up == 1.0 { 1.0 } else { height }).with_x(high.x * sin.powf(0.85))
}

/// The cambered deck, from the centre line at `out` = 0 to the sheer at 1.
pub fn deck(along: f32, out: f32) -> Vec3 {
    let edge = sheer(along);
    Vec3::new(edge.x * out, edge.y + 0.07 * edge.x * (1.0 - out * out), edge.z)
}

/// A foil that hangs under the hull: its leading and trailing edges and its height, at the root and at the tip.
pub type Fin = [[f32; 3]; 2];
pub const FINS: [Fin; 2] = [[[-0.85, 0.75, -0.38], [-0.25, 0.7, -1.6]], [[2.88, 3.45, -0.05], [3.05, 3.4, -1.15]]];

/// From the leading edge at `chord` = 0 to the trailing one at 1, and from the root at `down` = 0 to the tip.
pub fn on_fin([root, tip]: Fin, chord: f32, down: f32) -> Vec3 {
    let [leading, trailing, y] = [0, 1, 2].map(|index| root[index].lerp(tip[index], down));
    Vec3::new(0.14 * (trailing - leading) * chord.sqrt() * (1.0 - chord), y, leading.lerp(trailing, chord))
}
