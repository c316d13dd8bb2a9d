//! Dates as files spell them, to seconds from 1970 UTC.

use super::time::{full_year, seconds};

/// Of a date that does not start with a year of four digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

pub const ORDERS: [Order; 3] = [Order::DayMonthYear, Order::MonthDayYear, Order::YearMonthDay];

const MONTHS: &str = "january february march april may june july august september october november december";
const FILLERS: &str = "t h hrs at st nd rd th monday tuesday wednesday thursday friday saturday sunday";
const LONGEST: usize = 48;

/// Seconds ahead of UTC. Names that several zones share, such as IST and CST, are left out.
pub fn zone(word: &str) -> Option<f64> {
    #[rustfmt::skip]
    const ZONES: [(&str, f64); 14] = [
        ("z utc gmt wet", 0.0), ("cet bst mez", 1.0), ("cest mesz eet", 2.0), ("awst", 8.0), ("jst kst", 9.0),
        ("acst", 9.5), ("aest", 10.0), ("aedt", 11.0), ("nzst", 12.0), ("nzdt", 13.0), ("hst", -10.0),
        ("pst", -8.0), ("pdt", -7.0), ("edt", -4.0),
    ];
    ZONES.iter().find(|(names, _)| names.split(' ').any(|name| name == word)).map(|(_, hours)| 3600.0 * hours)
}

/// In any order that it can be read in.
pub fn any(text: &str) -> Option<f64> {
    ORDERS.into_iter().find_map(|order| read(text, order))
}

/// A date, and perhaps a time of day and a zone.
pub fn read(text: &str, order: Order) -> Option<f64> {
    if text.len() > LONGEST {
        return None;
    }
    let text = text.to_ascii_lowercase();
    let (mut fields, mut month, mut afternoon, mut ahead) = (Vec::new(), None, None, 0.0);
    let mut before = b' ';
    for run in text.as_bytes().chunk_by(|a, b| kind(*a) == kind(*b)) {
        let word = str::from_utf8(run).ok()?;
        let names = |name: &str| name == word || word.len() >= 3 && name.starts_with(word);
        match word {
            _ if run[0].is_ascii_digit() => fields.push((before, word)),
            "am" | "pm" => afternoon = Some(word == "pm"),
            _ if !run[0].is_ascii_alphabetic() || FILLERS.split(' ').any(names) => {}
            _ => match zone(word) {
                Some(zone) => ahead = zone,
                None => month = Some(MONTHS.split(' ').position(names)? as f64 + 1.0),
            },
        }
        before = run[run.len() - 1];
    }

    let count = if month.is_some() { 2 } else { 3 };
    let is_packed = month.is_none() && [8, 10, 12, 14].contains(&fields.first()?.1.len());
    let (date, rest) = fields.split_at_checked(if is_packed { 1 } else { count })?;
    let value = |index: usize| date[index].1.parse::<f64>().ok();
    let mut parts = match (month, order) {
        _ if is_packed => [vec![date[0].1[..4].parse().ok()?], pairs(&date[0].1[4..])?].concat(),
        (Some(month), _) if date[0].1.len() == 4 => vec![value(0)?, month, value(1)?],
        (Some(month), _) => vec![full_year(value(1)?), month, value(0)?],
        _ if date[0].1.len() == 4 => vec![value(0)?, value(1)?, value(2)?],
        _ if ![2, 4].contains(&date[2].1.len()) => return None,
        (_, Order::DayMonthYear) => vec![full_year(value(2)?), value(1)?, value(0)?],
        (_, Order::MonthDayYear) => vec![full_year(value(2)?), value(0)?, value(1)?],
        (_, Order::YearMonthDay) => vec![full_year(value(0)?), value(1)?, value(2)?],
    };

    let is_offset = |at: &usize| rest[*at].0 == b'+' || rest[*at].0 == b'-' && (*at > 0 || parts.len() > 3);
    let (clock, offset) = rest.split_at((0..rest.len()).find(is_offset).unwrap_or(rest.len()));
    for &(before, digits) in clock {
        match parts.get_mut(5) {
            Some(second) if b".,".contains(&before) => *second += format!("0.{digits}").parse::<f64>().ok()?,
            Some(_) => return None,
            None => parts.extend(pairs(digits)?),
        }
    }
    if let Some(&(sign, _)) = offset.first() {
        let fields: Vec<Vec<f64>> = offset.iter().map(|(_, digits)| pairs(digits)).collect::<Option<_>>()?;
        let size: f64 = fields.concat().iter().zip([3600.0, 60.0]).map(|(value, unit)| value * unit).sum();
        ahead = if sign == b'+' { size } else { -size };
    }
    if let (Some(is_afternoon), Some(hour)) = (afternoon, parts.get_mut(3)) {
        *hour = *hour % 12.0 + if is_afternoon { 12.0 } else { 0.0 };
    }
    Some(seconds(&parts)? - ahead)
}

/// The seconds in a unit of time.
pub fn unit(word: &str) -> Option<f64> {
    Some(match word {
        "nanoseconds" => 1e-9,
        "microseconds" => 1e-6,
        "ms" | "msec" | "millis" | "milisec" | "millisec" | "milliseconds" => 1e-3,
        "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        _ => return None,
    })
}

/// The origin and the unit of CF's `hours since 1900-01-01`, in seconds.
pub fn since(units: &str) -> Option<(f64, f64)> {
    let units = units.to_lowercase();
    let (step, origin) = units.split_once(" since ")?;
    let step = unit(step.rsplit(|letter: char| !letter.is_alphabetic()).next()?)?;
    // CF writes a zone of 0 without its sign.
    let origin = origin.trim_end_matches([')', ']']);
    let origin = any(origin).or_else(|| any(origin.rsplit_once(' ')?.0))?;
    Some((origin, step))
}

fn kind(byte: u8) -> (bool, bool) {
    (byte.is_ascii_digit(), byte.is_ascii_alphabetic())
}

/// `93000` is 9, 30 and 0.
fn pairs(digits: &str) -> Option<Vec<f64>> {
    let pair = |pair| str::from_utf8(pair).ok()?.parse().ok();
    digits.as_bytes().rchunks(2).rev().map(pair).collect::<Option<_>>().filter(|_| digits.len() <= 10)
}
