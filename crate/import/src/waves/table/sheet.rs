//! Where a table starts, and what its columns are called.

use super::clock::Clock;
use super::rows::{OPENING_ROWS, Row, Rows};
use super::{Kind, makers, wide};
use crate::waves::titles::{Convention, Title};

/// A row of units and a remark may come between the titles and the numbers.
const MAX_ROWS_APART: usize = 3;

pub struct Sheet<'a> {
    pub rows: &'a Rows,
    /// With their units. Empty if the table has none.
    pub titles: Vec<Title>,
    /// The row that gave them, which comes again where tables were joined.
    pub header: Vec<String>,
    /// The lines above the table.
    pub remarks: Vec<Row>,
    /// The body's first row.
    pub first: Row,
}

impl<'a> Sheet<'a> {
    /// The first table whose titles are of waves, or else the first of any kind. `None` with no rows of numbers.
    pub fn find(rows: &'a Rows, name: &str) -> Option<Self> {
        let opening: Vec<Row> = rows.iter().take(OPENING_ROWS).collect();
        let is_titles: Vec<bool> = opening.iter().map(|row| !row.has_values() || wide::lists_bands(row)).collect();
        let sheet = |above: usize, titles: Vec<Title>, header: &[String], start: usize| {
            let (remarks, first) = (opening[..above].to_vec(), opening[start].clone());
            Self { rows, titles, header: header.to_vec(), remarks, first }
        };
        let titled = |start: usize| {
            let mut above: Vec<usize> = (0..start).rev().take(MAX_ROWS_APART).take_while(|&at| is_titles[at]).collect();
            if above.len() > 1 && is_units(&opening[start - 1]) {
                above.swap(0, 1);
            }
            let opening = &opening;
            above.into_iter().filter(|&at| opening[at].filled().count() >= 2).map(move |at| {
                let units = Some(&opening[at + 1]).filter(|row| at + 1 < start && is_units(row));
                let spaced_width = (rows.separator == b' ').then_some(opening[start].cells.len());
                sheet(at, titles(&opening[at], units, spaced_width), &opening[at].cells, start)
            })
        };

        let starts = || (0..opening.len()).filter(|&at| !is_titles[at]);
        // Sea states are read from as many titles as are sure to stand over their columns.
        let is_waves =
            |sheet: &Self| Kind::titled(sheet).is_some_and(|kind| matches!(kind, Kind::States) || sheet.fits());
        starts().flat_map(titled).find(is_waves).or_else(|| {
            let is_numbers = |&at: &usize| 2 * opening[at].values().count() > opening[at].filled().count().max(2);
            let opens_body = |&at: &usize| opening[at].number(0).is_some() && opening[at].cells.len() >= 2;
            let start = starts().find(is_numbers).or_else(|| starts().find(opens_body))?;
            let known = makers::titles(name, &opening[..start], &opening[start]);
            let known = known.map(|titles| sheet(start, titles.iter().map(|x| Title::new(x)).collect(), &[], start));

            known
                .or_else(|| titled(start).next().filter(Self::fits))
                .or_else(|| Some(sheet(start, Vec::new(), &[], start)))
        })
    }

    /// Where spaces part the cells, a line of prose or a title of several words would stand over the wrong columns.
    fn fits(&self) -> bool {
        self.rows.separator != b' ' || self.body().take(20).any(|row| row.cells.len() >= self.titles.len())
    }

    /// From the first row of numbers on.
    pub fn body(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().skip_while(|row| row.line < self.first.line)
    }

    pub fn width(&self) -> usize {
        self.titles.len().max(self.first.cells.len())
    }

    pub fn column(&self, is_it: impl Fn(&Title) -> bool) -> Option<usize> {
        self.titles.iter().position(is_it)
    }

    /// Of a column of directions.
    pub fn convention(&self, column: usize) -> Convention {
        self.titles.get(column).map_or(self.usual_convention(), |title| title.convention(self.usual_convention()))
    }

    pub fn usual_convention(&self) -> Convention {
        Convention::of_remarks(self.remarks.iter().map(Row::text).collect::<Vec<_>>().iter().map(String::as_str))
    }

    /// Decimal commas between commas would move numbers into the wrong columns.
    pub fn check_width(&self, row: &Row) -> Result<(), String> {
        let (cells, columns) = (row.cells.len(), if self.titles.is_empty() { self.width() } else { self.titles.len() });
        if self.rows.separator == b',' && (columns..cells).any(|column| row.number(column).is_some()) {
            let line = row.line;
            return Err(format!(
                "cannot be read at line {line}: it has {cells} cells for {columns} columns. With decimal commas, part \
                 the cells by semicolons."
            ));
        }
        Ok(())
    }
}

fn is_units(row: &Row) -> bool {
    2 * row.filled().filter(|cell| Title::new(cell).is_unit()).count() >= row.filled().count()
}

/// `spaced_width` is the number of columns, if spaces part them.
fn titles(row: &Row, units: Option<&Row>, spaced_width: Option<usize>) -> Vec<Title> {
    // A unit in brackets ends a title of several words.
    let phrases: Vec<String> =
        row.cells.split_inclusive(|word| word.ends_with([')', ']'])).map(|x| x.join(" ")).collect();
    let names = if spaced_width == Some(phrases.len()) { &phrases } else { &row.cells };
    let names: Vec<&str> = names.iter().map(|name| name.trim_matches([' ', '#', '%'])).collect();
    let mut units: Vec<&str> = units.map(|row| row.cells.iter().map(String::as_str).collect()).unwrap_or_default();
    // CDIP writes one "UTC" under all the columns of the date.
    if spaced_width.is_some() && units.len() < names.len() && units.first() == Some(&"UTC") {
        let dated = names.iter().take_while(|name| Clock::knows(&Title::new(name))).count();
        units.splice(..1, vec![""; dated]);
    }
    let title = |(at, name)| Title::new(format!("{name} {}", units.get(at).unwrap_or(&"")).trim());
    names.into_iter().enumerate().map(title).collect()
}
