//! What a file says of its coordinate reference system, as far as that decides a size or a height.

pub mod epsg;
pub mod units;
pub mod wkt;

use super::earth;

/// `None` is what the file leaves unsaid.
#[derive(Debug, Clone, Copy, Default)]
pub struct Crs {
    pub is_geographic: Option<bool>,
    /// Metres in a unit of a projected map.
    pub unit: Option<f64>,
    pub cylinder: Option<Cylinder>,
    /// Metres in a unit of height.
    pub height_unit: Option<f64>,
    pub sense: Option<Sense>,
}

/// Which way the values are positive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Up,
    Down,
    /// They are only called depths, which people write with either sign.
    NamedDepth,
    /// As bathymetry, which is as often heights, and may take in land.
    Doubtful,
}

/// The projections whose lengths are far from those on the ground. False northings are in metres.
#[derive(Debug, Clone, Copy)]
pub enum Cylinder {
    WebMercator,
    Mercator { scale_at_equator: f64, false_northing: f64 },
    Equidistant { parallel: f64, false_northing: f64 },
}

impl Crs {
    /// With what it leaves unsaid taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            is_geographic: self.is_geographic.or(other.is_geographic),
            unit: self.unit.or(other.unit),
            cylinder: self.cylinder.or(other.cylinder),
            height_unit: self.height_unit.or(other.height_unit),
            sense: self.sense.or(other.sense),
        }
    }

    /// Metres on the ground in a unit of the map, east and north, at a northing or a latitude.
    pub fn ground_scale(&self, northing: f64) -> [f64; 2] {
        if self.is_geographic == Some(true) {
            return earth::cell_in_metres([1.0; 2], northing);
        }
        let unit = self.unit.unwrap_or(1.0);
        let shrink = match self.cylinder {
            None => [1.0; 2],
            Some(Cylinder::WebMercator) => [earth::web_mercator_scale(northing * unit); 2],
            Some(Cylinder::Mercator { scale_at_equator, false_northing }) => {
                let latitude = earth::mercator_latitude((northing * unit - false_northing) / scale_at_equator);
                [earth::parallel_radius(latitude) / scale_at_equator; 2]
            }
            Some(Cylinder::Equidistant { parallel, false_northing }) => {
                let latitude = 360.0 * (northing * unit - false_northing) / earth::EQUATOR;
                [earth::parallel_radius(latitude) / earth::parallel_radius(parallel), 1.0]
            }
        };
        shrink.map(|shrink| unit * shrink)
    }
}

impl Cylinder {
    /// A map gives either a parallel of true scale or a scale at the equator (EPSG Guidance Note 7-2, variants B and A).
    pub fn mercator(parallel: f64, scale: f64, false_northing: f64) -> Self {
        let scale_at_equator = if parallel == 0.0 && scale > 0.0 { scale } else { earth::parallel_radius(parallel) };
        Self::Mercator { scale_at_equator, false_northing }
    }
}
