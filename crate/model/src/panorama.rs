//! The upper half of a photographed sky, with its sun taken out to be a light of its own.

use crate::Point;

/// It is scaled so that `sky_light` has a luminance of 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panorama {
    pub size: [u32; 2],
    /// Mip levels in `rgb9e5ufloat`. Rows run from the zenith to the horizon, and the middle column is north.
    pub levels: Vec<Vec<u32>>,
    /// Toward the sun, or with none toward the brightest of the sky.
    pub sun_direction: Point,
    /// The sun's irradiance.
    pub sunlight: Point,
    /// Irradiance from the rest of the sky on level ground, over pi.
    pub sky_light: Point,
    /// The root mean square of the luminance, most of all near the horizon, which a camera meters.
    pub low_sky: f32,
}
