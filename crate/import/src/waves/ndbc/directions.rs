//! Gives a spectrum its directions and spreads from the files that came with it.

use super::{Quantity, Record, Table};
use crate::waves::Time;
use crate::waves::spectrum::{nearest, spread_of};

/// Files fetched a moment apart may differ by a record, and the sea turns little in that time.
const MAX_MINUTES_APART: u64 = 120;
/// Buoys report at most every ten minutes.
const MAX_CLOSE: usize = 32;
/// In Hz. Realtime files round 0.0325 to 0.033, and the closest bands are 0.005 apart.
const SAME_BAND: f64 = 0.001;

type Bands = Option<Vec<f64>>;

/// The direction and the spread of each of `frequencies`, in degrees, as far as `tables` give them.
pub fn find(
    spectrum: &Table,
    time: Time,
    frequencies: &[f64],
    tables: &[Table],
    notes: &mut Vec<String>,
) -> (Bands, Bands) {
    let wanted = Wanted { spectrum, time, frequencies };
    let of = |quantity| tables.iter().filter(move |table| table.quantity == quantity);
    let Some(directions) = wanted.take(of(Quantity::Direction), "Directions", notes) else {
        notes.extend(of(Quantity::Concentration).map(|table| format!("Ignored {}: it needs directions.", table.name)));
        notes.push("No directions: drop the station's .swdir and .swr1 together with the spectrum to get them.".into());
        return (None, None);
    };
    let concentrations = wanted.take(of(Quantity::Concentration), "Spreads", notes);
    if concentrations.is_none() {
        notes.push("No spreads: drop the station's .swr1 together with the other files to get them.".into());
    }
    let bearings = directions.into_iter().map(|direction| direction % 360.0).collect();
    (Some(bearings), concentrations.map(|list| list.into_iter().map(spread_of).collect()))
}

/// The record that other files must match.
struct Wanted<'a> {
    spectrum: &'a Table,
    time: Time,
    frequencies: &'a [f64],
}

impl Wanted<'_> {
    /// A value for every band, from the first table that matches.
    fn take<'t>(&self, tables: impl Iterator<Item = &'t Table>, label: &str, notes: &mut Vec<String>) -> Bands {
        let mut taken = None;
        for table in tables {
            let record = if taken.is_none() { self.record_in(table) } else { Err("another file was used".into()) };
            match record {
                Ok(record) => {
                    notes.push(self.describe(label, table, record));
                    let known: Vec<(f64, f64)> = record.measured().collect();
                    taken = self.frequencies.iter().map(|&band| Some(nearest(&known, band)?.1)).collect();
                }
                Err(reason) => notes.push(format!("Ignored {}: {reason}.", table.name)),
            }
        }
        taken
    }

    fn record_in<'t>(&self, table: &'t Table) -> Result<&'t Record, String> {
        // Stations report at the same minutes on the same bands, so only the names can tell them apart.
        if let (Some(ours), Some(theirs)) = (&self.spectrum.station, &table.station)
            && ours != theirs
        {
            return Err(format!("it is from station {theirs}, and the spectrum from {ours}"));
        }
        let apart = |record: &&Record| record.time.minutes_from(self.time);
        // The records are in order of time.
        let start =
            table.records.partition_point(|record| record.time < self.time && apart(&record) > MAX_MINUTES_APART);
        let close =
            table.records[start..].iter().take(MAX_CLOSE).take_while(|record| apart(record) <= MAX_MINUTES_APART);
        let matching = close.filter(|record| self.shared_bands(record) > 0);
        matching.min_by_key(apart).ok_or_else(|| {
            format!("it has no values for these frequencies within {} hours of {}", MAX_MINUTES_APART / 60, self.time)
        })
    }

    fn shared_bands(&self, record: &Record) -> usize {
        let known: Vec<(f64, f64)> = record.measured().collect();
        let shared = |&&band: &&f64| nearest(&known, band).is_some_and(|(found, _)| (found - band).abs() <= SAME_BAND);
        self.frequencies.iter().filter(shared).count()
    }

    fn describe(&self, label: &str, table: &Table, record: &Record) -> String {
        let mut note = format!("{label} from {}", table.name);
        if record.time != self.time {
            note += &format!(" at {}", record.time);
        }
        let filled = self.frequencies.len() - self.shared_bands(record);
        if filled > 0 {
            note += &format!(", with {filled} of {} bands filled from their neighbours", self.frequencies.len());
        }
        note + "."
    }
}
