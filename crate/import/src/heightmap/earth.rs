//! Map coordinates to metres on the ground.

use std::f64::consts::TAU;

/// Of the WGS 84 ellipsoid.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
pub const EQUATOR: f64 = TAU * EQUATORIAL_RADIUS;

/// A cell's sides, east and north, from degrees to metres.
pub fn cell_in_metres([east, north]: [f64; 2], latitude: f64) -> [f64; 2] {
    // At a pole a cell would have no width.
    let (sine, cosine) = latitude.clamp(-89.0, 89.0).to_radians().sin_cos();
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    let radius_across = EQUATORIAL_RADIUS / squeeze.sqrt();
    let radius_along = radius_across * (1.0 - ECCENTRICITY_SQUARED) / squeeze;
    [east.to_radians() * radius_across * cosine, north.to_radians() * radius_along]
}

/// Metres on the ground for each of Web Mercator, this many of those north of the equator.
pub fn mercator_scale(northing: f64) -> f64 {
    1.0 / (northing / EQUATORIAL_RADIUS).cosh()
}
