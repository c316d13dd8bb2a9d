//! Wave spectra from the buoys of NOAA's National Data Buoy Center (NDBC).
//!
//! NDBC publishes each quantity in a file of its own. [`Table`] reads any one of them whole, and this module joins
//! them. Its weather files and summaries are tables of sea states like any other.

mod directions;
mod header;
mod quantity;
mod record;
mod table;

pub use quantity::Quantity;
pub(super) use quantity::station;
pub use record::Record;
pub use table::Table;

use super::Waves;
use super::series::Series;
use crate::{File, ImportError, Options};

pub(super) fn recognises(file: &File) -> bool {
    header::Header::find(&file.opening()).is_some_and(|header| !matches!(header.layout, header::Layout::Other))
}

/// A series for each file of densities, and a refusal for each file that is of no use, by the file's name.
pub(super) fn read<'a>(files: &[&'a File], options: &'a Options) -> Vec<(&'a str, Result<Series<'a>, ImportError>)> {
    let (mut names, mut tables, mut read) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        match Table::read(file) {
            Ok(mut table) => {
                table.records.sort_by_key(|record| record.time);
                names.push(file.name());
                tables.push(table);
            }
            Err(refusal) => read.push((file.name(), Err(refusal))),
        }
    }
    let has_spectrum = tables.iter().any(|table| table.quantity == Quantity::Density);
    for (name, table) in names.into_iter().zip(&tables) {
        let mut series = Series::new(name, options);
        let outcome = match table.quantity {
            Quantity::Density => {
                add_records(table, &tables, &mut series);
                Ok(())
            }
            Quantity::Unnamed => Err(format!("cannot be used: {}.", Quantity::RENAME)),
            Quantity::SecondMoment if has_spectrum => Err("has second directional moments, which are not used.".into()),
            _ if has_spectrum => continue,
            _ => Err("holds wave directions but no wave heights. Drop it together with the station's .data_spec file \
                      (in the archive, the file with w in its name)."
                .into()),
        };
        read.push((name, series.finish(outcome)));
    }
    read
}

fn add_records(spectra: &Table, tables: &[Table], series: &mut Series) {
    if spectra.station.as_ref().is_some_and(|station| !series.is_at(station)) {
        return;
    }
    series.damage = spectra.damage.clone();
    for record in &spectra.records {
        let (mut spectrum, mut notes) = (record.spectrum(), Vec::new());
        if let Some(spectrum) = &mut spectrum {
            let missing = record.missing_bands();
            if missing > 0 {
                notes.push(format!("Left out {missing} of {} bands, which are missing.", record.values.len()));
            }
            (spectrum.directions, spectrum.spreads) =
                directions::find(spectra, record.time, &spectrum.frequencies, tables, &mut notes);
        }
        if series.add(Some(record.time), spectrum.map(Waves::Spectrum)) {
            series.notes = notes;
        }
    }
}
