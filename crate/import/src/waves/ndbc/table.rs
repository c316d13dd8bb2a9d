//! Reads every record of one buoy file, in any of NDBC's layouts.

use std::rc::Rc;

use super::header::{Header, Layout, MAX_BANDS};
use super::{Quantity, Record, quantity};
use crate::waves::cells::{lines, number};
use crate::waves::series::Tally;
use crate::waves::time::{Time, full_year, seconds};
use crate::{File, ImportError};

const MISSING: f64 = 999.0;
/// Ten years of half-hourly records. A value takes several times more memory than its text.
const MAX_VALUES: usize = 10_000_000;
/// In Hz: periods from 1,000 s, longer than any wind wave, to ripples of 0.1 s.
const FREQUENCY_RANGE: std::ops::RangeInclusive<f64> = 0.001..=10.0;

/// One quantity from one station, over time.
#[derive(Debug, Clone)]
pub struct Table {
    /// The file's name, for messages.
    pub name: String,
    /// Known when the name has NDBC's form.
    pub station: Option<String>,
    pub quantity: Quantity,
    /// In file order: realtime files run newest first, historical ones oldest first. Never empty.
    pub records: Vec<Record>,
    /// Lines that were skipped, such as the last of a download that was cut short.
    pub damage: Tally,
}

impl Table {
    pub fn read(file: &File) -> Result<Self, ImportError> {
        let (name, plain_name, text) = (file.name(), file.plain_name(), file.text());
        let refuse = |cause: &str| ImportError::unsupported(format!("{name} {cause}"));
        let header = Header::find(&text).ok_or_else(|| refuse("has no NDBC header line (YY MM DD hh ...)."))?;
        let quantity = match header.layout {
            Layout::Realtime { quantity, .. } => quantity,
            Layout::Historical { .. } => Quantity::from_name(&plain_name).unwrap_or(Quantity::Unnamed),
            Layout::Other => return Err(refuse("holds no spectrum.")),
        };
        let station = quantity::station(name);
        let mut table =
            Self { name: name.to_owned(), station, quantity, records: Vec::new(), damage: Tally::default() };
        table.read_records(&text)?;
        if table.records.is_empty() {
            return Err(match table.damage.count {
                0 => refuse("has a header but no records. Try another date or station."),
                _ => refuse(&format!("has no record that can be read. See {}.", table.damage.first)),
            });
        }
        table.settle_units();
        Ok(table)
    }

    fn read_records(&mut self, text: &str) -> Result<(), ImportError> {
        let mut header = None;
        let mut values = 0;
        for (index, line) in lines(text).enumerate() {
            // Years that were joined into one file each bring their header, and perhaps other bands.
            if let Some(next) = Header::read(line) {
                header = Some(next);
                continue;
            }
            let Some(header) = &header else { continue };
            let cells = header.cells(line);
            if cells.first().is_none_or(|cell| cell.starts_with('#')) {
                continue;
            }
            match self.read_record(header, &cells) {
                Ok(record) => {
                    values += record.values.len();
                    self.records.push(record);
                }
                Err(fault) => self.damage.add(|| format!("line {}: {fault}", index + 1)),
            }
            if values > MAX_VALUES {
                let (name, millions) = (&self.name, MAX_VALUES / 1_000_000);
                return Err(ImportError::limit(format!(
                    "{name} holds over {millions} million values. Split it by year."
                )));
            }
        }
        Ok(())
    }

    fn read_record(&self, header: &Header, cells: &[&str]) -> Result<Record, String> {
        let (time, cells) = cells.split_at(header.time_columns.min(cells.len()));
        let time = read_time(time).ok_or("it does not start with a date and time")?;
        let (frequencies, values): (Rc<[f64]>, Vec<&str>) = match &header.layout {
            Layout::Historical { frequencies } => (frequencies.clone(), cells.to_vec()),
            Layout::Realtime { skipped, .. } => {
                let (pairs, []) = cells.get(*skipped..).unwrap_or_default().as_chunks() else {
                    return Err("a value has no frequency".into());
                };
                (self.read_frequencies(pairs)?, pairs.iter().map(|[value, _]| *value).collect())
            }
            Layout::Other => {
                return Err("it is under the header of another kind of table".into());
            }
        };
        check_bands(&frequencies)?;
        if values.len() != frequencies.len() {
            return Err(format!("it has {} values for {} frequencies", values.len(), frequencies.len()));
        }
        let values = values.iter().map(|cell| self.read_value(cell)).collect::<Result<_, _>>()?;
        Ok(Record { time, frequencies, values })
    }

    fn read_frequencies(&self, pairs: &[[&str; 2]]) -> Result<Rc<[f64]>, String> {
        let read = |[_, cell]: &[&str; 2]| {
            let inside = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            inside.and_then(number).ok_or_else(|| format!("\"{cell:.20}\" is not a frequency in brackets"))
        };
        let frequencies: Rc<[f64]> = pairs.iter().map(read).collect::<Result<_, _>>()?;
        let previous = self.records.last().map(|record| &record.frequencies);
        Ok(previous.filter(|&previous| *previous == frequencies).cloned().unwrap_or(frequencies))
    }

    fn read_value(&self, cell: &str) -> Result<Option<f64>, String> {
        let ceiling = self.quantity.ceiling();
        match number(cell) {
            Some(MISSING) => Ok(None),
            Some(value) if (0.0..=ceiling).contains(&value) => Ok(Some(value)),
            Some(_) => Err(format!("{cell:.20} is outside 0 to {ceiling}")),
            None if cell.eq_ignore_ascii_case("MM") => Ok(None),
            None => Err(format!("\"{cell:.20}\" is not a number")),
        }
    }

    /// Decides what only the file as a whole can show.
    fn settle_units(&mut self) {
        let count = |test: fn(f64) -> bool| {
            self.records.iter().flat_map(Record::measured).filter(|&(_, value)| test(value)).count()
        };
        let positive = count(|value| value > 0.0);
        match self.quantity {
            // The archive's directional files hold whole numbers, and a spectrum never does throughout.
            Quantity::Unnamed if positive == 0 || count(|value| value.fract() != 0.0) > 0 => {
                self.quantity = Quantity::Density;
            }
            // The archive stores r1 in hundredths. The majority decides, so that one stray value rescales nothing.
            Quantity::Concentration => {
                let scale = if 2 * count(|value| value > 1.0) > positive { 100.0 } else { 1.0 };
                for value in self.records.iter_mut().flat_map(|record| &mut record.values) {
                    *value = value.map(|r1| r1 / scale).filter(|&r1| r1 <= 1.0);
                }
            }
            _ => {}
        }
    }
}

fn read_time(cells: &[&str]) -> Option<Time> {
    let mut parts: Vec<f64> =
        cells.iter().map(|cell| cell.parse::<u16>().ok().map(f64::from)).collect::<Option<_>>()?;
    *parts.first_mut()? = full_year(parts[0]);
    Time::of(seconds(&parts)?)
}

fn check_bands(frequencies: &[f64]) -> Result<(), String> {
    if !(2..=MAX_BANDS).contains(&frequencies.len()) {
        return Err(format!("a spectrum needs 2 to {MAX_BANDS} frequencies"));
    }
    if !frequencies.is_sorted_by(|a, b| a < b) || !frequencies.iter().all(|f| FREQUENCY_RANGE.contains(f)) {
        let (low, high) = FREQUENCY_RANGE.into_inner();
        return Err(format!("the frequencies must rise, and lie between {low} and {high} Hz"));
    }
    Ok(())
}
