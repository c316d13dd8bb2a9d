//! Which columns of a table give the time, and how.

use super::makers;
use super::rows::{Row, is_clock, is_date};
use super::sheet::Sheet;
use crate::waves::dates::{self, ORDERS, Order};
use crate::waves::time::{full_year, seconds};
use crate::waves::titles::Title;

/// Year, month, day, hour, minute, second and millisecond.
const PARTS: [&str; 7] = [
    "year yyyy yy yr",
    "month mm mo mon",
    "day dd dy",
    "hour hh hr",
    "minute min mm mn mi",
    "second sec ss",
    "millisec milisec msec ms",
];
const DAY: f64 = 86_400.0;

enum Form {
    Parts(Vec<usize>),
    /// A date, and perhaps a column for the time of day.
    Text(usize, Option<usize>, Order),
    /// Steps from an origin, both in seconds.
    Count {
        column: usize,
        origin: f64,
        step: f64,
    },
}

pub struct Clock {
    form: Form,
    /// In seconds, of UTC.
    ahead: f64,
    /// False if it counts from the start of a run.
    pub is_dated: bool,
    /// What had to be assumed.
    pub doubt: Option<String>,
}

fn is_time(title: &Title) -> bool {
    let is_span = title.says("period step zone travel") || title.is("lead");
    !is_span
        && (title.says("time date epoch datum zeit")
            || title.opens_with("millis seconds hours elapsed")
            || title.opens_with("t") && title.is("t"))
}

impl Clock {
    pub fn knows(title: &Title) -> bool {
        is_time(title) || PARTS.iter().any(|names| title.opens_with(names))
    }

    /// Whether there is one, without the cost of finding how to read it.
    pub fn is_in(sheet: &Sheet) -> bool {
        parts(sheet).is_some() || sheet.column(is_time).is_some() || sheet.first.filled().any(is_date)
    }

    pub fn find(sheet: &Sheet) -> Option<Self> {
        let clock = |form, is_dated| Self { form, ahead: 0.0, is_dated, doubt: None };
        // A forecast has the time that it was made too.
        let rank = |at: &usize| sheet.titles.get(*at).map(|title| (!title.says("valid epoch"), !is_time(title)));
        let mut columns: Vec<usize> = (0..sheet.width()).collect();
        columns.sort_by_key(rank);
        // Further along, a `T` is a period.
        let is_titled = |&at: &usize| {
            sheet.titles.get(at).is_some_and(|x| is_time(x) && (at == 0 || !x.text.starts_with("T ") && x.text != "T"))
        };
        // Unix time has ten digits too, but few of its values spell a date.
        let is_packed = |&at: &usize| {
            let has_year =
                |cell: &str| cell.find(['.', ',']).unwrap_or(cell.len()) >= 8 && ("19".."22").contains(&cell);
            let is_date = |row: Row| !row.has_values() || has_year(row.cell(at)) && dates::any(row.cell(at)).is_some();
            is_titled(&at) && !sheet.titles[at].says("epoch unix") && sheet.body().take(4).all(is_date)
        };

        let text = columns.iter().find(|at| is_date(sheet.first.cell(**at)) || is_packed(at));
        let (mut found, column) = if let Some(parts) = parts(sheet) {
            let hour = parts[parts.len().min(4) - 1];
            (clock(Form::Parts(parts), true), hour)
        } else if let Some(&date) = text {
            let is_hour = |at: &usize| is_clock(sheet.first.cell(*at)) && !is_date(sheet.first.cell(*at));
            let is_count = |at: &usize| sheet.titles.get(*at).is_some_and(|x| x.opens_with("time hour hh hr hrmn"));
            let lacks_hour = !sheet.first.cell(date).contains(':') && sheet.first.cell(date).len() <= 11;
            let hour = (0..sheet.width()).find(is_hour).or(Some(date + 1).filter(is_count)).filter(|_| lacks_hour);
            let (order, doubt) = order(sheet, date);
            (Self { doubt, ..clock(Form::Text(date, hour, order), true) }, hour.unwrap_or(date))
        } else {
            let column = columns.into_iter().find(is_titled)?;
            let (origin, step) = sheet.body().take(4).find_map(|row| counting(&sheet.titles[column], &row, column))?;
            let form = Form::Count { column, origin: origin.unwrap_or(0.0), step };
            return Some(clock(form, origin.is_some()));
        };
        let zone = sheet.titles.get(column).and_then(|title| title.words.iter().find_map(|word| dates::zone(word)));
        found.ahead = zone.or_else(|| makers::offset(&sheet.remarks)).unwrap_or(0.0);
        Some(found)
    }

    /// From 1970 UTC.
    pub fn seconds(&self, row: &Row) -> Option<f64> {
        let local = match &self.form {
            Form::Parts(columns) => {
                let mut parts: Vec<f64> = columns.iter().map(|&at| row.number(at)).collect::<Option<_>>()?;
                parts[0] = full_year(parts[0]);
                seconds(&parts)? + parts.get(6).map_or(0.0, |milliseconds| milliseconds / 1000.0)
            }
            Form::Text(date, None, order) => dates::read(row.cell(*date), *order)?,
            Form::Text(date, Some(hour), order) => {
                dates::read(&format!("{} {}", row.cell(*date), row.cell(*hour)), *order)?
            }
            Form::Count { column, origin, step } => origin + step * count(row, *column)?,
        };
        Some(local - self.ahead)
    }
}

/// Each follows the last, as `mm` is both the month and the minute.
fn parts(sheet: &Sheet) -> Option<Vec<usize>> {
    let mut columns: Vec<usize> = Vec::new();
    for names in PARTS {
        let is_part = |at: &usize| sheet.titles[*at].opens_with(names) && sheet.titles[*at].words.len() <= 3;
        let mut candidates = if columns.len() < 3 { 0..sheet.titles.len() } else { after(&columns, sheet) };
        let Some(column) = candidates.find(|at| is_part(at) && !columns.contains(at)) else { break };
        columns.push(column);
    }
    Some(columns).filter(|columns| columns.len() >= 3)
}

fn after(columns: &[usize], sheet: &Sheet) -> std::ops::Range<usize> {
    let next = columns.iter().max().map_or(0, |last| last + 1);
    next..sheet.titles.len().min(next + 1)
}

/// A number, or a time of day in seconds.
fn count(row: &Row, column: usize) -> Option<f64> {
    row.number(column)
        .or_else(|| dates::any(&format!("1970-01-01 {}", Some(row.cell(column)).filter(|x| is_clock(x))?)))
}

/// The origin, if it has one, and the step of a column of numbers.
fn counting(title: &Title, first: &Row, column: usize) -> Option<(Option<f64>, f64)> {
    let unit = title.words.iter().rev().find_map(|word| dates::unit(word)).filter(|_| first.number(column).is_some());
    Some(match (dates::since(&title.text), count(first, column)?, unit) {
        (Some((origin, step)), ..) => (Some(origin), step),
        (_, 1e11..1e13, _) => (Some(0.0), 1e-3),
        (_, 1e8..1e10, None | Some(1.0)) => (Some(0.0), 1.0),
        // The day numbers of MATLAB, and of spreadsheets.
        (_, 690_000.0..770_000.0, None) => (Some(-719_529.0 * DAY), DAY),
        (_, 20_000.0..80_000.0, None) if first.number(column).is_some() => (Some(-25_569.0 * DAY), DAY),
        _ => (None, unit.unwrap_or(1.0)),
    })
}

/// The order that reads the most dates, and of those the one that puts them closest together.
fn order(sheet: &Sheet, column: usize) -> (Order, Option<String>) {
    let example = sheet.first.cell(column);
    let starts_with_year = example.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    if starts_with_year || example.split(' ').next().is_some_and(|date| date.contains(char::is_alphabetic)) {
        return (Order::DayMonthYear, None);
    }
    let mut tallies = [(0, f64::MAX, f64::MIN); 3];
    for row in sheet.body() {
        for ((read, first, last), order) in tallies.iter_mut().zip(ORDERS) {
            if let Some(time) = dates::read(row.cell(column), order) {
                (*read, *first, *last) = (*read + 1, first.min(time), last.max(time));
            }
        }
    }
    let rank = |&order: &Order| tallies.map(|(read, first, last)| (-read, (last - first) as i64))[order as usize];
    let order = ORDERS.into_iter().min_by_key(rank).unwrap_or(Order::DayMonthYear);
    let has_rival = ORDERS.iter().any(|other| *other != order && rank(other).0 == rank(&order).0);
    let name = ["day", "month", "year"][order as usize];
    let differs = ORDERS.iter().any(|&other| tallies[other as usize] != tallies[order as usize]);
    let doubt = format!("Dates like {example:.20} were read with the {name} first. If not, write them as 2024-03-01.");
    (order, (has_rival && differs).then_some(doubt))
}
