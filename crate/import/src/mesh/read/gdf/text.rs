//! The header and the numbers of a GDF file, which Fortran reads in free format (WAMIT User Manual, chapters 6 and 7).

use crate::mesh::Units;
use crate::mesh::read::lines::number;

/// A title is one line, but people add more.
const MAX_TITLE_LINES: usize = 24;
/// Of one value, as in `3*0.0`.
const MAX_REPEATS: usize = 12;

pub struct Header {
    /// Those in which `GRAV` is the Earth's gravity. `ULEN` only makes WAMIT's results dimensionless.
    pub units: Option<Units>,
    /// Whether it could be nothing but a GDF header.
    pub is_certain: bool,
    /// `ISX` and `ISY`: whether the body is mirrored in x = 0 and in y = 0.
    pub symmetry: [bool; 2],
    /// `NPAN` or `NPATCH`.
    pub count: u64,
    /// `IGDEF`: how the patches of a higher-order file are given.
    pub definition: i32,
    /// How many lines it takes.
    pub lines: usize,
}

/// The numbers that a line starts with, and then `None` if it goes on with a word.
pub fn numbers(line: &str) -> impl Iterator<Item = Option<f32>> {
    let line = line.split(['!', '#', '/']).next().unwrap_or_default();
    let fields = line.split([' ', '\t', ';', '\u{a0}']).filter(|field| !field.is_empty());
    // "1,5 2 0,25" has decimal commas, and "0,1", "1,5,2" and "1,9.81 0" have not.
    let mut numeric = fields.clone().map(|field| field.trim_matches('"')).take_while(|field| number(field).is_some());
    let is_decimal = numeric.clone().nth(1).is_some() && numeric.all(|field| !field.contains('.'));
    let words = fields.flat_map(move |field| field.split(move |letter| letter == ',' && !is_decimal));
    let mut has_ended = false;
    let values = words.map(|word| word.trim_matches('"')).filter(|word| !word.is_empty()).flat_map(|word| {
        let repeated = word.split_once('*').and_then(|(times, word)| Some((times.parse().ok()?, word)));
        let (times, word) = repeated.filter(|(times, _)| *times <= MAX_REPEATS).unwrap_or((1, word));
        std::iter::repeat_n(number(word).filter(|value| value.is_finite()), times)
    });
    values.take_while(move |value| !std::mem::replace(&mut has_ended, value.is_none()))
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        let rows = lines(text).enumerate().filter(|(_, line)| !line.trim().is_empty()).take(MAX_TITLE_LINES + 3);
        let rows = rows.map(|(index, line)| (index, line, numbers(line).flatten().take(4).collect::<Vec<_>>()));
        let rows: Vec<_> = rows.filter(|(.., values)| !values.is_empty()).collect();
        let has_points = rows.iter().any(|(.., values)| values.len() > 2);
        rows.windows(3).find_map(|rows| {
            let (&[length, gravity, ..], &[x, y, ..]) = (&rows[0].2[..], &rows[1].2[..]) else { return None };
            let (&count, more) = rows[2].2.split_first()?;
            let are_flags = [x, y].iter().all(|flag| [-1.0, 0.0, 1.0].contains(flag));
            let all = [Units::Metres, Units::Feet, Units::Centimetres, Units::Millimetres, Units::Inches];
            let units = all.into_iter().find(|units| (9.7..=10.0).contains(&(f64::from(gravity) * units.metres())));
            // A table's rows are all of one length.
            let is_shaped = rows[0].2.len() == 2 && rows[1].2.len() == 2 && (more.is_empty() || has_points);
            let is_titled = rows[0].1.to_ascii_lowercase().contains("ulen");
            (are_flags && count >= 1.0 && count.fract() == 0.0).then(|| Self {
                units,
                is_certain: is_titled || is_shaped && units.is_some() && length > 0.0,
                // -1 is a wall beside the body.
                symmetry: [x, y].map(|flag| flag == 1.0),
                count: count as u64,
                definition: more.first().map_or(0, |&definition| definition as i32),
                lines: rows[2].0 + 1,
            })
        })
    }
}
