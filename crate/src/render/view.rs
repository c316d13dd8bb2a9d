//! A camera as one frame sees it: everything relative to the eye.

use super::frame::FrameContext;
use super::globe;
use super::sampling::Sample;
use crate::constants::EARTH_RADIUS;
use crate::gpu::Place;
use crate::terrain::Viewpoint;
use glam::{DQuat, DVec2, DVec3, DVec4, IVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};

/// The pixel for which a quality's `detail` is stated: 360 of them in 50 degrees.
const REFERENCE_PIXEL_ANGLE: f64 = 0.002_59;
const REFERENCE_REACH: f64 = 180.0 * REFERENCE_PIXEL_ANGLE;

records! {
    in "render/water";
    /// `shaders/render/camera.wesl` explains the fields.
    CameraRecord {
        view_projection: Mat4,
        previous_projection: Mat4,
        right: Vec3,
        pixel_angle: f32,
        up: Vec3,
        bend: f32,
        forward: Vec3,
        near: f32,
        eye: Vec3,
        pick_tag: f32,
        cell: IVec2,
        viewport: Vec2,
        jitter: Vec2,
        turn: f32,
        detail_bias: f32,
        mirror_height: f32,
        padding: [u32; 3],
    }
}

pub struct View {
    pub eye: DVec3,
    pub place: Place,
    pub size: UVec2,
    pub forward: DVec3,
    /// To the picture's right and top edges, at distance 1.
    pub right: DVec3,
    pub up: DVec3,
    pub near: f64,
    pub pixel_angle: f64,
    pub planet_radius: f64,
    /// From the flat world's axes to the planet's.
    pub turn: DQuat,
    /// `None` for a frame that is not joined to others.
    pub sampling: Option<Sampling>,
}

#[derive(Clone, Copy)]
pub struct Sampling {
    jitter: Vec2,
    turn: f32,
    /// The finest detail that the joined frames show, in pixels.
    finest: f32,
}

impl View {
    pub fn of(context: &FrameContext) -> Self {
        let (Viewpoint { camera, upward, turn, .. }, size) = (&context.viewpoint, context.size);
        let eye = DVec3::from(camera.position);
        let forward = (DVec3::from(camera.target) - eye).try_normalize().unwrap_or(DVec3::NEG_Z);
        let upward = context.host.map_or(*upward, |host| DQuat::from_rotation_arc(DVec3::Y, *upward) * host.up);
        // A smaller picture is stretched over the canvas, whatever its own sides were rounded to.
        let shown = context.shown_size.as_dvec2();
        let aspect = context.host.map_or(shown.x / shown.y, |host| host.aspect);
        let right = forward.cross(upward).try_normalize().unwrap_or(DVec3::X);
        let reach = (camera.fov.to_radians() / 2.0).tan();
        Self {
            eye,
            place: Place::of(eye.xz()),
            size,
            forward,
            right: right * reach * aspect,
            up: right.cross(forward) * reach,
            near: 0.2,
            pixel_angle: 2.0 * reach / f64::from(size.y),
            planet_radius: context.world.terrain.planet_radius().unwrap_or(f64::from(EARTH_RADIUS)),
            turn: *turn,
            sampling: None,
        }
    }

    /// As one of the frames that are joined.
    pub fn sampled(self, context: &FrameContext) -> Self {
        let (sample, scale) = (context.sample, context.size.y as f32 / context.shown_size.y as f32);
        // The selection's outline is drawn from this frame alone, and would tremble.
        let is_steady = context.selected.is_some() && matches!(sample, Sample::Moving { .. });
        let jitter = if is_steady { Vec2::ZERO } else { sample.jitter() };
        Self { sampling: Some(Sampling { jitter, turn: sample.turn(), finest: sample.sharpness() * scale }), ..self }
    }

    /// For what is drawn on the canvas itself.
    pub fn on_canvas(&self, context: &FrameContext) -> Self {
        Self { size: context.shown_size, sampling: None, ..*self }
    }

    /// How far its jitter moves the picture, in normalised device coordinates.
    pub fn shift(&self) -> Vec2 {
        self.sampling.map_or(Vec2::ZERO, |sampling| sampling.jitter * Vec2::new(2.0, -2.0) / self.size.as_vec2())
    }

    /// Where a point of the flat world is drawn, from 0 to 1 across and down the picture; `None` behind the eye.
    pub fn project(&self, context: &FrameContext, point: DVec3) -> Option<DVec2> {
        let (mut offset, radius) = (point - self.eye, self.planet_radius);
        if globe::share(context, self) > 0.5 {
            let to_point = DQuat::from_xyzw(point.z, 0.0, -point.x, 2.0 * radius).normalize();
            offset = self.turn.inverse() * to_point * DVec3::Y * (radius + point.y) - DVec3::Y * (radius + self.eye.y);
        } else {
            offset.y -= offset.xz().length_squared() / (2.0 * radius);
        }
        let (depth, along) = (offset.dot(self.forward), |axis: DVec3| offset.dot(axis) / axis.length_squared());
        (depth > 0.0).then(|| 0.5 + 0.5 * DVec2::new(along(self.right), -along(self.up)) / depth)
    }

    pub fn record(&self, previous: &Self) -> CameraRecord {
        let Sampling { jitter, turn, finest } =
            self.sampling.unwrap_or(Sampling { jitter: Vec2::ZERO, turn: 0.0, finest: 1.0 });
        CameraRecord {
            jitter,
            turn,
            detail_bias: finest.log2(),
            view_projection: Mat4::from_translation(self.shift().extend(0.0)) * self.projection(),
            previous_projection: previous.projection() * Mat4::from_translation((self.eye - previous.eye).as_vec3()),
            right: self.right.as_vec3(),
            pixel_angle: self.pixel_angle as f32 * finest,
            up: self.up.as_vec3(),
            bend: (0.5 / self.planet_radius) as f32,
            forward: self.forward.as_vec3(),
            near: self.near as f32,
            eye: Vec3::new(self.place.offset.x, self.eye.y as f32, self.place.offset.y),
            cell: self.place.cell,
            viewport: self.size.as_vec2(),
            ..CameraRecord::default()
        }
    }

    /// Shows only the pixel about `point`, which runs from 0 to 1 across and down the picture.
    pub fn record_for_pixel(&self, point: DVec2, pick_tag: f32) -> CameraRecord {
        let middle = (2.0 * point - 1.0).as_vec2();
        let zoom = Mat4::from_scale(self.size.as_vec2().extend(1.0))
            * Mat4::from_translation(Vec3::new(-middle.x, middle.y, 0.0));
        CameraRecord { view_projection: zoom * self.projection(), pick_tag, jitter: Vec2::ZERO, ..self.record(self) }
    }

    /// With reversed depth and no far plane, which spreads a float's precision evenly.
    pub fn projection(&self) -> Mat4 {
        let row = |axis: DVec3| (axis / axis.length_squared()).extend(0.0).as_vec4();
        Mat4::from_cols(
            row(self.right),
            row(self.up),
            DVec4::new(0.0, 0.0, 0.0, self.near).as_vec4(),
            row(self.forward),
        )
        .transpose()
    }

    /// How much more detail than on the reference picture a tile deserves. A longer lens gets its full due, a smaller
    /// picture no less, and a very large one only as much as usually fits the limit on tiles, since meeting that limit
    /// makes detail jump.
    pub fn detail_scale(&self) -> f64 {
        let finer = (REFERENCE_PIXEL_ANGLE / self.pixel_angle).max(1.0);
        let zoom = (REFERENCE_REACH / self.up.length()).clamp(1.0, finer);
        // Each doubling of distance that is in view has as many tiles, and a view from above has few.
        let (descent, half_view) = ((-self.forward.y).asin(), self.up.length().atan());
        let sine = |angle: f64| angle.clamp(1e-3, std::f64::consts::FRAC_PI_2).sin();
        let doublings = (sine(descent + half_view) / sine(descent - half_view)).log2();
        let share = if descent > half_view { (doublings + 2.0 * half_view).min(1.0) } else { 1.0 };
        (zoom * (finer / zoom).powf(0.8)).min(3.2 / (share * self.right.length()).sqrt()).max(1.0)
    }

    /// Whether any of a box, given in the flat world, may be in the picture.
    pub fn sees(&self, low: DVec3, high: DVec3) -> bool {
        let (mut low, mut high) = (low - self.eye, high - self.eye);
        let drop = |reach: DVec2| reach.length_squared() / (2.0 * self.planet_radius);
        low.y -= drop(low.xz().abs().max(high.xz().abs()));
        high.y -= drop(DVec2::ZERO.clamp(low.xz(), high.xz()));
        let (middle, half) = (0.5 * (low + high), 0.5 * (high - low));
        self.inward_normals().iter().all(|inward| inward.dot(middle) + inward.abs().dot(half) >= 0.0)
    }

    /// Of the planes through the picture's edges, at any length.
    pub fn inward_normals(&self) -> [DVec3; 4] {
        [self.right, -self.right, self.up, -self.up].map(|edge| self.forward - edge / edge.length_squared())
    }

    /// Distance to where the planet's curve hides something `height` tall, from `eye_height`.
    pub fn horizon(&self, eye_height: f64, height: f64) -> f64 {
        (2.0 * self.planet_radius).sqrt() * (eye_height.max(0.0).sqrt() + height.max(0.0).sqrt())
    }
}
