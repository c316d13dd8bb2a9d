//! Finds the table in the opening of a file, and which of its columns are east, north and height.

use super::cells::{self, SEPARATORS};
use crate::heightmap::crs::{Crs, units};
use crate::heightmap::title::{Role, Title};

/// Enough to tell the separator.
const SAMPLE_ROWS: usize = 200;
/// Titles may be followed by units, or by a rule.
const MAX_TITLE_ROWS: usize = 3;

pub struct Layout<'a> {
    pub separator: char,
    pub decimal_comma: Option<bool>,
    /// How many lines come before the points.
    pub skipped: usize,
    /// The cells of the first point's row.
    pub width: usize,
    /// East, north and height.
    pub columns: [usize; 3],
    /// What those columns' titles say, if all three are known.
    pub titles: Option<[Title; 3]>,
    /// The line of titles, known or not.
    pub title_line: Option<&'a str>,
}

impl<'a> Layout<'a> {
    pub fn find(opening: &'a str) -> Option<Self> {
        let lines: Vec<&str> = cells::lines(opening).collect();
        let numbers = |line: &'a str, separator| {
            let mut row = Vec::new();
            cells::split(line, separator, &mut row);
            row.retain(|cell| cells::number(cell, None).is_some() || cell.eq_ignore_ascii_case("nan"));
            row
        };
        let is_point = |line: &'a str, separator| !line.starts_with('#') && numbers(line, separator).len() >= 3;
        let sample = || lines.iter().filter(|line| !line.starts_with('#')).take(SAMPLE_ROWS);
        let score = |separator| sample().filter(|line| is_point(line, separator)).count();
        let scores = SEPARATORS.map(score);
        let best = scores.into_iter().max()?;
        let separator = SEPARATORS[scores.iter().position(|score| 2 * score > best)?];

        // A title may hold numbers among its words, but is not followed by more of the same.
        let mut row = Vec::new();
        let start = (0..lines.len()).filter(|&at| is_point(lines[at], separator)).find(|&at| {
            cells::split(lines[at], separator, &mut row);
            let next = lines[at + 1..].iter().find(|line| line.contains(char::is_alphanumeric));
            numbers(lines[at], separator).len() == row.iter().filter(|cell| !cell.is_empty()).count()
                || next.is_some_and(|next| is_point(next, separator))
        })?;
        let sample = lines[start..].iter().flat_map(|line| numbers(line, separator));
        let marks: Vec<bool> = sample.filter_map(cells::has_decimal_comma).collect();
        let decimal_comma = marks.first().map(|_| 2 * marks.iter().filter(|is_comma| **is_comma).count() > marks.len());

        let is_worded = |at: &usize| lines[*at].contains(char::is_alphabetic);
        let above: Vec<usize> = (0..start).rev().filter(is_worded).take(MAX_TITLE_ROWS).collect();
        let titled = above.iter().find_map(|&at| {
            let below = Some(at + 1).filter(|below| *below < start).map(|below| lines[below]);
            Some((at, by_titles(lines[at], below, separator, row.len())?))
        });
        let first = row.iter().position(|cell| !cell.is_empty())?;
        let width = row.iter().rposition(|cell| !cell.is_empty())? + 1 - first;
        let untitled = above.first().copied().filter(|&at| title_cells(lines[at], separator).len() == first + width);

        // Surveyors number their points. The rows of a grid may count too, but along one northing.
        let opening_rows: Vec<_> = lines[start..].iter().take(3).map(|line| numbers(line, separator)).collect();
        let column = |at: usize| opening_rows.iter().filter_map(move |row| cells::number(row.get(at)?, decimal_comma));
        let steps = |at| column(at).zip(column(at).skip(1)).map(|(last, next)| next - last).collect::<Vec<f64>>();
        let is_numbered = width > 3 && steps(0) == [1.0; 2] && steps(1) != [0.0; 2];
        let east = first + usize::from(is_numbered);
        Some(Self {
            separator,
            decimal_comma,
            skipped: titled.map_or(start, |(at, _)| at + 1),
            width,
            columns: titled.map_or([east, east + 1, east + 2], |(_, found)| found.map(|(column, _)| column)),
            titles: titled.map(|(_, found)| found.map(|(_, title)| title)),
            title_line: titled.map(|(at, _)| at).or(untitled).map(|at| lines[at]),
        })
    }

    /// The two coordinates and the height, where they are numbers. `row` is left with the line's cells.
    pub fn read<'b>(&self, line: &'b str, row: &mut Vec<&'b str>) -> [Option<f64>; 3] {
        cells::split(line, self.separator, row);
        self.columns.map(|column| cells::number(row.get(column)?, self.decimal_comma))
    }

    pub fn crs(&self) -> Crs {
        self.titles.iter().flatten().fold(Crs::default(), |crs, title| crs.or(title.crs))
    }
}

/// Where spaces part the cells, a unit belongs to the title before it.
fn title_cells(line: &str, separator: char) -> Vec<String> {
    let (mut row, mut titles) = (Vec::new(), Vec::<String>::new());
    cells::split(line.trim_start_matches(['#', '%', '/', '!', '*', ' ']), separator, &mut row);
    let has_titles = row.len() > 3;
    for cell in row {
        let is_unit = cell.starts_with(['(', '[']) || units::named_in(cell).is_some() && Title::of(cell).is_none();
        let is_open = |title: &str| title.matches(['(', '[']).count() > title.matches([')', ']']).count();
        match titles.last_mut() {
            Some(last) if separator == ' ' && has_titles && (is_unit || is_open(last)) => *last += &format!(" {cell}"),
            _ => titles.push(cell.into()),
        }
    }
    titles.truncate(titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1));
    titles
}

fn by_titles(line: &str, below: Option<&str>, separator: char, width: usize) -> Option<[(usize, Title); 3]> {
    // Titles in a comment are often parted otherwise than the numbers.
    let mut parted = [separator, ',', ' '].into_iter().map(|separator| title_cells(line, separator));
    let cells = parted.find(|cells| cells.len() >= 3)?;
    let mut units = Vec::new();
    cells::split(below.unwrap_or_default(), separator, &mut units);
    let title = |(column, cell): (usize, &String)| {
        let with_unit = Title::of(&format!("{cell} {}", units.get(column).unwrap_or(&"")));
        Title::of(cell).map(|title| (column, with_unit.filter(|other| other.role == title.role).unwrap_or(title)))
    };
    let known: Vec<(usize, Title)> = cells.iter().enumerate().filter_map(title).collect();
    let with = |role| known.iter().copied().filter(move |(_, title)| title.role == role);
    // A survey may give both degrees and metres, and metres need no conversion.
    let is_geographic = |title: &Title| title.crs.is_geographic == Some(true);
    let [east, north] = [false, true].into_iter().find_map(|wanted| {
        let find = |role| with(role).find(|(_, title)| is_geographic(title) == wanted);
        Some([find(Role::East)?, find(Role::North)?])
    })?;
    let found = [east, north, with(Role::Height).min_by_key(|(_, title)| title.is_vague)?];
    if separator != ' ' || cells.len() == width {
        return Some(found);
    }
    // Titles of several words are more than their columns, so only their order tells, and only among three.
    let rank = |column| found.iter().filter(|(other, _)| *other < column).count();
    (width == 3).then(|| found.map(|(column, title)| (rank(column), title)))
}
