//! The unit of length and the up axis, which OBJ and STL do not declare.

use glam::Vec3;

use super::read::Format;
use super::rounded;
use crate::{File, Reading, Refusal};

/// The lengths that a scene's other shapes may have, in metres.
const LEAST_SIZE: f64 = 0.005;
const GREATEST_SIZE: f64 = 1000.0;
/// Up to this many units long, a mesh of unknown units is taken to be in metres.
const LONGEST_BOAT: f64 = 60.0;
/// In its own lengths from the origin. Farther out, 32-bit coordinates are too coarse for its shape.
const FARTHEST: f64 = 20_000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Units {
    Metres,
    Centimetres,
    Millimetres,
    Inches,
    Feet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Up {
    Y,
    Z,
}

/// What is `None` is guessed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub units: Option<Units>,
    pub up: Option<Up>,
    /// Of the longest side, in metres. It overrules the units.
    pub length: Option<f64>,
    pub reading: Reading,
}

impl Options {
    /// It is the engine that refuses a wrong field, so here one counts as absent.
    pub fn of_shape(shape: &serde_json::Value) -> Self {
        Self {
            units: shape["units"].as_str().and_then(Units::named),
            up: shape["up"].as_str().and_then(Up::named),
            length: shape["length"].as_f64().filter(|length| *length > 0.0),
            reading: Reading::of(shape),
        }
    }
}

pub struct Frame {
    pub units: Units,
    pub up: Up,
    /// Metres in one of the file's units.
    pub scale: f64,
}

impl Units {
    const ALL: [Self; 5] = [Self::Metres, Self::Centimetres, Self::Millimetres, Self::Inches, Self::Feet];

    /// A scene's name for it, the word in a note, and other spellings.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Metres => &["m", "metres", "meters", "metre", "meter"],
            Self::Centimetres => &["cm", "centimetres", "centimeters", "centimetre", "centimeter"],
            Self::Millimetres => &["mm", "millimetres", "millimeters", "millimetre", "millimeter"],
            Self::Inches => &["in", "inches", "inch"],
            Self::Feet => &["ft", "feet", "foot"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|units| units.words().iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    pub fn metres(self) -> f64 {
        [1.0, 0.01, 0.001, 0.0254, 0.3048][self as usize]
    }
}

impl Up {
    pub fn name(self) -> &'static str {
        ["y", "z"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        [Self::Y, Self::Z].into_iter().find(|up| up.name().eq_ignore_ascii_case(word))
    }

    /// A quarter turn about x. Swapping y and z would mirror the mesh.
    pub(super) fn to_y(self, vector: Vec3) -> Vec3 {
        if self == Self::Z { Vec3::new(vector.x, vector.z, -vector.y) } else { vector }
    }
}

/// The frame to read a mesh in, and a note that tells it. `bounds` are in the file's own units and axes.
pub fn choose(file: &File, format: Format, bounds: [Vec3; 2], given: Options) -> Result<(Frame, String), Refusal> {
    let (name, extent) = (file.name(), bounds[1] - bounds[0]);
    let (units, units_source) =
        given.units.map_or_else(|| guess_units(file, format, extent), |units| (units, "as set"));
    let (up, up_source) = given.up.map_or_else(|| guess_up(format, bounds), |up| (up, "as set"));
    let (word, longest) = (units.words()[1], f64::from(extent.max_element()));
    let length = given.length.filter(|_| longest > 0.0);
    let scale = length.map_or(units.metres(), |length| length / longest);
    if length.is_none() && !fits(longest, units) {
        let size = rounded(longest * units.metres());
        return Err(Refusal::unsupported(format!(
            "Read in {word}, {name} is {size} m long, and a mesh must be from 5 mm to 1,000 m. Choose other units."
        )));
    }
    if f64::from(bounds[0].abs().max_element()) > FARTHEST * longest {
        let cause = "lies too far from its origin to keep its shape. Move it to the origin, and export it again";
        return Err(Refusal::unsupported(format!("{name} {cause}.")));
    }
    let [x, y, z] = up.to_y(extent).abs().to_array().map(|side| rounded(f64::from(side) * scale));
    let axis = up.name().to_ascii_uppercase();
    let size =
        if length.is_some() { "Scaled to its length".into() } else { format!("Read in {word} ({units_source})") };
    let note = format!("{size} with {axis} up ({up_source}): {x} by {z} m, and {y} m high.");
    Ok((Frame { units, up, scale }, note))
}

fn fits(longest: f64, units: Units) -> bool {
    (LEAST_SIZE..=GREATEST_SIZE).contains(&(longest * units.metres()))
}

fn guess_units(file: &File, format: Format, extent: Vec3) -> (Units, &'static str) {
    let longest = f64::from(extent.max_element());
    let clues = match format {
        Format::Gltf => [(Some(Units::Metres), "glTF's rule"), (None, "")],
        _ => [
            (units_in_header(file), "from its header"),
            (units_in_name(&file.plain_name(), extent), "guessed from its name"),
        ],
    };
    let clue =
        clues.into_iter().find_map(|(units, source)| Some((units.filter(|&units| fits(longest, units))?, source)));
    // Modelling programs favour centimetres, and CAD programs millimetres.
    let by_size = match format {
        _ if longest <= LONGEST_BOAT => Units::Metres,
        Format::Obj if longest < 2000.0 => Units::Centimetres,
        _ => Units::Millimetres,
    };
    clue.unwrap_or((by_size, "guessed from its size"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// As in `# File units = meters`, or `This file uses centimeters as units`.
fn units_in_header(file: &File) -> Option<Units> {
    let header: String = file.opening().chars().take(1000).collect::<String>().to_ascii_lowercase();
    let lines =
        header.split(['\n', '\r', '\0']).filter(|line| words(line).any(|word| matches!(word, "unit" | "units")));
    // "Units are in feet" names two, and means the last.
    let declared = lines.filter_map(|line| words(line).filter_map(Units::named).last()).next();
    // Autodesk's exporters write millimetres unless told otherwise.
    declared.or(header.starts_with("stlb atf").then_some(Units::Millimetres))
}

/// `hull_mm.stl` names the unit. `18ft-skiff.stl` names a length, which the right unit gives one side of the mesh.
fn units_in_name(name: &str, extent: Vec3) -> Option<Units> {
    name.match_indices(|letter: char| letter.is_ascii_alphabetic()).find_map(|(start, _)| {
        let (before, rest) = name.split_at(start);
        let named = words(rest).next().filter(|_| !before.ends_with(char::is_alphabetic)).and_then(Units::named)?;
        let before = before.trim_end_matches([' ', '-', '_']);
        let digits = before.rsplit(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?;
        let Ok(number) = digits.parse::<f32>() else {
            return (!matches!(words(rest).next(), Some("in" | "m" | "foot"))).then_some(named);
        };
        // Less than a centimetre is the thickness of a plate.
        let length = Some(f64::from(number) * named.metres()).filter(|&length| length >= 0.01)?;
        let is_that_long = |units: Units, side: f32| (f64::from(side) * units.metres() / length - 1.0).abs() < 0.15;
        Units::ALL.into_iter().find(|&units| extent.to_array().into_iter().any(|side| is_that_long(units, side)))
    })
}

fn guess_up(format: Format, [least, greatest]: [Vec3; 2]) -> (Up, &'static str) {
    if format == Format::Gltf {
        return (Up::Y, "glTF's rule");
    }
    let extent = greatest - least;
    let is_zero = |value: f32| value.abs() < 1e-3 * extent.max_element();
    // Clues that this axis points up and the other does not, the surest first.
    let clues = |axis: usize, other: usize| {
        [
            // A boat does not stand on end; a spar does, but is round.
            extent[other] > 1.5 * extent[axis].max(extent.x) && !is_zero(extent[axis] - extent.x),
            // Models stand on the ground, and are symmetric from side to side.
            is_zero(least[axis]),
            is_zero(least[other] + greatest[other]),
        ]
    };
    match clues(1, 2).into_iter().zip(clues(2, 1)).find(|(y, z)| y != z) {
        Some((is_y, _)) => (if is_y { Up::Y } else { Up::Z }, "guessed from its shape"),
        None if format == Format::Stl => (Up::Z, "guessed, as is usual for STL"),
        None => (Up::Y, "guessed, as is usual for OBJ"),
    }
}
