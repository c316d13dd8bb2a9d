//! From a heightmap of any format to a raster. All but raw files are known by their content.

mod esri;
mod geotiff;
mod netcdf;
mod picture;
mod raw;
mod soundings;

use std::fmt::Display;

use super::{Encoding, Options, Raster};
use crate::{File, ImportError};

pub(crate) fn recognises(file: &File) -> bool {
    [
        picture::recognises,
        geotiff::recognises,
        esri::recognises,
        raw::recognises,
        netcdf::recognises,
        soundings::recognises,
    ]
    .iter()
    .any(|recognises| recognises(file))
}

pub fn read(file: &File, options: Options) -> Result<Raster, ImportError> {
    let may_be_raw = matches!(options.encoding, None | Some(Encoding::Raw { .. })) && raw::may_be(file);
    match () {
        _ if picture::recognises(file) => picture::read(file, options),
        _ if geotiff::recognises(file) => geotiff::read(file, options.reading),
        _ if esri::recognises(file) => esri::read(file, options.reading),
        _ if may_be_raw && raw::recognises(file) => raw::read(file, options),
        _ if crate::netcdf::recognises(file) => netcdf::read(file),
        _ if soundings::recognises(file) => soundings::read(file),
        _ if may_be_raw => raw::read(file, options),
        _ => Err(ImportError::unsupported(format!(
            "{} is not a heightmap: a PNG, a GeoTIFF, a NetCDF, ESRI or GeoClaw grid, soundings or a raw 16-bit file.",
            file.name()
        ))),
    }
}

fn damaged(file: &File, format: &str, cause: impl Display) -> ImportError {
    ImportError::unsupported(format!("{} is a damaged or incomplete {format} ({cause}). Export it again.", file.name()))
}

/// The whole numbers in a name, in order.
fn numbers_in(name: &str) -> Vec<u64> {
    name.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
