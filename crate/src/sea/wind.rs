//! What a wind does to the sea. Speeds are at 10 m.

/// The WMO's probable wave height for Beaufort force 0 to 12.
const PROBABLE_HEIGHT: [f64; 13] = [0.0, 0.1, 0.2, 0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5, 14.0];
const WIND_AT_FORCE_ONE: f64 = 0.836;

pub fn beaufort_wind(force: f64) -> f64 {
    WIND_AT_FORCE_ONE * force.powf(1.5)
}

/// The inverse of `beaufort_wind`.
pub fn beaufort_force_of_wind(wind: f64) -> f64 {
    (wind / WIND_AT_FORCE_ONE).powf(2.0 / 3.0).min(12.0)
}

pub fn beaufort_height(force: f64) -> f64 {
    let below = (force as usize).min(11);
    PROBABLE_HEIGHT[below] + (PROBABLE_HEIGHT[below + 1] - PROBABLE_HEIGHT[below]) * (force - below as f64)
}

/// The inverse of `beaufort_height`.
pub fn beaufort_force(height: f64) -> f64 {
    let below = PROBABLE_HEIGHT.partition_point(|&probable| probable <= height).clamp(1, 12) - 1;
    let between = (height - PROBABLE_HEIGHT[below]) / (PROBABLE_HEIGHT[below + 1] - PROBABLE_HEIGHT[below]);
    (below as f64 + between).min(12.0)
}

/// The wind at another height, by a power law that fits a neutral boundary layer over the sea.
pub fn wind_at(height: f64, wind: f64) -> f64 {
    wind * (height / 10.0).powf(0.11)
}

/// Share of the sea under whitecaps (Monahan and O'Muircheartaigh 1980), held below the point where the fit runs away.
pub fn whitecap_cover(wind: f64) -> f64 {
    (3.84e-6 * wind.powf(3.41)).min(0.3)
}

/// Slope variance of a clean sea, both axes together (Cox and Munk 1954).
pub fn slope_variance(wind: f64) -> f64 {
    0.003 + 5.12e-3 * wind_at(12.5, wind)
}
