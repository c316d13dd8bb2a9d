//! Units of length by their names.

use crate::heightmap::title::words;

pub const FOOT: f64 = 0.3048;
pub const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
pub const FATHOM: f64 = 6.0 * FOOT;

/// The first spelling is the one for notes.
const UNITS: [(&str, f64); 7] = [
    ("metres m metre meter meters", 1.0),
    ("feet ft foot ftus usft ftintl ift sft usfeet", FOOT),
    ("fathoms fathom fm fms", FATHOM),
    ("decimetres dm decimetre decimeter decimeters", 0.1),
    ("centimetres cm centimetre centimeter centimeters", 0.01),
    ("millimetres mm millimetre millimeter millimeters", 0.001),
    ("kilometres km kilometre kilometer kilometers", 1000.0),
];

/// Metres in the first unit that a text names, as `US_survey_foot` or `Depth (m)` does.
pub fn named_in(text: &str) -> Option<f64> {
    let unit = |word: &String| UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name == word));
    words(text).iter().find_map(unit).map(|(_, metres)| *metres)
}

pub fn name(metres: f64) -> String {
    let known = UNITS.iter().find(|(_, unit)| (unit / metres - 1.0).abs() < 1e-4);
    known.and_then(|(names, _)| names.split(' ').next()).map_or_else(|| format!("units of {metres} m"), Into::into)
}
