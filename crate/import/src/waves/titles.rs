//! The words and units in the title of a column, or in the names of a variable.

use std::f64::consts::PI;

pub struct Title {
    /// As it was written, for notes.
    pub text: String,
    /// In lower case, with no blanks, and with plain digits for powers.
    pub(super) packed: String,
    pub words: Vec<String>,
}

/// How a file gives directions.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Convention {
    pub is_toward: bool,
    /// Anticlockwise from east, where a bearing is clockwise from north.
    pub is_cartesian: bool,
    pub is_radians: bool,
}

impl Title {
    pub fn new(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(300)];
        let letters: Vec<char> = text.chars().collect();
        let mut spaced = String::new();
        for (at, &letter) in letters.iter().enumerate() {
            // `waveHs` is two words, and `SwH` one.
            let follows_word = at >= 2 && letters[at - 2..at].iter().all(|letter| letter.is_lowercase());
            spaced.extend((follows_word && letter.is_uppercase()).then_some(' '));
            spaced.push(letter);
        }
        let lower = spaced.to_lowercase().replace(['²', '\u{fffd}'], "2").replace("m*m", "m2");
        let words = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let packed = lower.replace(['^', '*', '·', '{', '}'], "").split_whitespace().collect();
        Self { text: text.to_owned(), packed, words: words.map(str::to_owned).collect() }
    }

    /// Whether any word is one of these.
    pub fn is(&self, words: &str) -> bool {
        self.words.iter().any(|word| words.split(' ').any(|other| word == other))
    }

    /// Whether any word starts with one of these.
    pub fn says(&self, stems: &str) -> bool {
        self.words.iter().any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
    }

    pub fn has(&self, parts: &str) -> bool {
        parts.split(' ').any(|part| self.packed.contains(part))
    }

    /// Whether the first word, less any number, is one of these.
    pub fn opens_with(&self, symbols: &str) -> bool {
        let first = self.words.first().map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        symbols.split(' ').any(|symbol| first == Some(symbol))
    }

    /// As in a row of units under the titles.
    pub fn is_unit(&self) -> bool {
        const UNITS: &str = "hz s sec secs seconds m m2 cm cm2 mm ft ft2 feet meters metres ms rad radians deg degr \
                             degree degrees degt degc hpa utc gmt yr mo dy hr mn true north east per 1 2";
        self.words.iter().all(|word| UNITS.split(' ').any(|unit| word == unit))
    }

    /// The metres in its unit of length, if it has one.
    pub fn metres(&self) -> Option<f64> {
        let units =
            [("cm centimeters centimetres", 0.01), ("mm", 1e-3), ("ft feet foot", 0.3048), ("m meters metres", 1.0)];
        units.into_iter().find(|(names, _)| self.is(names)).map(|(_, metres)| metres)
    }

    /// The m² in a density's unit of area.
    pub fn area(&self) -> f64 {
        let units = [("cm2", 1e-4), ("mm2", 1e-6), ("ft2", 0.092_903_04), ("j/m2 jm-2", 1.0 / WEIGHT_OF_WATER)];
        units.into_iter().find(|(unit, _)| self.has(unit)).map_or(1.0, |(_, area)| area)
    }

    /// The degrees in an angle's unit.
    pub fn degrees(&self) -> f64 {
        if self.is("rad rads radian radians") { 180.0 / PI } else { 1.0 }
    }

    /// `otherwise` holds for what the title does not say.
    pub fn convention(&self, otherwise: Convention) -> Convention {
        // "From north" says where angles start, and "relative to north" or "0 to 360" say as little of the sense.
        let after = |sense: &'static str| {
            let places = self.words.iter().enumerate().filter(move |(_, word)| *word == sense);
            places.map(|(at, _)| Title::new(self.words.get(at + 1).map_or("", String::as_str)))
        };
        let is_origin = |next: &Title| next.is("true magnetic geographic grid north n east x the");
        let is_from = after("from").any(|next| !is_origin(&next)) || self.says("coming meteorolog");
        let is_to = after("to").any(|next| next.words.is_empty() || next.says("dir which where deg rad"));
        let is_toward = is_to || self.says("toward going oceanograph propagat travel heading");
        let is_cartesian = self.says("cartes mathemat counterclock anticlock") || self.is("ccw cdir counter anti");
        Convention {
            is_toward: !is_from && (is_toward || is_cartesian || otherwise.is_toward),
            is_cartesian: is_cartesian || otherwise.is_cartesian && !self.says("nautic"),
            is_radians: self.degrees() > 1.0,
        }
    }
}

/// ρg in N/m³, as SWAN has it, which turns energy into variance.
const WEIGHT_OF_WATER: f64 = 1025.0 * 9.81;

impl Convention {
    /// What remarks above a table, or a file's attributes, say of its waves' directions.
    pub fn of_remarks<'a>(remarks: impl Iterator<Item = &'a str>) -> Self {
        // In prose, a bare "to" says nothing.
        let is_telling = |remark: &Title| {
            let has_sense = remark.says("toward going oceanographic cartesian") || remark.has("to_direction");
            has_sense && remark.says("dir convention") && (remark.says("wave") || !remark.says("wind current"))
        };
        let telling = remarks.map(Title::new).find(is_telling);
        telling.map(|remark| remark.convention(Self::default())).unwrap_or_default()
    }

    /// The bearing that waves come from.
    pub fn bearing(self, angle: f64) -> f64 {
        let degrees = if self.is_radians { angle.to_degrees() } else { angle };
        let bearing = if self.is_cartesian { 90.0 - degrees } else { degrees };
        (bearing + if self.is_toward { 180.0 } else { 0.0 }).rem_euclid(360.0)
    }

    /// As `bearing`, but `None` for the numbers that mark a missing direction.
    pub fn measured(self, angle: f64) -> Option<f64> {
        ((-360.0..=360.0).contains(&angle) && ![-99.9, -99.99].contains(&angle)).then(|| self.bearing(angle))
    }

    pub fn describe(self) -> String {
        let angle = if self.is_cartesian { "angle from east" } else { "bearing" };
        format!("the {angle} that waves {}", if self.is_toward { "go toward" } else { "come from" })
    }
}
