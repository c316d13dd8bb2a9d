//! When a record was taken.

use std::fmt;

/// A UTC time to the minute. The order of the fields makes later times compare greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub year: u16,
    pub month: u16,
    pub day: u16,
    pub hour: u16,
    pub minute: u16,
}

impl Time {
    /// Reads `year month day hour`, and the minute if there is a fifth cell.
    pub(super) fn read(cells: &[&str]) -> Option<Self> {
        let cell = |index: usize| cells.get(index)?.parse::<u16>().ok();
        // NDBC's records start in 1970.
        let year = match cell(0)? {
            year @ 0..70 => 2000 + year,
            year @ 70..100 => 1900 + year,
            year @ 1900..10_000 => year,
            _ => return None,
        };
        let minute = if cells.len() > 4 { cell(4)? } else { 0 };
        let time = Self { year, month: cell(1)?, day: cell(2)?, hour: cell(3)?, minute };
        let valid = (1..=12).contains(&time.month) && (1..=31).contains(&time.day) && time.hour < 24 && minute < 60;
        valid.then_some(time)
    }

    pub fn minutes_from(self, other: Self) -> u64 {
        self.minutes().abs_diff(other.minutes())
    }

    pub fn minutes_since_1970(self) -> i64 {
        self.minutes() - Self { year: 1970, month: 1, day: 1, hour: 0, minute: 0 }.minutes()
    }

    /// In the form of ISO 8601.
    pub fn to_iso(self) -> String {
        self.to_string().replace(" UTC", "Z").replace(' ', "T")
    }

    /// Counts from an arbitrary origin, in years that start in March so that the leap day comes last.
    fn minutes(self) -> i64 {
        let year = i64::from(self.year) - i64::from(self.month < 3);
        let month = (i64::from(self.month) + 9) % 12;
        // From March on, every five months hold 153 days.
        let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(self.day);
        (days * 24 + i64::from(self.hour)) * 60 + i64::from(self.minute)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { year, month, day, hour, minute } = self;
        write!(formatter, "{year}-{month:02}-{day:02} {hour:02}:{minute:02} UTC")
    }
}
