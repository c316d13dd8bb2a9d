//! Files of waves: spectra, tables of sea states, and records of the surface.
//!
//! Each reader adds a file's records to a [`Series`], and `choice` joins those of one drop and takes a record. A
//! reader's fault is the end of a sentence that starts with the file's name.

mod cells;
mod choice;
mod datawell;
mod dates;
pub(crate) mod json;
pub mod ndbc;
mod netcdf;
mod parameters;
mod period;
mod series;
mod spectrum;
mod state;
mod swan;
mod table;
mod time;
mod titles;
mod wavewatch;
mod welch;

pub use series::{MAX_RECORDS, Waves};
pub use spectrum::Spectrum;
pub use state::SeaState;
pub use table::{Layout, Unit};
pub use time::Time;

use crate::{File, Import, ImportError, Options};
use series::Series;

type Test = fn(&File) -> bool;
type Reader = fn(&File, &mut Series) -> Result<(), String>;

/// Of a file that stands alone, and is not a table.
fn reader(file: &File) -> Option<Reader> {
    let readers: [(Test, Reader); 5] = [
        (netcdf::recognises, netcdf::read),
        (json::recognises, json::read),
        (swan::recognises, swan::read),
        (wavewatch::recognises, wavewatch::read),
        (datawell::recognises, datawell::read),
    ];
    readers.into_iter().find(|(recognises, _)| recognises(file)).map(|(_, read)| read)
}

pub(crate) fn recognises(file: &File, options: &Options) -> bool {
    ndbc::recognises(file) || reader(file).is_some() || table::recognises(file, options.layout.is_some())
}

pub(crate) fn import(files: &[&File], options: &Options) -> Result<Import, ImportError> {
    let (buoys, others): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| ndbc::recognises(file));
    let mut read = ndbc::read(&buoys, options);
    let mut joined = Vec::new();
    for &file in &others {
        let mut series = Series::new(file.name(), options);
        let outcome = match reader(file) {
            Some(read) => read(file, &mut series),
            None => table::read(file, &others, &mut series),
        };
        joined.append(&mut series.companions);
        read.push((file.name(), series.finish(outcome)));
    }
    read.retain(|(name, series)| series.is_ok() || !joined.iter().any(|other| other == name));
    choice::import(read.into_iter().map(|(_, series)| series), options)
}
