//! What the title of a column says that it holds.

use super::Unit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Axis(Unit),
    Density,
    Direction,
    Spread,
}

pub struct Title {
    /// In lower case, with no blanks, and with plain digits for powers.
    packed: String,
    words: Vec<String>,
}

impl Title {
    pub fn new(text: &str) -> Self {
        let text = text.to_lowercase().replace(['²', '\u{fffd}'], "2").replace(['^', '*', '·'], "");
        let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        Self { packed: text.split_whitespace().collect(), words: words.map(str::to_owned).collect() }
    }

    /// Whether any word starts with one of these.
    fn says(&self, stems: &str) -> bool {
        self.words.iter().any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
    }

    fn has(&self, parts: &str) -> bool {
        parts.split(' ').any(|part| self.packed.contains(part))
    }

    fn opens_with(&self, symbols: &str) -> bool {
        self.words.first().is_some_and(|first| symbols.split(' ').any(|symbol| first == symbol))
    }

    /// As in a row of units under the titles.
    pub fn is_unit(&self) -> bool {
        const UNITS: &str = "hz s sec seconds m cm ft ms rad deg degrees degt per";
        self.words.iter().all(|word| UNITS.split(' ').any(|unit| word == unit))
    }

    pub fn role(&self) -> Option<Role> {
        if self.says("spread") {
            Some(Role::Spread)
        } else if self.has("m2 ft2") || self.says("dens dichte energ psd spe varian power") && !self.says("freq") {
            Some(Role::Density)
        } else if self.says("dir theta θ alpha bearing heading richtung deg mwd") || self.has("°") {
            Some(Role::Direction)
        } else if self.opens_with("s e sf ef") {
            Some(Role::Density)
        } else if self.says("bandwidth width delta") || self.opens_with("df") {
            None
        } else if self.says("omega ω angular rad") || self.opens_with("w") {
            Some(Role::Axis(Unit::Radians))
        } else if self.says("freq fréq frec hz") || self.opens_with("f") {
            Some(Role::Axis(Unit::Hertz))
        } else if self.says("period périod períod") || self.opens_with("t tp") {
            Some(Role::Axis(Unit::Seconds))
        } else {
            None
        }
    }

    /// What a density is per, if its unit says. m²·s is m²/Hz.
    pub fn density_unit(&self) -> Option<Unit> {
        if self.has("rad") {
            Some(Unit::Radians)
        } else if self.has("hz") {
            Some(Unit::Hertz)
        } else {
            self.has("2/s 2pers 2_per_s 2s-1").then_some(Unit::Seconds)
        }
    }

    /// The m² in a density's unit of area.
    pub fn area(&self) -> f64 {
        [("cm2", 1e-4), ("mm2", 1e-6), ("ft2", 0.092_903_04)]
            .iter()
            .find(|(unit, _)| self.has(unit))
            .map_or(1.0, |u| u.1)
    }

    /// The degrees in an angle's unit.
    pub fn degrees(&self) -> f64 {
        if self.says("rad") { 1f64.to_degrees() } else { 1.0 }
    }

    /// Whether a direction is the way that the waves go.
    pub fn is_toward(&self) -> bool {
        self.says("toward going") || self.words.last().is_some_and(|word| word == "to")
    }
}
