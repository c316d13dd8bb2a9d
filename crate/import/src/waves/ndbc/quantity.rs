//! What the numbers in a buoy file measure, and what NDBC's file names say about it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    /// Spectral density in m²/Hz: `.data_spec`, or `w` in the archive.
    Density,
    /// alpha1, the mean bearing that waves come from, in degrees: `.swdir`, or `d`.
    Direction,
    /// r1, from 0 (waves from all round) to 1 (from one bearing): `.swr1`, or `j`.
    Concentration,
    /// alpha2 or r2: `.swdir2` and `.swr2`, or `i` and `k`.
    SecondMoment,
    /// One of the directional quantities, in a historical file whose name does not say which.
    Unnamed,
}

impl Quantity {
    pub(super) const RENAME: &str = "it holds only whole numbers, as NDBC's direction files do, and its name does not \
                                     say which it is; end the name in .swdir, .swr1 or, for a spectrum, .swden";

    /// Reads a lower-case file name.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        // Longer words first, since "swdir2" holds "swdir".
        const WORDS: [(&str, Quantity); 6] = [
            ("swdir2", Quantity::SecondMoment),
            ("swr2", Quantity::SecondMoment),
            ("swdir", Quantity::Direction),
            ("swr1", Quantity::Concentration),
            ("swden", Quantity::Density),
            ("data_spec", Quantity::Density),
        ];
        if let Some(&(_, quantity)) = WORDS.iter().find(|(word, _)| name.contains(word)) {
            return Some(quantity);
        }
        // The archive's form is station, letter, year: 41010w2019. A year split in two has a "b" before the year.
        let (&letter, rest) = name.as_bytes().get(station(name)?.len()..)?.split_first()?;
        let year = rest.strip_prefix(b"b").unwrap_or(rest).get(..4)?;
        match letter {
            _ if !year.iter().all(u8::is_ascii_digit) => None,
            b'w' => Some(Self::Density),
            b'd' => Some(Self::Direction),
            b'j' => Some(Self::Concentration),
            b'i' | b'k' => Some(Self::SecondMoment),
            _ => None,
        }
    }

    /// The largest value that can be a measurement, as written in a file.
    pub(super) fn ceiling(self) -> f64 {
        match self {
            // The worst storms on record peak at a few hundred m²/Hz.
            Self::Density | Self::Unnamed => 10_000.0,
            Self::Direction | Self::SecondMoment => 360.0,
            Self::Concentration => 100.0,
        }
    }
}

/// The station that starts a file's name: five digits for a buoy (41010), four letters and a digit for a fixed
/// platform (fpsn7).
pub fn station(name: &str) -> Option<String> {
    let id = crate::file::plain_name(name).get(..5)?.to_ascii_uppercase();
    let (stem, last) = id.as_bytes().split_at(4);
    let uniform = stem.iter().all(u8::is_ascii_digit) || stem.iter().all(u8::is_ascii_alphabetic);
    (uniform && last[0].is_ascii_digit()).then_some(id)
}
