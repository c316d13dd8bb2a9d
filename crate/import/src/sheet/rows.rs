//! Text to rows of cells, whatever parts them.

use crate::buoy::header::{lines, number};

/// A comma comes last, since beside any of the others it is a decimal one.
const SEPARATORS: [u8; 5] = *b"\t;| ,";
/// Enough to tell the separator.
const SAMPLE_ROWS: usize = 80;
/// Keeps a runaway line from taking memory.
const MAX_COLUMNS: usize = 64;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn number(&self, column: usize) -> Option<f64> {
        let cell = self.cell(column);
        if cell.ends_with(',') { None } else { number(&cell.replace('\u{2212}', "-")) }
    }

    pub fn numbers(&self) -> usize {
        (0..self.cells.len()).filter_map(|column| self.number(column)).count()
    }

    /// A spreadsheet's errors, such as `#DIV/0!`, start as a comment does.
    pub fn is_comment(&self) -> bool {
        let is_error = |rest: &str| self.numbers() > 0 && rest.starts_with(char::is_uppercase);
        self.cell(0).strip_prefix('#').is_some_and(|rest| !is_error(rest))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// At most `most` rows, leaving out the blank ones, and the separator.
pub fn read(text: &str, most: usize) -> (Vec<Row>, u8) {
    let text: String = lines(text).flat_map(|line| [line, "\n"]).collect();
    let score = |separator| rows(&text, separator).take(SAMPLE_ROWS).filter(|row| row.numbers() >= 2).count();
    let scores = SEPARATORS.map(score);
    let best = scores.into_iter().max().unwrap_or(0);
    let separator = SEPARATORS[scores.iter().position(|score| 2 * score > best).unwrap_or(SEPARATORS.len() - 1)];
    (rows(&text, separator).take(most).collect(), separator)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        // A record's position is before the empty lines that lead up to it.
        let start = record.position()?;
        let skipped = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"').to_owned());
        let mut cells: Vec<String> = if separator == b' ' { spaced(cells) } else { cells.take(MAX_COLUMNS).collect() };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: start.line() as usize + skipped, cells })
    };
    reader.into_records().map_while(Result::ok).filter_map(row)
}

/// Where spaces part the cells, a unit in brackets belongs to the title before it, and a leading `#` to none.
fn spaced(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.is_empty()).take(MAX_COLUMNS) {
        match cells.last_mut() {
            Some(last) if word.starts_with(['(', '[']) || last == "#" => *last += &format!(" {word}"),
            _ => cells.push(word),
        }
    }
    cells
}
