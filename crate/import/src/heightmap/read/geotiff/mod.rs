//! TIFF, and the GeoTIFF and GDAL tags that give it a size and a unit. Heights are the first band of the first image.

mod image;
mod keys;
mod unpack;

use std::io::Cursor;

use tiff::TiffError;
use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::damaged;
use crate::heightmap::Raster;
use crate::heightmap::crs::Crs;
use crate::heightmap::raster::{MAX_SIDE, check_sides};
use crate::{File, ImportError, Reading};
use image::{Image, Kind};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// Room for the overviews of the largest file, each with its mask.
const MAX_IMAGES: usize = 64;

enum Fault {
    Unusual(String),
    Damaged(String),
}

impl From<TiffError> for Fault {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(cause) => Self::Unusual(cause.to_string()),
            TiffError::LimitsExceeded => Self::Unusual("a tag is too large".into()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub fn recognises(file: &File) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|start| file.bytes().starts_with(*start))
}

pub fn read(file: &File, reading: Reading) -> Result<Raster, ImportError> {
    let refuse = |fault| match fault {
        Fault::Damaged(cause) => damaged(file, "TIFF", cause),
        Fault::Unusual(cause) => ImportError::unsupported(format!(
            "{} is a TIFF that cannot be read as heights: {cause}. \
             Save its heights as one band with `gdal_translate -b 1 -co COMPRESS=DEFLATE in.tif out.tif`.",
            file.name()
        )),
    };
    let mut tiff = Decoder::new(Cursor::new(file.bytes())).map_err(Fault::from).map_err(refuse)?;
    let full = Image::of(&mut tiff).map_err(refuse)?;
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    let map = keys::Map::of(&mut tiff, &full, reading);
    let next = |_| tiff.next_image().ok().and_then(|()| Image::of(&mut tiff).ok());
    let others: Vec<Image> = (0..MAX_IMAGES).map_while(next).collect();

    let fits = |image: &&Image| image.size.iter().all(|side| *side <= MAX_SIDE);
    let overviews = others.iter().filter(|image| image.kind == Kind::Overview).filter(fits);
    let image = Some(&full).filter(fits).or(overviews.max_by_key(|image| image.size)).unwrap_or(&full);
    check_sides(file, image.size[0] as u64, image.size[1] as u64)?;
    let mut raster = Raster::new(image.size[0], image.band(file.bytes(), 0).map_err(refuse)?);
    if image.size != full.size {
        let [columns, rows] = full.size;
        raster.notes.push(format!("Its {columns} by {rows} samples are over the limit, so an overview was read."));
    }
    if reading == Reading::Current {
        let mask = others.iter().find(|other| other.kind == Kind::Mask && other.size == image.size);
        for (source, band) in mask.map(|mask| (mask, 0)).into_iter().chain(image.alpha.map(|band| (image, band))) {
            let cover = source.band(file.bytes(), band).map_err(refuse)?;
            let clear = raster.values.iter_mut().zip(cover).filter(|(_, cover)| *cover == 0.0 || cover.is_nan());
            clear.for_each(|(value, _)| *value = f32::NAN);
        }
    }
    // On a map a number is a height, however it is shown.
    if let Some(white) = image.white.filter(|_| map.is_none() || reading == Reading::First) {
        raster.values.iter_mut().for_each(|value| *value = white - *value);
    }

    let Some(mut map) = map else {
        if image.is_unsigned() && image.bits <= 16 && no_data.is_none() {
            raster.take_as_levels(f64::from((1 << image.bits) - 1), &format!("{}-bit greys", image.bits));
            return Ok(raster);
        }
        raster.mark_voids(no_data, reading);
        if raster.values.iter().all(|value| value.is_nan() || (0.0..=1.0).contains(value)) {
            raster.take_as_levels(1.0, "fractions");
        } else {
            raster.convert_heights(Crs::default(), [1.0, 0.0]);
        }
        return Ok(raster);
    };
    raster.mark_voids(no_data, reading);
    (0..2).for_each(|axis| map.placement.cell[axis] *= full.size[axis] as f64 / image.size[axis] as f64);
    match map.askew {
        Some(ways) => {
            let flat = || refuse(Fault::Damaged("its rows and columns run the same way on the map".into()));
            map.placement.cell = raster.turn_north_up(ways, map.placement.cell).ok_or_else(flat)?;
        }
        None => raster.flip(map.runs_west, map.runs_north),
    }
    raster.place(map.placement, map.crs, map.scale_and_offset);
    Ok(raster)
}
