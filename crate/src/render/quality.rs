//! What each quality level spends. It changes the picture, never the physics.

use crate::constants::{IS_LAVISH, IS_PLAIN};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Low,
    Medium,
    High,
    Ultra,
}

#[derive(Clone, Copy)]
pub struct Budget {
    /// A tile is split when it is nearer than this many of its sides, on a picture 360 pixels high at 50 degrees.
    /// A level of the wave pages is then 4 x `detail` pages across: 258 texels at `High`.
    pub detail: f64,
    /// Bands of waves shorter than this many pixels are left to roughness.
    pub detail_pixels: f32,
    pub anisotropy: u16,
    pub cloud_steps: u32,
    pub shaft_steps: u32,
    pub sky_map_texels: u32,
    /// The frames that a still is the mean of.
    pub still_samples: u32,
    /// How far and how finely plants and boulders are drawn, against `Ultra`.
    pub planting: f32,
}

impl Quality {
    pub fn named(name: &str) -> Option<Self> {
        let levels = [("low", Self::Low), ("medium", Self::Medium), ("high", Self::High), ("ultra", Self::Ultra)];
        levels.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, level)| level)
    }

    /// The bits of `FEATURES` that the level sets.
    pub fn features(self) -> u32 {
        match self {
            Self::Low => IS_PLAIN,
            Self::Ultra => IS_LAVISH,
            _ => 0,
        }
    }

    /// The share of the canvas's side at which a moving picture is drawn.
    pub fn moving_scale(self) -> f32 {
        if self == Self::Low { 2.0 / 3.0 } else { 1.0 }
    }

    pub fn budget(self) -> Budget {
        let (detail, detail_pixels, anisotropy, cloud_steps, shaft_steps, sky_map_texels, still_samples, planting) =
            match self {
                Self::Low => (1.6, 4.0, 1, 1, 4, 64, 1, 0.0),
                Self::Medium => (2.2, 3.0, 2, 2, 8, 128, 4, 0.2),
                Self::High => (2.8, 2.2, 4, 3, 14, 256, 8, 0.35),
                Self::Ultra => (4.0, 1.8, 16, 3, 40, 512, 16, 1.0),
            };
        Budget { detail, detail_pixels, anisotropy, cloud_steps, shaft_steps, sky_map_texels, still_samples, planting }
    }
}
