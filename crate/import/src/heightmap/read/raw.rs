//! Bare 16-bit samples with no header: the `.r16` and `.raw` of terrain editors, and SRTM's `.hgt`.

use super::numbers_in;
use crate::heightmap::crs::{Crs, Sense};
use crate::heightmap::place::map_note;
use crate::heightmap::raster::check_sides;
use crate::heightmap::{Encoding, Options, Raster, earth};
use crate::{File, ImportError};

/// Enough to tell one byte order from the other.
const MAX_COMPARED: usize = 1 << 16;

pub fn recognises(file: &File) -> bool {
    [".r16", ".raw", ".hgt"].iter().any(|extension| file.plain_name().ends_with(extension)) && may_be(file)
}

/// Any bytes could be samples, but these are more likely a mistake.
pub fn may_be(file: &File) -> bool {
    let opening = file.opening().trim_start().to_ascii_lowercase();
    let is_a_page = ["<!doctype", "<html", "<?xml"].iter().any(|start| opening.starts_with(start));
    let is_another_kind = [&b"PK\x03\x04"[..], b"glTF"].iter().any(|start| file.bytes().starts_with(start));
    !(file.bytes().is_empty() || is_a_page || is_another_kind)
}

pub fn read(file: &File, options: Options) -> Result<Raster, ImportError> {
    let name = file.plain_name();
    let columns = columns_of(file, options.columns)?;
    let (samples, _) = file.bytes().as_chunks::<2>();
    check_sides(file, columns as u64, (samples.len() / columns) as u64)?;
    let (is_signed, is_big_endian) = match options.encoding {
        Some(Encoding::Raw { is_signed, is_big_endian }) => (is_signed, is_big_endian),
        _ if name.ends_with(".hgt") => (true, true),
        _ => smoothest_reading(samples),
    };
    let mut raster = Raster::new(columns, samples.iter().map(|&pair| value(pair, is_signed, is_big_endian)).collect());
    let order = if is_big_endian { "big-endian" } else { "little-endian" };
    if is_signed {
        raster.mark_voids(None, options.reading);
        raster.height_notes.push(format!("Read as signed {order} numbers."));
        let srtm = Crs { height_unit: Some(1.0), sense: Some(Sense::Up), ..Crs::default() };
        raster.convert_heights(if name.ends_with(".hgt") { srtm } else { Crs::default() }, [1.0, 0.0]);
    } else {
        raster.take_as_levels(65535.0, &format!("unsigned {order} levels"));
    }
    if let Some(south_edge) = srtm_latitude(&name) {
        let (cell, latitude) = ([columns, raster.rows()].map(|side| 1.0 / (side - 1) as f64), south_edge + 0.5);
        let note = map_note(Crs { is_geographic: Some(true), ..Crs::default() }, true, latitude);
        raster.set_cell(earth::cell_in_metres(cell, latitude), note);
    }
    Ok(raster)
}

/// As given, or as in a name like `bay_512x256.r16`, or that of a square.
fn columns_of(file: &File, given: Option<usize>) -> Result<usize, ImportError> {
    let (name, length) = (file.name(), file.bytes().len());
    let (count, numbers) = (length / 2, numbers_in(&file.plain_name()));
    let named = numbers.windows(2).find(|sides| sides[0].checked_mul(sides[1]) == Some(count as u64));
    let square = Some(count.isqrt()).filter(|side| side * side == count);
    match given.or(named.map(|sides| sides[0] as usize)).or(square) {
        Some(columns) if length.is_multiple_of(2) && columns > 0 && count.is_multiple_of(columns) => Ok(columns),
        _ => Err(ImportError::unsupported(match given {
            Some(columns) => format!("{name} has {length} bytes, which is not whole rows of {columns} 16-bit samples."),
            None => format!(
                "{name} has {length} bytes, which is not a square of 16-bit samples. If it is a raw heightmap of \
                 another shape, put its size in its name, as in bay_512x256.r16, or give its columns."
            ),
        })),
    }
}

fn value(pair: [u8; 2], is_signed: bool, is_big_endian: bool) -> f32 {
    let bits = if is_big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) };
    if is_signed { bits.cast_signed().into() } else { bits.into() }
}

/// Land read in the wrong way is noise. Of readings that tie, the first is the most usual.
fn smoothest_reading(samples: &[[u8; 2]]) -> (bool, bool) {
    let roughness = |&(is_signed, is_big_endian): &(bool, bool)| -> u64 {
        let read = |pair| value(pair, is_signed, is_big_endian);
        let neighbours = samples.windows(2).step_by((samples.len() / MAX_COMPARED) | 1);
        neighbours.map(|pair| (read(pair[0]) - read(pair[1])).abs() as u64).sum()
    };
    [(false, false), (false, true), (true, false), (true, true)].into_iter().min_by_key(roughness).unwrap_or_default()
}

/// An SRTM tile spans one degree, and is named for its south-west corner: `n37w123.hgt`.
fn srtm_latitude(name: &str) -> Option<f64> {
    name.strip_suffix(".hgt")?.as_bytes().windows(4).find_map(|letters| match *letters {
        [side @ (b'n' | b's'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', b'e' | b'w'] => {
            Some(f64::from(10 * (tens - b'0') + (ones - b'0')) * if side == b'n' { 1.0 } else { -1.0 })
        }
        _ => None,
    })
}
