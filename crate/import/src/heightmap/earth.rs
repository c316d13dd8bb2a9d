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
pub fn web_mercator_scale(northing: f64) -> f64 {
    1.0 / (northing / EQUATORIAL_RADIUS).cosh()
}

/// As a share of the equator's.
pub fn parallel_radius(latitude: f64) -> f64 {
    cell_in_metres([360.0, 0.0], latitude)[0] / EQUATOR
}

/// Of a northing in the Mercator projection that is true at the equator. Snyder, Map Projections (1987), eq. 7-9.
pub fn mercator_latitude(northing: f64) -> f64 {
    let eccentricity = ECCENTRICITY_SQUARED.sqrt();
    let better = |latitude: f64, _| {
        (northing / EQUATORIAL_RADIUS + eccentricity * (eccentricity * latitude.sin()).atanh()).sinh().atan()
    };
    (0..4).fold(0.0, better).to_degrees()
}
