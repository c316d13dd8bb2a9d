//! What the title of a column, or the name of a variable, says that it holds.

use super::crs::{Crs, Sense, units};

const LONGITUDES: &str = "lon long lng longitude longitud londd";
const LATITUDES: &str = "lat latitude latitud latdd";
const EASTINGS: &str = "x east easting eastings xcoord utmx utme rechtswert ostwert";
const NORTHINGS: &str = "y north northing northings ycoord utmy utmn hochwert nordwert";
const HEIGHTS: &str = "elevation elevations elev altitude alt topography topo topobathy relief dem dtm";
const DEPTHS: &str = "depth depths deptho sounding soundings tiefe profondeur diepte";
const BATHYMETRY: &str = "bathymetry bathymetric bathy";
/// Heights too, where nothing has a plainer name.
const VAGUE_HEIGHTS: &str = "z zcoord height heights bed seabed seafloor";
pub const WAVES: &str = "wave waves swell significant hs hm0 vhm0 hsig hmax swh wvht tp dpd \
                         period freq frequency spectral spectrum";
/// Other things that have a height, a depth or a direction.
const OTHERS: &str = "tide tidal wind current velocity speed stress acceleration snow cloud layer geopotential \
                      sensor antenna tree uncertainty error accuracy std stdev count thickness anomaly rate slope";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    East,
    North,
    Height,
}

#[derive(Debug, Clone, Copy)]
pub struct Title {
    pub role: Role,
    /// As `z` or `height`, which could be of anything.
    pub is_vague: bool,
    pub crs: Crs,
}

/// In lower case, parted at whatever is no letter or digit, and where a capital follows a small letter.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in text.chars().take(200) {
        if last.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(Into::into).collect()
}

pub fn has_any(words: &[String], list: &str) -> bool {
    list.split_whitespace().any(|listed| words.iter().any(|word| word == listed))
}

pub fn names_depths(text: &str) -> bool {
    [DEPTHS, BATHYMETRY].iter().any(|list| has_any(&words(text), list))
}

pub fn names_land(text: &str) -> bool {
    [HEIGHTS, DEPTHS, BATHYMETRY, "xyz"].iter().any(|list| has_any(&words(text), list))
}

/// What follows these words is a datum, such as the sea's surface.
fn subject(text: &str) -> Vec<String> {
    words(text).into_iter().take_while(|word| !["above", "below", "relative", "wrt"].contains(&word.as_str())).collect()
}

/// Whether it is of something other than land, whatever height or depth that has.
pub fn is_foreign(text: &str) -> bool {
    let words = subject(text);
    let has = |list| has_any(&words, list);
    has(WAVES) || has(OTHERS) || has("sea free") && has("surface level") || has("water") && !has(DEPTHS)
}

impl Title {
    pub fn of(text: &str) -> Option<Self> {
        if is_foreign(text) {
            return None;
        }
        let words = subject(text);
        let has = |list| has_any(&words, list);
        let is_only = |letter| words.first().is_some_and(|word| word == letter) && words.len() <= 2;
        let (mut crs, unit) = (Crs::default(), units::named_in(text));
        let role = match () {
            // "North" and "east" also say which way degrees count.
            _ if has(LONGITUDES) => Role::East,
            _ if has(LATITUDES) => Role::North,
            _ if has(HEIGHTS) || has(DEPTHS) || has(BATHYMETRY) => Role::Height,
            _ if has(EASTINGS) || is_only("e") => Role::East,
            _ if has(NORTHINGS) || is_only("n") => Role::North,
            _ if has(VAGUE_HEIGHTS) || is_only("h") => Role::Height,
            _ => return None,
        };
        if role == Role::Height {
            crs.height_unit = unit;
            let senses = [(HEIGHTS, Sense::Up), (DEPTHS, Sense::NamedDepth), (BATHYMETRY, Sense::Doubtful)];
            crs.sense = senses.into_iter().find(|(list, _)| has(list)).map(|(_, sense)| sense);
        } else if has(LONGITUDES) || has(LATITUDES) || has("deg degree degrees") {
            crs.is_geographic = Some(true);
        } else {
            (crs.is_geographic, crs.unit) = (unit.map(|_| false), unit);
        }
        let is_vague =
            if role == Role::Height { crs.sense.is_none() } else { words.iter().any(|word| word.len() == 1) };
        Some(Self { role, is_vague, crs })
    }
}
