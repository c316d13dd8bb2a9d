//! Text to rows of cells, whatever parts them.

use crate::waves::cells::{lines, number};
use crate::waves::dates;

/// A comma comes last, since beside any of the others it is a decimal one.
const SEPARATORS: [u8; 5] = *b"\t;| ,";
/// Enough to see past the remarks above a table.
pub const OPENING_ROWS: usize = 300;
const OPENING_BYTES: usize = 256 << 10;
/// These keep a runaway line from taking memory. A Spotter's row has 9 cells for each of up to 128 bands.
const MAX_COLUMNS: usize = 2048;
const MAX_LINE: usize = 128 << 10;
const MISSING: [&str; 11] = ["", "-", "--", "na", "n/a", "#n/a", "nan", "null", "none", "mm", "."];

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn number(&self, column: usize) -> Option<f64> {
        number(self.cell(column).trim_end_matches('°'))
    }

    /// `None` for a cell that is marked missing.
    pub fn value(&self, column: usize, name: &str) -> Result<Option<f64>, String> {
        match (self.number(column), self.cell(column)) {
            (None, cell) if !MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(cell)) => {
                Err(format!("the {name} \"{cell:.20}\" is not a number"))
            }
            (number, _) => Ok(number),
        }
    }

    pub fn numbers(&self) -> usize {
        (0..self.cells.len()).filter_map(|column| self.number(column)).count()
    }

    /// Numbers and times.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.filled().filter(|cell| number(cell).is_some() || is_clock(cell) || is_date(cell))
    }

    pub fn has_values(&self) -> bool {
        self.values().next().is_some()
    }

    /// A spreadsheet's errors, such as `#DIV/0!`, start as a comment does.
    pub fn is_comment(&self) -> bool {
        let is_error = |rest: &str| self.numbers() > 0 && rest.starts_with(char::is_uppercase);
        self.cell(0).strip_prefix(['#', '%']).is_some_and(|rest| !is_error(rest))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// As a remark.
    pub fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(" ")
    }
}

pub fn is_date(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_ascii_digit()) && number(cell).is_none() && dates::any(cell).is_some()
}

pub fn is_clock(cell: &str) -> bool {
    cell.starts_with(|letter: char| letter.is_ascii_digit()) && cell.get(..3).is_some_and(|start| start.contains(':'))
}

pub struct Rows {
    text: String,
    pub separator: u8,
}

impl Rows {
    pub fn new(text: &str) -> Self {
        let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
        let score = |separator| {
            // Padding beside commas is no separator.
            let is_cut = |cell: &str| b" \t".contains(&separator) && cell.contains(',') && number(cell).is_none();
            let is_part = |row: &Row| row.filled().any(|x| is_cut(x) && (separator == b' ' || x.ends_with(',')));
            let rows = Self::parted(opening, separator);
            rows.iter().take(OPENING_ROWS).filter(|row| row.values().nth(1).is_some() && !is_part(row)).count()
        };
        let scores = SEPARATORS.map(score);
        let best = scores.into_iter().max().unwrap_or(0);
        Self::parted(text, SEPARATORS[scores.iter().position(|score| 2 * score > best).unwrap_or(SEPARATORS.len() - 1)])
    }

    pub fn parted(text: &str, separator: u8) -> Self {
        let lines = lines(text).flat_map(|line| [&line[..line.floor_char_boundary(MAX_LINE)], "\n"]);
        let text: String = lines.collect();
        Self { text: if separator == b' ' { text.replace(['\t', '\u{a0}'], " ") } else { text }, separator }
    }

    /// Leaves out blank rows and rules.
    pub fn iter(&self) -> impl Iterator<Item = Row> {
        let mut builder = csv::ReaderBuilder::new();
        let builder = builder.delimiter(self.separator).has_headers(false).flexible(true);
        let row = move |record: csv::StringRecord| {
            // A record's position is before the empty lines that lead up to it.
            let start = record.position()?;
            let skipped = self.text.as_bytes().get(start.byte() as usize..)?.iter().take_while(|&&x| x == b'\n');
            let cells = record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned());
            let mut cells = if self.separator == b' ' { spaced(cells) } else { cells.take(MAX_COLUMNS).collect() };
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
            let row = Row { line: start.line() as usize + skipped.count(), cells };
            row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)).then_some(row)
        };
        builder.from_reader(self.text.as_bytes()).into_records().map_while(Result::ok).filter_map(row)
    }
}

/// Where spaces part the cells, a unit in brackets belongs to the title before it, a time of day to its date, and a
/// leading `#` to no column.
fn spaced(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.is_empty()).take(MAX_COLUMNS) {
        let belongs = |last: &str| {
            let is_open = last.contains(['(', '[']) && !last.contains([')', ']']);
            let is_unit = word.starts_with(['(', '[']) && !last.ends_with([')', ']']);
            let is_time = is_clock(&word) || ["AM", "PM", "UTC", "GMT"].contains(&&*word);
            let is_titled_time = last.eq_ignore_ascii_case("date") && word.eq_ignore_ascii_case("time");
            last.len() < 80 && (is_open || is_unit || ["#", "%"].contains(&last) || is_titled_time)
                || is_time && is_date(last)
        };
        match cells.last_mut() {
            Some(last) if belongs(last) => *last += &format!(" {word}"),
            _ => cells.push(word),
        }
    }
    cells
}
