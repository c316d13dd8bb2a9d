//! When a record was taken.

use std::fmt;

const DAY: i64 = 24 * 60;

/// In minutes from 1970 UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    /// `None` outside the years 1000 to 9999. A float's error must not turn an hour into 59 minutes.
    pub(super) fn of(seconds: f64) -> Option<Self> {
        (-3.06e10..2.534e11).contains(&seconds).then(|| Self(((seconds + 0.5) / 60.0).floor() as i64))
    }

    pub fn minutes_from(self, other: Self) -> u64 {
        self.0.abs_diff(other.0)
    }

    /// In the form of ISO 8601.
    pub fn to_iso(self) -> String {
        self.to_string().replace(" UTC", "Z").replace(' ', "T")
    }
}

/// Seconds from 1970, of a year, month and day and any of hour, minute and second.
pub(super) fn seconds(parts: &[f64]) -> Option<f64> {
    let (&[year, month, day], clock) = parts.split_first_chunk()?;
    let is_whole = |value: f64, most: f64| value.fract() == 0.0 && (1.0..=most).contains(&value);
    let is_in_day = clock.iter().zip([24.0, 59.999, 61.0]).all(|(value, most)| (0.0..=most).contains(value));
    if !(is_whole(year, 9999.0) && is_whole(month, 12.0) && is_whole(day, 31.0) && is_in_day) {
        return None;
    }
    let time: f64 = clock.iter().zip([3600.0, 60.0, 1.0]).map(|(value, unit)| value * unit).sum();
    Some(86_400.0 * (days(year as i64, month as i64) as f64 + day - 1.0) + time)
}

/// Buoys' records start in 1970.
pub(super) fn full_year(year: f64) -> f64 {
    match year {
        0.0..70.0 => 2000.0 + year,
        70.0..100.0 => 1900.0 + year,
        _ => year,
    }
}

/// From 1970 to the first of a month. It counts in years that start in March, so that the leap day comes last.
fn days(year: i64, month: i64) -> i64 {
    let (year, month) = (year - i64::from(month < 3), (month + 9) % 12);
    // From March on, every five months hold 153 days.
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 719_468
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (today, minutes) = (self.0.div_euclid(DAY), self.0.rem_euclid(DAY));
        let about = 1970 + (400 * today).div_euclid(146_097);
        let year = (about - 1..=about + 1).rfind(|&year| days(year, 1) <= today).unwrap_or(about);
        let month = (1..=12).rfind(|&month| days(year, month) <= today).unwrap_or(1);
        let day = today - days(year, month) + 1;
        write!(formatter, "{year}-{month:02}-{day:02} {:02}:{:02} UTC", minutes / 60, minutes % 60)
    }
}
