//! What the tests of the drawn surface share: cameras, pictures and picks.

use crate::support::{World, ocean};
use glam::{DVec2, DVec3, UVec2};
use serde_json::{Value, json};
use spindrift::engine::Picked;
use spindrift::render::Quality;

/// The wave systems that follow a sea state.
pub const SYSTEMS: [&str; 2] = ["spectral", "fft"];
pub const YEAR: f64 = 365.25 * 86_400.0;
/// 1,000 km out along each axis, and on no cell's corner.
pub const FAR: DVec2 = DVec2::new(1_000_013.0, -1_000_029.0);

pub type Pixel = [u8; 4];

/// An ocean of one wave field under a clear sky, drawn as the debug view `view`.
pub fn sea(system: &str, field: Value, view: &str) -> Value {
    let mut scene = ocean(json!({ "system": system, "sea": [field] }));
    scene["render"] = json!({ "debug": view });
    scene["sky"] = json!({ "clouds": 0 });
    scene
}

pub fn above(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

impl World {
    /// Moves the camera as orbiting does, which leaves the scene as it is.
    pub fn look(&self, from: DVec3, along: DVec3, fov: f64) {
        self.with(move |engine| {
            engine.camera.position = from.into();
            engine.camera.target = (from + along).into();
            engine.camera.fov = fov;
        });
    }

    /// With all its samples. It leaves the shared engine at `high`.
    pub fn still(&self, size: UVec2, quality: Quality) -> Vec<Pixel> {
        self.still_of(size, quality, quality.budget().still_samples)
    }

    pub fn still_of(&self, size: UVec2, quality: Quality, samples: u32) -> Vec<Pixel> {
        self.with(move |engine| {
            engine.set_quality(quality);
            let picture = pollster::block_on(engine.still(size, samples)).unwrap();
            engine.set_quality(Quality::High);
            picture
        })
    }

    /// One sample, at `high`.
    pub fn picture(&self, width: u32, height: u32) -> Vec<Pixel> {
        self.with(move |engine| pollster::block_on(engine.snapshot(UVec2::new(width, height)))).unwrap()
    }

    /// Draws a tiny frame, and leaves the shared engine at `high`.
    pub fn draw_at(&self, quality: Quality) {
        self.still_of(UVec2::new(32, 18), quality, 1);
    }

    /// `point` runs from 0 to 1 across and down the last picture.
    pub fn pick(&self, point: DVec2) -> Option<Picked> {
        self.with(move |engine| pollster::block_on(engine.pick_in_snapshot(point))).unwrap()
    }
}

/// Each pixel is the mean of `factor` squared.
pub fn reduced(picture: &[Pixel], width: usize, factor: usize) -> Vec<Pixel> {
    let pixel = |index: usize| {
        let corner = index / (width / factor) * factor * width + index % (width / factor) * factor;
        let samples = || (0..factor * factor).map(|sample| picture[corner + sample / factor * width + sample % factor]);
        [0, 1, 2, 3].map(|channel| {
            crate::support::mean(&samples().map(|pixel| f64::from(pixel[channel])).collect::<Vec<_>>()).round() as u8
        })
    };
    (0..picture.len() / (factor * factor)).map(pixel).collect()
}

/// The mean difference of two pictures, in levels of one channel.
pub fn change(a: &[Pixel], b: &[Pixel]) -> f64 {
    let of_pixel =
        |(a, b): (&Pixel, &Pixel)| (0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel]))).sum::<f64>();
    a.iter().zip(b).map(of_pixel).sum::<f64>() / (3 * a.len()) as f64
}

pub fn root_mean_square(values: impl IntoIterator<Item = f64>) -> f64 {
    let squares: Vec<f64> = values.into_iter().map(|value| value * value).collect();
    crate::support::mean(&squares).sqrt()
}
