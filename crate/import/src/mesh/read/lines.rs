//! Text in which each line is a keyword and its values, as OBJ and MTL are.

use std::borrow::Cow;

use glam::Vec3;

use crate::{File, ImportError};

pub struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub keyword: &'a str,
    /// With any comment, since a name may hold a `#`.
    pub rest: &'a str,
}

/// With `\n` for every line end, and a line that ends in a backslash joined to the next.
pub fn plain_text(file: &File) -> Cow<'_, str> {
    let mut text = file.text();
    for (from, to) in [("\r\n", "\n"), ("\r", "\n"), ("\\\n", " ")] {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    text
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split(['\n', '\r']).zip(1..).filter_map(|(line, number)| {
        let line = line.trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (!line.is_empty()).then(|| Line { number, keyword, rest: rest.trim_start() })
    })
}

/// Exporters in some locales write a decimal comma, and Fortran programs a `D` before the exponent.
pub fn number(word: &str) -> Option<f32> {
    word.parse()
        .or_else(|_| {
            word.trim_end_matches([',', ';']).replace(',', ".").replace(['d', 'D'], "e").replace('−', "-").parse()
        })
        .ok()
}

/// The colours of OBJ, MTL, PLY and 3MF are as the screen shows them, in sRGB.
pub fn linear(color: Vec3) -> Vec3 {
    color.map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) })
}

impl<'a> Line<'a> {
    pub fn is(&self, keyword: &str) -> bool {
        self.keyword.eq_ignore_ascii_case(keyword)
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest.split_whitespace().take_while(|word| !word.starts_with('#'))
    }

    /// Its first `N` numbers, with zeros for those it lacks, and how many it has before any other word.
    pub fn numbers<const N: usize>(&self) -> ([f32; N], usize) {
        let (mut values, mut count) = ([0.0; N], 0);
        for value in self.words().take(N).map_while(number) {
            values[count] = value;
            count += 1;
        }
        (values, count)
    }

    pub fn refuse(&self, file: &File, cause: &str) -> ImportError {
        let shown: String = self.rest.chars().take(60).collect();
        let (name, number, keyword) = (file.name(), self.number, self.keyword);
        ImportError::unsupported(format!("Line {number} of {name}, \"{keyword} {shown}\", {cause}. Export it again."))
    }
}
