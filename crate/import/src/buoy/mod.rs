//! Wave spectra from the buoys of NOAA's National Data Buoy Center (NDBC).
//!
//! NDBC publishes each quantity in a file of its own. [`Table`] reads any one of them whole; this module chooses the
//! record to show and joins the files into a [`Sea`].

mod directions;
pub(crate) mod header;
mod quantity;
mod record;
mod table;
mod time;

use serde_json::{Value, json};

pub use quantity::Quantity;
pub use record::Record;
pub use table::Table;
pub use time::Time;

use crate::{Content, File, Import, Options, Refusal};

/// A measured wave field, in the terms of a scene's `sea`. All lists are as long as `frequencies`.
#[derive(Debug, Clone, PartialEq)]
pub struct Sea {
    /// Band centres in Hz, rising.
    pub frequencies: Vec<f64>,
    /// In m²/Hz.
    pub densities: Vec<f64>,
    /// The bearing that each band comes from, in degrees.
    pub directions: Option<Vec<f64>>,
    /// Each band's standard deviation of direction, in degrees.
    pub spreads: Option<Vec<f64>>,
}

impl Sea {
    /// The sea of one record of densities, with directions from those of `tables` that have them for its time.
    pub fn new(spectrum: &Table, record: &Record, tables: &[Table], notes: &mut Vec<String>) -> Self {
        let (frequencies, densities): (Vec<f64>, Vec<f64>) = record.measured().unzip();
        let missing = record.missing_bands();
        if missing > 0 {
            notes.push(format!("Left out {missing} of {} bands, which are missing.", record.values.len()));
        }
        let (directions, spreads) = directions::find(spectrum, record.time, &frequencies, tables, notes);
        Self { frequencies, densities, directions, spreads }
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut field = json!({ "frequencies": self.frequencies, "densities": self.densities });
        for (name, list) in [("directions", &self.directions), ("spreads", &self.spreads)] {
            if let Some(list) = list {
                field[name] = json!(list);
            }
        }
        field
    }
}

pub(crate) fn recognises(file: &File) -> bool {
    header::Header::find(&file.opening()).is_some()
}

pub(crate) fn import(files: &[&File], options: Options) -> Result<Import, Refusal> {
    let (mut tables, mut refusals) = (Vec::new(), Vec::new());
    for file in files {
        match Table::read(file) {
            Ok(table) => tables.push(table),
            Err(refusal) => refusals.push(refusal),
        }
    }
    let spectra = || tables.iter().filter(|table| table.quantity == Quantity::Density);
    let records = spectra().flat_map(|table| table.records.iter().map(move |record| (table, record)));
    let mut usable: Vec<(&Table, &Record)> = records.filter(|(_, record)| record.is_usable()).collect();
    // Of records at one time, the last given stays.
    usable.reverse();
    usable.sort_by_key(|(_, record)| record.time);
    usable.dedup_by_key(|(_, record)| record.time);
    let chosen = match options.record {
        Some(wanted) => usable.iter().min_by_key(|(_, record)| record.time.minutes_since_1970().abs_diff(wanted)),
        None => usable.last(),
    };
    let Some(&(spectrum, record)) = chosen else {
        return Err(match (spectra().next(), refusals.into_iter().next()) {
            (Some(spectrum), _) => nothing_usable(spectrum),
            (None, Some(refusal)) => refusal,
            (None, None) => no_spectrum(&tables[0]),
        });
    };

    let mut notes = describe(spectrum, record, options.record.is_none());
    let sea = Sea::new(spectrum, record, &tables, &mut notes);
    for table in tables.iter().filter(|&table| !std::ptr::eq(table, spectrum)) {
        let reason = match table.quantity {
            Quantity::Direction | Quantity::Concentration => continue,
            Quantity::Density if options.record.is_some() => continue,
            Quantity::Density => "it has no newer spectrum",
            Quantity::SecondMoment => "second directional moments are not used",
            Quantity::Unnamed => Quantity::RENAME,
        };
        notes.push(format!("Ignored {}: {reason}.", table.name));
    }
    notes.extend(refusals.iter().map(|refusal| format!("Ignored a file: {refusal}")));
    let records: Value = usable.iter().map(|(_, record)| summary(record)).collect();
    let details = json!({ "record": record.time.to_iso(), "records": records });
    Ok(Import { content: Content::Spectrum(sea), notes, details })
}

fn summary(record: &Record) -> Value {
    let [height, period] = [record.significant_height(), record.peak_period()].map(|x| (100.0 * x).round() / 100.0);
    json!({ "time": record.time.to_iso(), "height": height, "period": period })
}

fn describe(spectrum: &Table, record: &Record, is_newest: bool) -> Vec<String> {
    let rank = if is_newest { "the newest usable record" } else { "one record" };
    let mut notes = vec![format!(
        "{} at {}, {rank} of {}: Hs {:.2} m, Tp {:.1} s.",
        spectrum.name,
        record.time,
        spectrum.records.len(),
        record.significant_height(),
        record.peak_period()
    )];
    let newer = spectrum.records.iter().filter(|other| other.time > record.time).count();
    if is_newest && newer > 0 {
        notes.push(format!("Newer records passed over, being missing or all zero: {newer}."));
    }
    if let Some(damage) = &spectrum.damage {
        notes.push(format!("Lines that could not be read: {}. The first is {}.", damage.lines, damage.first));
    }
    notes
}

fn nothing_usable(spectrum: &Table) -> Refusal {
    Refusal::unsupported(format!(
        "{} has no usable record: every one is marked missing (999 or MM) or is all zero. Try another date or station.",
        spectrum.name
    ))
}

fn no_spectrum(table: &Table) -> Refusal {
    let name = &table.name;
    Refusal::unsupported(if table.quantity == Quantity::Unnamed {
        format!("{name} cannot be used: {}.", Quantity::RENAME)
    } else {
        format!(
            "{name} holds wave directions but no wave heights. Drop it together with the station's .data_spec file \
             (in the archive, the file with w in its name)."
        )
    })
}
