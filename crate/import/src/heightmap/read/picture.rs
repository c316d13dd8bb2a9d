//! PNG: levels of grey, or a map tile that spreads each height over red, green and blue.

use std::io::Cursor;

use super::{damaged, numbers_in};
use crate::heightmap::raster::check_sides;
use crate::heightmap::{Encoding, Options, Raster, earth};
use crate::{File, ImportError};

/// Near that of zoom 12 in the middle latitudes, and of the surveys that most tiles are made from.
const GUESSED_TILE_CELL: f64 = 30.0;

pub fn recognises(file: &File) -> bool {
    file.bytes().starts_with(b"\x89PNG")
}

struct Picture {
    columns: usize,
    /// Grey, grey and alpha, RGB or RGBA.
    channels: usize,
    is_16_bit: bool,
    bytes: Vec<u8>,
}

pub fn read(file: &File, Options { encoding, reading, .. }: Options) -> Result<Raster, ImportError> {
    let picture = Picture::decode(file)?;
    let encoding = encoding.or_else(|| picture.guess_encoding()).ok_or_else(|| {
        ImportError::unsupported(format!(
            "{} is a colour picture, not a heightmap in grey or a Terrarium tile. If it is a texture, open it together \
             with its mesh. To take its brightness as height, save it in grey.",
            file.name()
        ))
    })?;
    let raster_of = |height: fn([f32; 3]) -> f32| {
        let values = picture.pixels().map(|pixel| pixel.map_or(f32::NAN, |rgb| height(rgb.map(f32::from))));
        Raster::new(picture.columns, values.collect())
    };
    let (mut raster, kind) = match encoding {
        Encoding::Grey => {
            let mut raster = raster_of(|[red, green, blue]| (red + green + blue) / 3.0);
            let (full, what) = if picture.is_16_bit { (65535.0, "16-bit greys") } else { (255.0, "8-bit greys") };
            raster.take_as_levels(full, what);
            return Ok(raster);
        }
        Encoding::Terrarium if !picture.is_16_bit => {
            (raster_of(|[red, green, blue]| 256.0 * red + green + blue / 256.0 - 32768.0), "Terrarium")
        }
        Encoding::TerrainRgb if !picture.is_16_bit => {
            (raster_of(|[red, green, blue]| (65536.0 * red + 256.0 * green + blue - 100_000.0) / 10.0), "Terrain-RGB")
        }
        _ => {
            let remedy = "which cannot have that encoding. Leave the encoding unset";
            let bits = if picture.is_16_bit { 16 } else { 8 };
            return Err(ImportError::unsupported(format!("{} is a PNG of {bits} bits, {remedy}.", file.name())));
        }
    };
    raster.mark_voids(None, reading);
    raster.height_unit = Some(1.0);
    raster.height_notes.push(format!("Read as a {kind} tile."));
    raster.cell = [GUESSED_TILE_CELL; 2];
    size_tile_by_name(&mut raster, file.name());
    Ok(raster)
}

/// A tile is known by its zoom, column and row, as in `11/385/803.png` or `11-385-803@2x.png`.
fn size_tile_by_name(raster: &mut Raster, name: &str) {
    if let [.., zoom @ 0..=24, x, y] = numbers_in(&name.replace("@2x", ""))[..]
        && x.max(y) < 1 << zoom
    {
        let side = earth::EQUATOR / f64::from(1 << zoom);
        let northing = earth::EQUATOR / 2.0 - (y as f64 + 0.5) * side;
        let cell = side / raster.columns as f64 * earth::web_mercator_scale(northing);
        raster.set_cell([cell; 2], Some(format!("Its name makes it tile {zoom}/{x}/{y}, which gives the cell size.")));
    }
}

impl Picture {
    fn decode(file: &File) -> Result<Self, ImportError> {
        let refuse = |error: png::DecodingError| damaged(file, "PNG", error);
        let mut decoder = png::Decoder::new(Cursor::new(file.bytes()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (columns, rows) = decoder.read_header_info().map_err(refuse)?.size();
        check_sides(file, columns.into(), rows.into())?;
        let mut reader = decoder.read_info().map_err(refuse)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(refuse)?;
        if (frame.width, frame.height) != (columns, rows) {
            return Err(damaged(file, "PNG", "its first frame does not fill it"));
        }
        let is_16_bit = frame.bit_depth == png::BitDepth::Sixteen;
        Ok(Self { columns: columns as usize, channels: frame.color_type.samples(), is_16_bit, bytes })
    }

    /// Red, green and blue, or `None` where it is transparent.
    fn pixels(&self) -> impl Iterator<Item = Option<[u16; 3]>> {
        self.bytes.chunks_exact(self.channels << usize::from(self.is_16_bit)).map(|pixel| {
            let channel = |at: usize| {
                if self.is_16_bit { u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]]) } else { pixel[at].into() }
            };
            let is_clear = self.channels.is_multiple_of(2) && channel(self.channels - 1) == 0;
            (!is_clear).then(|| if self.channels < 3 { [channel(0); 3] } else { [channel(0), channel(1), channel(2)] })
        })
    }

    /// In a tile, the Earth's heights allow red only a narrow range. A few stray pixels are common in all three.
    fn guess_encoding(&self) -> Option<Encoding> {
        let nearly_all = |fits: &dyn Fn([u16; 3]) -> bool| {
            let (fitting, all) =
                self.pixels().flatten().fold((0, 0), |(n, all), rgb| (n + u64::from(fits(rgb)), all + 1));
            100 * fitting >= 99 * all
        };
        let tint = if self.is_16_bit { 512 } else { 2 };
        if self.channels < 3 || nearly_all(&|[red, green, blue]| red.abs_diff(green).max(blue.abs_diff(green)) <= tint)
        {
            Some(Encoding::Grey)
        } else if self.is_16_bit {
            None
        } else if nearly_all(&|rgb| (85..=162).contains(&rgb[0]) || rgb == [0; 3]) {
            Some(Encoding::Terrarium)
        } else {
            nearly_all(&|[red, ..]| red <= 2).then_some(Encoding::TerrainRgb)
        }
    }
}
