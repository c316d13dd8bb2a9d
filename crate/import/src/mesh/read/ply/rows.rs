//! The values of a PLY file's elements, as text or in either byte order.

use std::str::SplitWhitespace;

use super::header::{END, Element, Encoding, Header, Scalar};
use crate::mesh::MAX_TRIANGLES;
use crate::mesh::read::ending::cut_short;
use crate::mesh::read::lines::number;
use crate::mesh::read::over_limit;
use crate::{File, ImportError};

/// A strip of all the triangles allowed, each started anew.
const MAX_ROW_VALUES: usize = 4 * MAX_TRIANGLES;

type Lines<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

enum Source<'a> {
    /// Has `lines` if there is one for each row. Otherwise a row may start anywhere.
    Text {
        words: SplitWhitespace<'a>,
        lines: Option<Lines<'a>>,
    },
    Binary {
        bytes: &'a [u8],
        is_big_endian: bool,
    },
}

pub struct Rows<'a> {
    file: &'a File,
    source: Source<'a>,
    values: Vec<f32>,
    /// Where each property of the row starts among the values, and where the last ends.
    starts: Vec<usize>,
}

enum Fault {
    Ended,
    NotANumber,
    TooLong,
}

impl<'a> Rows<'a> {
    /// `text` is the whole of a file that is not binary.
    pub fn new(file: &'a File, header: &Header, text: &'a str) -> Self {
        let source = if header.encoding == Encoding::Text {
            let body = text.split_once(END).unwrap_or_default().1;
            let lines = move || body.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
            let rows = header.elements.iter().fold(0_u64, |sum, element| sum.saturating_add(element.count));
            let lines = (lines().count() as u64 == rows).then(|| Box::new(lines()) as Lines);
            Source::Text { words: if lines.is_some() { "" } else { body }.split_whitespace(), lines }
        } else {
            Source::Binary { bytes: binary_body(file.bytes()), is_big_endian: header.encoding == Encoding::BigEndian }
        };
        Self { file, source, values: Vec::new(), starts: Vec::new() }
    }

    /// Moves to the next row, which is this one of `element`.
    pub fn advance(&mut self, element: &Element, index: u64) -> Result<(), ImportError> {
        self.read(element).map_err(|fault| {
            let (name, kind, count, row) = (self.file.name(), &element.name, element.count, index + 1);
            match fault {
                Fault::TooLong => over_limit(name, "the 2 million triangles allowed a mesh"),
                _ if self.is_spent() => cut_short(self.file, &format!("it ends at {kind} {row} of {count}")),
                _ => ImportError::unsupported(format!(
                    "In {name}, {kind} {row} does not hold the numbers that the header lists. Export it again."
                )),
            }
        })
    }

    /// The values of a property: one, unless it is a list.
    pub fn list(&self, property: usize) -> &[f32] {
        &self.values[self.starts[property]..self.starts[property + 1]]
    }

    pub fn value(&self, property: usize) -> f32 {
        self.list(property).first().copied().unwrap_or(f32::NAN)
    }

    /// Whether text goes on with numbers, which shows that the header does not describe it.
    pub fn has_more(&mut self) -> bool {
        matches!(self.source, Source::Text { lines: None, .. }) && self.next(Scalar::Float(4)).is_ok()
    }

    fn is_spent(&mut self) -> bool {
        match &mut self.source {
            Source::Text { words, lines } => words.next().or_else(|| lines.as_mut()?.next()).is_none(),
            Source::Binary { bytes, .. } => bytes.is_empty(),
        }
    }

    fn read(&mut self, element: &Element) -> Result<(), Fault> {
        if let Source::Text { words, lines: Some(lines) } = &mut self.source {
            *words = lines.next().ok_or(Fault::Ended)?.split_whitespace();
        }
        self.values.clear();
        self.starts.clear();
        for property in &element.properties {
            self.starts.push(self.values.len());
            let length = property.length.map_or(Ok(1.0), |scalar| self.next(scalar))?;
            if length < 0.0 || length.fract() != 0.0 {
                return Err(Fault::NotANumber);
            }
            for _ in 0..length as usize {
                let value = self.next(property.scalar)?;
                if self.values.len() == MAX_ROW_VALUES {
                    return Err(Fault::TooLong);
                }
                self.values.push(value);
            }
        }
        self.starts.push(self.values.len());
        Ok(())
    }

    /// An `f32` holds every index that the limit on vertices allows.
    fn next(&mut self, scalar: Scalar) -> Result<f32, Fault> {
        let (bytes, is_big_endian) = match &mut self.source {
            Source::Text { words, .. } => return number(words.next().ok_or(Fault::Ended)?).ok_or(Fault::NotANumber),
            Source::Binary { bytes, is_big_endian } => (bytes, *is_big_endian),
        };
        let (Scalar::Signed(size) | Scalar::Unsigned(size) | Scalar::Float(size)) = scalar;
        let own;
        (own, *bytes) = std::mem::take(bytes).split_at_checked(size).ok_or(Fault::Ended)?;
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if is_big_endian { own.iter().fold(0, append) } else { own.iter().rfold(0, append) };
        let spare = 64 - 8 * size;
        Ok(match scalar {
            Scalar::Signed(_) => ((bits << spare) as i64 >> spare) as f32,
            Scalar::Unsigned(_) => bits as f32,
            Scalar::Float(4) => f32::from_bits(bits as u32),
            Scalar::Float(_) => f64::from_bits(bits) as f32,
        })
    }
}

/// The first value may itself look like a line end, so the header's last line ends as the one before it does.
fn binary_body(bytes: &[u8]) -> &[u8] {
    let start = bytes.windows(END.len()).position(|word| word == END.as_bytes()).unwrap_or(0);
    let (before, after) = bytes.split_at(start);
    let line_end = if before.ends_with(b"\r") { b'\r' } else { b'\n' };
    after.splitn(2, |&byte| byte == line_end).nth(1).unwrap_or_default()
}
