//! From a heightmap of any format to a raster. All but raw files are known by their content.

mod esri;
mod geotiff;
mod picture;
mod raw;

use std::fmt::Display;

use super::{Encoding, Options, Raster};
use crate::{File, Refusal};

pub(crate) fn recognises(file: &File) -> bool {
    picture::recognises(file) || geotiff::recognises(file) || esri::recognises(file) || raw::recognises(file)
}

pub fn read(file: &File, options: Options) -> Result<Raster, Refusal> {
    match options.encoding {
        _ if picture::recognises(file) => picture::read(file, options.encoding),
        _ if geotiff::recognises(file) => geotiff::read(file),
        _ if esri::recognises(file) => esri::read(file),
        None | Some(Encoding::Raw { .. }) if raw::may_be(file) => raw::read(file, options),
        _ => Err(Refusal::unsupported(format!(
            "{} is not a heightmap: a PNG, a GeoTIFF, an ESRI ASCII grid or a raw 16-bit file.",
            file.name()
        ))),
    }
}

fn damaged(file: &File, format: &str, cause: impl Display) -> Refusal {
    Refusal::unsupported(format!("{} is a damaged or incomplete {format} ({cause}). Export it again.", file.name()))
}

/// The whole numbers in a name, in order.
fn numbers_in(name: &str) -> Vec<u64> {
    name.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
