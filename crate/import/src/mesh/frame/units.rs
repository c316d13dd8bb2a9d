//! The unit of length, which most formats do not declare.

use glam::Vec3;

use super::boat::Form;
use crate::File;
use crate::mesh::read::Format;

/// The lengths that a scene's other shapes may have, in metres.
const SIZES: std::ops::RangeInclusive<f64> = 0.005..=1000.0;
/// Up to this many units long, any mesh is taken to be in metres; and up to the second, one that is like a ship.
const LONGEST_BOAT: f64 = 60.0;
const LONGEST_SHIP: f64 = 420.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Units {
    Metres,
    Centimetres,
    Millimetres,
    Inches,
    Feet,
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

    pub fn word(self) -> &'static str {
        self.words()[1]
    }

    /// Whether a mesh of this length in them is of a size that can float.
    pub fn fit(self, longest: f64) -> bool {
        SIZES.contains(&(longest * self.metres()))
    }

    pub fn metres(self) -> f64 {
        [1.0, 0.01, 0.001, 0.0254, 0.3048][self as usize]
    }
}

/// What the file says, and where.
pub fn stated(file: &File, declared: Option<Units>, extent: Vec3) -> Option<(Units, &'static str)> {
    let clues = match declared {
        Some(_) => [(declared, "as the format has it"), (None, "")],
        None => [
            (units_in_header(file), "from its header"),
            (units_in_name(&file.plain_name(), extent), "guessed from its name"),
        ],
    };
    let longest = f64::from(extent.max_element());
    clues.into_iter().find_map(|(units, source)| Some((units.filter(|units| units.fit(longest))?, source)))
}

/// `form` is what its shape tells, where that is heeded.
pub fn guessed(format: Format, longest: f64, form: Option<&Form>) -> (Units, &'static str) {
    let by_size = match format {
        _ if longest <= LONGEST_BOAT => Units::Metres,
        _ if longest <= LONGEST_SHIP && form.is_some_and(|form| form.is_shiplike) => {
            return (Units::Metres, "guessed from its shape");
        }
        // Modelling programs favour centimetres, and CAD programs millimetres.
        Format::Obj if longest < 2000.0 => Units::Centimetres,
        _ => Units::Millimetres,
    };
    (by_size, "guessed from its size")
}

/// The next likeliest units, if any are likely at all.
pub fn runner_up(chosen: Units, is_stated: bool, longest: f64, form: &Form) -> Option<Units> {
    let is_vessel = form.is_shiplike || form.boat.is_some();
    let likely = match (form.is_shiplike, is_vessel) {
        (true, _) => 2.0..=LONGEST_SHIP,
        (_, true) => 1.5..=LONGEST_BOAT,
        _ => 0.01..=LONGEST_SHIP,
    };
    let is_likely = |units: &Units| likely.contains(&(longest * units.metres()));
    // Nothing but a boat of an unlikely size throws doubt on a file's own word, and a few metres are seldom wrong.
    if (is_stated || longest < 12.0) && (!is_vessel || is_likely(&chosen)) {
        return None;
    }
    let rivals = match chosen {
        Units::Metres if longest <= LONGEST_BOAT && form.boat.is_some() => {
            [Units::Feet, Units::Inches, Units::Centimetres]
        }
        Units::Metres if longest <= LONGEST_BOAT && is_vessel => return None,
        Units::Metres if !is_vessel => [Units::Millimetres, Units::Centimetres, Units::Feet],
        Units::Metres => [Units::Centimetres, Units::Feet, Units::Millimetres],
        _ => [Units::Metres, Units::Centimetres, Units::Millimetres],
    };
    rivals.into_iter().chain([Units::Feet]).filter(|&units| units != chosen).find(is_likely)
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
