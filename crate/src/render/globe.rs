//! Draws a planet whole, with its sea and air. This picture fades in over the flat world's as the eye leaves the origin.

use super::globe_tiles::GlobeView;
use super::mesh::{ATTRIBUTES, Mesh};
use super::optics::Optics;
use super::view::View;
use super::{Groups, HDR, Shot};
use crate::constants::MOST_HEIGHT;
use crate::gpu::*;
use crate::terrain::Chunks;
use glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles};

/// The sun's irradiance above the air, exposed for the day side.
const SUNLIGHT: f64 = 8.0;
/// The flat world gives way between these heights and between these distances from the origin, in radii. Up to there
/// its paraboloid is within a pixel or two of the sphere.
const FADE_HEIGHTS: [f64; 2] = [0.004, 0.016];
const FADE_DISTANCES: [f64; 2] = [0.08, 0.16];
/// The highest mountains that culling allows for away from the origin, in radii.
const RELIEF: f64 = 0.03;

records! {
    in "render/globe";
    Globe {
        to_eye_axes: Mat4,
        eye: Vec3,
        radius: f32,
        detail_eye: Vec3,
        share: f32,
        sun: Vec3,
        sunlight: f32,
        attenuation: Vec3,
        sea_level: f32,
        deep_reflectance: Vec3,
        slope_variance: f32,
        flat_eye: Vec2,
        sea: u32,
        padding: u32,
    }
}

pub struct GlobePass {
    /// How much of the picture is this one.
    pub share: f32,
    pub mesh: Mesh,
    record: Buffer,
    /// With the capacity of the chunk pool that they bind.
    bindings: Option<(u32, Bindings)>,
    place: Kernel,
    surface: Painter,
    space: Painter,
}

fn share_of(eye: DVec3, height: f64, radius: f64) -> f64 {
    let rise = |value: f64, [low, high]: [f64; 2]| {
        let t = ((value / radius).max(low) / low).ln() / (high / low).ln();
        if t < 1.0 { t * t * (3.0 - 2.0 * t) } else { 1.0 }
    };
    1.0 - (1.0 - rise(height, FADE_HEIGHTS)) * (1.0 - rise(eye.xz().length(), FADE_DISTANCES))
}

impl GlobePass {
    pub fn new(gpu: &Gpu) -> Self {
        let surface = PainterSetup::solid("globe_vertex", "globe_fragment", HDR, ATTRIBUTES);
        let space = PainterSetup::full_screen("space_vertex", "space_fragment", HDR);
        Self {
            share: 0.0,
            mesh: Mesh::new(gpu, 0),
            record: gpu.storage("globe", size_of::<Globe>()),
            bindings: None,
            place: Kernel::new(shader!("render/globe"), "place_globe"),
            surface: Painter::new(shader!("render/globe"), PainterSetup { blend: Blend::Over, ..surface }),
            space: Painter::new(
                shader!("render/globe"),
                PainterSetup { blend: Blend::Over, depth: Depth::Test, ..space },
            ),
        }
    }

    pub fn choose(&mut self, gpu: &Gpu, shot: &Shot, view: &View, detail: f64, sun_heading: Vec2) {
        let (land, radius, turn) = (&shot.waters.land, view.planet_radius, shot.viewpoint.turn);
        self.mesh.selection.clear();
        self.share = 0.0;
        let Some(graph) = land.graph.as_ref().filter(|graph| graph.planet_radius.is_some()) else { return };
        let ocean = shot.waters.bodies.iter().enumerate().rfind(|(_, body)| body.water.is_ocean());
        let level = ocean.map_or(-f64::from(MOST_HEIGHT), |(_, ocean)| ocean.water.level);
        let height = view.eye.y - land.height_at(view.eye.xz()).unwrap_or(0.0).max(level);
        // A small planet keeps its simulated sea up to the height that a large one would.
        self.share = share_of(view.eye, height * (radius / 1e5).clamp(0.1, 1.0), radius) as f32;
        if self.share == 0.0 {
            return;
        }

        let (up, [bottom, top]) = (turn * DVec3::Y, graph.known_range());
        let globe_view = GlobeView {
            eye: up * (1.0 + view.eye.y / radius),
            detail_eye: up * (1.0 + height.max(0.0) / radius),
            inward: view.inward_normals().map(|inward| turn * inward.normalize()),
            radii: [
                1.0 + (bottom / radius).min(-RELIEF).max(level / radius),
                1.0 + (top.max(level) / radius).max(RELIEF),
            ],
        };
        self.mesh.choose(gpu, detail, &mut |selection, detail| globe_view.select(selection, detail));

        let sun = DVec2::from_angle(shot.scene.sky.sun_elevation.to_radians()).as_vec2();
        let mut globe = Globe {
            to_eye_axes: Mat4::from_quat(turn.inverse().as_quat()),
            eye: globe_view.eye.as_vec3(),
            radius: radius as f32,
            detail_eye: globe_view.detail_eye.as_vec3(),
            share: self.share,
            sun: (sun_heading * sun.x).extend(sun.y).xzy(),
            sunlight: (SUNLIGHT * shot.scene.render.exposure.exp2()) as f32,
            sea_level: level as f32,
            flat_eye: view.eye.xz().as_vec2(),
            ..Globe::default()
        };
        if let Some((index, ocean)) = ocean {
            let optics = Optics::of(&ocean.water);
            (globe.attenuation, globe.deep_reflectance) =
                (optics.attenuation.as_vec3(), optics.deep_reflectance().as_vec3());
            // Cox and Munk 1954.
            globe.slope_variance = (0.003 + 0.00512 * DVec2::from(ocean.character.wind).length()) as f32;
            globe.sea = index as u32;
        }
        self.record.write(&[globe]);
    }

    /// The chunks' textures are replaced only when their pool changes size.
    pub fn follow(&mut self, gpu: &Gpu, chunks: &Chunks) {
        let (capacity, [heights, normals]) = (chunks.counts().capacity, chunks.binds());
        self.bindings.take_if(|(bound, _)| *bound != capacity);
        if self.share > 0.0 && self.bindings.is_none() {
            self.bindings = Some((capacity, gpu.bindings(&[heights, normals, Bind::Read(&self.record)])));
        }
    }

    pub fn draw(&self, recorder: &mut Recorder, groups: Groups, picture: Target) {
        let Some((_, own)) = &self.bindings else { return };
        let tiles = [self.mesh.count(), 1, 1];
        recorder.compute("globe mesh").run(
            &self.place,
            &[groups.surface, groups.frame, &self.mesh.bindings, own],
            tiles,
        );
        let clear = self.share == 1.0;
        if !clear {
            recorder.render("globe", Target { color: None, clear: true, ..picture });
        }
        let mut pass = recorder.render("globe", Target { clear, ..picture });
        self.draw_with(&mut pass, &self.surface, groups);
        pass.set(&self.space, &[groups.surface, groups.frame, groups.light, own], 0);
        pass.draw(0..3, 0..1);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        let Some((_, own)) = &self.bindings else { return };
        pass.set(painter, &[groups.surface, groups.frame, groups.light, own], 0);
        self.mesh.draw(pass, 0..self.mesh.count());
    }
}
