//! Turns a raster's cells and heights into metres, by what its file declares, and says what had to be assumed.

use super::crs::{Crs, Sense, units};
use super::{Raster, earth, survey};

/// Where a raster lies, in the units of its map.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub cell: [f64; 2],
    /// West and south.
    pub corner: [f64; 2],
    /// Of the middle row.
    pub northing: f64,
}

impl Placement {
    fn fits_globe(&self, [width, length]: [f64; 2]) -> bool {
        let [west, south] = self.corner;
        west >= -181.0 && west + width <= 361.0 && south >= -91.0 && south + length <= 91.0
    }

    /// For a map with no unit: it is in degrees if it fits on the globe, and in metres would be tiny or a cliff.
    pub fn is_in_degrees(&self, [width, length]: [f64; 2], values: &[f32]) -> bool {
        let ([low, high], [across, _]) = (survey::range(values), self.cell);
        // A grid at 0, 0 was most likely made by hand, and is not in the Gulf of Guinea.
        let is_placed = self.corner != [0.0; 2] && self.fits_globe([width, length]);
        is_placed && across <= 1.0 && (across < 0.01 || f64::from(high - low) > 2.0 * width.max(length))
    }
}

impl Raster {
    /// Its voids must have been marked. Stored values are multiplied by `scale`, and `offset` is added.
    pub(super) fn place(&mut self, placement: Placement, crs: Crs, [scale, offset]: [f64; 2]) {
        self.convert_heights(crs, [scale, offset]);
        let size = [placement.cell[0] * self.columns as f64, placement.cell[1] * self.rows() as f64];
        let is_geographic = crs.is_geographic.unwrap_or_else(|| placement.is_in_degrees(size, &self.values));
        let cell = if is_geographic {
            earth::cell_in_metres(placement.cell, placement.northing)
        } else {
            let ground = crs.ground_scale(placement.northing);
            [0, 1].map(|axis| placement.cell[axis] * ground[axis])
        };
        self.set_cell(cell, map_note(crs, is_geographic, placement.northing));
    }

    pub(super) fn convert_heights(&mut self, crs: Crs, [scale, offset]: [f64; 2]) {
        // Whoever maps in feet measures heights in feet.
        let map_feet = crs.unit.filter(|unit| units::name(*unit) == "feet");
        let unit = crs.height_unit.or(map_feet).unwrap_or(1.0);
        self.rescale(scale * unit, offset * unit);
        self.height_unit = Some(unit);
        self.height_notes.extend(match (crs.height_unit, map_feet) {
            (Some(1.0), _) => None,
            (Some(_), _) => Some(format!("Its heights were turned from {} to metres.", units::name(unit))),
            (None, Some(_)) => Some(unit_assumed("feet were assumed, as its map is in feet", "metres", 3.2808)),
            (None, None) => Some(unit_assumed("metres were assumed", "feet", units::FOOT)),
        });

        self.is_sense_known = crs.sense.is_some();
        // Surveys often hold negative heights under a datum of depths, so the values have the last word.
        let positives_per_negative = match crs.sense {
            Some(Sense::Down) => 0.05,
            Some(Sense::NamedDepth) => 1.0,
            Some(Sense::Doubtful) => 20.0,
            Some(Sense::Up) | None => return,
        };
        let count = |sign: f32| self.values.iter().filter(|value| **value * sign > 0.0).count() as f64;
        if count(1.0) >= positives_per_negative * count(-1.0) {
            self.rescale(-1.0, 0.0);
            self.height_notes.push("Its values are depths, positive down, and were turned to heights.".into());
        } else {
            self.height_notes.push("Its depths seem to be negative down, so they were taken as heights.".into());
        }
    }
}

fn unit_assumed(assumption: &str, other: &str, scale: f64) -> String {
    format!("The file gives no unit for its heights, so {assumption}. If they are {other}, set heightScale to {scale}.")
}

/// How a map's lengths became metres.
pub fn map_note(crs: Crs, is_geographic: bool, northing: f64) -> Option<String> {
    if is_geographic {
        let lead = if crs.is_geographic.is_some() { "Its cells are in" } else { "Its cells seem to be in" };
        Some(format!("{lead} degrees, and were turned to metres at latitude {northing:.1}°."))
    } else if crs.cylinder.is_some() {
        Some("Its projection stretches the ground, so its cells were given their true size at its middle.".into())
    } else {
        match crs.unit {
            Some(1.0) => None,
            Some(unit) => Some(format!("Its cells were turned from {} to metres.", units::name(unit))),
            None => Some("The file gives no unit for its map, so metres were assumed: set cell to change that.".into()),
        }
    }
}
