//! The unit, range and size that a field is held to.

/// Nothing lies farther from the origin than this, in metres.
pub const MAX_DISTANCE: f64 = 1e7;

/// What a field may hold. On a list or a vector, the range applies to each number in it.
#[derive(Clone, Copy)]
pub struct Rule {
    pub unit: &'static str,
    pub range: [f64; 2],
    /// The useful part of the range, for a slider.
    #[cfg(feature = "schema")]
    pub slider: Option<[f64; 2]>,
    /// Leaving the range is a `limit`, not an `invalid-scene`.
    pub is_limit: bool,
    pub max_items: usize,
    /// Of a text, or of a key that the user chose.
    pub max_bytes: usize,
    /// Keys that an object passes over: its union's tag, and the fields of the other variants.
    pub tag: &'static str,
    pub kept: &'static [&'static [&'static str]],
}

pub const ANY: Rule = Rule {
    unit: "",
    range: [f64::MIN, f64::MAX],
    #[cfg(feature = "schema")]
    slider: None,
    is_limit: false,
    max_items: usize::MAX,
    max_bytes: usize::MAX,
    tag: "",
    kept: &[],
};

/// A coordinate in the world.
pub const PLACE: Rule = Rule { is_limit: true, ..range("m", -MAX_DISTANCE, MAX_DISTANCE) };
pub const BEARING: Rule = range("°", -720.0, 720.0).slider(0.0, 360.0);

pub const fn range(unit: &'static str, min: f64, max: f64) -> Rule {
    Rule { unit, range: [min, max], ..ANY }
}

impl Rule {
    #[cfg(feature = "schema")]
    pub const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some([min, max]), ..self }
    }

    #[cfg(not(feature = "schema"))]
    pub const fn slider(self, _: f64, _: f64) -> Self {
        self
    }

    pub const fn at_most(self, max_items: usize) -> Self {
        Self { max_items, ..self }
    }
}
