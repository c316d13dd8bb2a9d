//! How the flat world lies on a planet: it is the stereographic map about the origin. `terrain/sphere.wesl` has the twins.

use crate::scene::{Camera, MAX_DISTANCE};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

/// A camera over a planet. The scene gives its target in the flat world, and its position in a straight line from there.
pub struct Viewpoint {
    /// In the flat world, which is level under it.
    pub camera: Camera,
    /// What the picture keeps upright, in the same axes.
    pub upward: DVec3,
    /// From those axes to the planet's.
    pub turn: DQuat,
}

impl Viewpoint {
    pub fn new(camera: &Camera, planet_radius: Option<f64>) -> Self {
        let Some(radius) = planet_radius else {
            return Self { camera: camera.clone(), upward: DVec3::Y, turn: DQuat::IDENTITY };
        };
        let (position, target) = (DVec3::from(camera.position), DVec3::from(camera.target));
        let at_target = DQuat::from_xyzw(target.z, 0.0, -target.x, 2.0 * radius).normalize();
        let from_centre = at_target * (position - target.with_y(-radius));
        let up = from_centre.normalize_or(DVec3::Y);
        let turn = DQuat::from_xyzw(up.z, 0.0, -up.x, (1.0 + up.y).max(1e-12)).normalize();
        let ground = (DVec2::new(-turn.z, turn.x) * (2.0 * radius / turn.w)).clamp_length_max(MAX_DISTANCE);
        let eye = ground.extend(from_centre.length() - radius).xzy();
        let to_eye_axes = turn.inverse() * at_target;
        let target = eye + to_eye_axes * (target - position);
        let camera = Camera { position: eye.into(), target: target.into(), ..camera.clone() };
        Self { camera, upward: to_eye_axes * DVec3::Y, turn }
    }

    pub fn ground_point(&self) -> DVec2 {
        DVec3::from(self.camera.position).xz()
    }
}

/// The direction from the centre through a point of a face, which runs from 0 to 2 each way.
pub fn cube_direction(face: u32, point: DVec2) -> DVec3 {
    let cube = if face > 2 { (point - 1.0).extend(-1.0).zxy() } else { (point - 1.0).extend(1.0).zyx() };
    [cube, cube.zxy(), cube.yzx()][face as usize % 3].normalize()
}
