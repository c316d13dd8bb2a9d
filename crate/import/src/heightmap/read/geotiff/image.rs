//! One image of a TIFF, and its bands as numbers. The library reads the tags. Its own reading of samples fails on many
//! LZW tiles, and takes no masks, ZSTD or LERC.

use tiff::decoder::ChunkType;
use tiff::tags::{ByteOrder, Tag};

use super::unpack::{self, LERC};
use super::{Fault, Tiff};
use crate::MAX_FILE_BYTES;
use crate::heightmap::raster::MAX_SIDE;

/// More bands, or a wider tile, would only be a way to make a small file slow.
const MAX_BANDS: usize = 4;
const MAX_TILE_SIDE: usize = 16_384;
const MAX_CHUNK_BYTES: u64 = (4 * MAX_SIDE * MAX_SIDE) as u64;
const LERC_PARAMETERS: Tag = Tag::Unknown(50674);
/// Sample formats.
const SIGNED: u64 = 2;
const FLOAT: u64 = 3;

#[derive(PartialEq, Eq)]
pub enum Kind {
    Page,
    Overview,
    Mask,
}

pub struct Image {
    pub kind: Kind,
    pub size: [usize; 2],
    pub bits: usize,
    /// The band of opacity.
    pub alpha: Option<usize>,
    /// The value of black, if zero is white.
    pub white: Option<f32>,
    is_colour: bool,
    format: u64,
    bands: usize,
    is_planar: bool,
    is_big_endian: bool,
    compression: u64,
    /// What LERC's own bytes are packed by.
    lerc_wrapping: u64,
    predictor: u64,
    /// Of a strip or a tile.
    chunk_size: [usize; 2],
    /// The offset and the length of each.
    chunks: Vec<(u64, u64)>,
}

impl Image {
    /// The one that the decoder is at.
    pub fn of(tiff: &mut Tiff) -> Result<Self, Fault> {
        let [size, chunk_size] = [tiff.dimensions()?, tiff.chunk_dimensions()].map(|(x, y)| [x as usize, y as usize]);
        let (is_tiled, is_big_endian) =
            (tiff.get_chunk_type() == ChunkType::Tile, tiff.byte_order() == ByteOrder::BigEndian);
        let offsets = tiff.get_tag_u64_vec(if is_tiled { Tag::TileOffsets } else { Tag::StripOffsets })?;
        let lengths = tiff.get_tag_u64_vec(if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts })?;
        let mut list = |tag| tiff.get_tag_u64_vec(tag).unwrap_or_default();
        let (extras, lerc_wrapping) = (list(Tag::ExtraSamples), list(LERC_PARAMETERS).get(1).copied().unwrap_or(0));
        let mut tag = |tag, default| list(tag).first().copied().unwrap_or(default);
        let (bits, bands) = (tag(Tag::BitsPerSample, 1) as usize, tag(Tag::SamplesPerPixel, 1) as usize);
        let (format, shown) = (tag(Tag::SampleFormat, 1), tag(Tag::PhotometricInterpretation, 1));
        let black = if format == FLOAT { 1.0 } else { (bits as f32).exp2() - 1.0 };
        let alpha = extras.iter().position(|extra| matches!(extra, 1 | 2)).map(|at| bands - extras.len() + at);
        Ok(Self {
            kind: match tag(Tag::NewSubfileType, 0) {
                flags if flags & 4 > 0 => Kind::Mask,
                1 => Kind::Overview,
                _ => Kind::Page,
            },
            size,
            bits,
            alpha: alpha.filter(|band| *band > 0),
            white: (shown == 0 && format != SIGNED).then_some(black),
            is_colour: !matches!(shown, 0 | 1 | 4),
            format,
            bands,
            is_planar: tag(Tag::PlanarConfiguration, 1) == 2,
            is_big_endian,
            compression: tag(Tag::Compression, 1),
            lerc_wrapping,
            predictor: tag(Tag::Predictor, 1),
            chunk_size: if is_tiled { chunk_size } else { [size[0], chunk_size[1].min(size[1])] },
            chunks: offsets.into_iter().zip(lengths).collect(),
        })
    }

    pub fn is_unsigned(&self) -> bool {
        !matches!(self.format, SIGNED | FLOAT)
    }

    pub fn is_float(&self) -> bool {
        self.format == FLOAT
    }

    /// The samples of a pixel that lie together.
    fn interleaved(&self) -> usize {
        if self.is_planar { 1 } else { self.bands }
    }

    fn row_bytes(&self) -> usize {
        (self.chunk_size[0] * self.interleaved() * self.bits).div_ceil(8)
    }

    fn check(&self) -> Result<(), Fault> {
        let is_usual = match self.bits {
            1 => self.kind == Kind::Mask && self.predictor == 1,
            8 => !self.is_float(),
            bits => matches!(bits, 16 | 32 | 64),
        };
        let packed_bytes = self.chunks.iter().fold(0, |sum: u64, (_, length)| sum.saturating_add(*length));
        let cause = if self.is_colour || self.bands > MAX_BANDS {
            "it is a colour picture, or has more than four bands"
        } else if !is_usual || self.format > 4 || self.chunk_size.iter().any(|side| *side > MAX_TILE_SIDE) {
            "its samples or tiles are of an unusual size"
        } else if self.compression == LERC && self.is_big_endian {
            "it is packed by LERC with its bytes swapped"
        } else if self.row_bytes() as u64 * self.chunk_size[1].min(self.size[1]) as u64 > MAX_CHUNK_BYTES
            || (self.compression != 1 && packed_bytes > 4 * MAX_FILE_BYTES as u64)
        {
            "its strips or tiles are too large"
        } else {
            return Ok(());
        };
        Err(Fault::Unusual(cause.into()))
    }

    /// A strip or a tile at a time, so that only one is ever held in the file's own type.
    pub fn band(&self, file: &[u8], band: usize) -> Result<Vec<f32>, Fault> {
        self.check()?;
        let ([columns, rows], [chunk_columns, chunk_rows]) = (self.size, self.chunk_size);
        let (across, down) = (columns.div_ceil(chunk_columns), rows.div_ceil(chunk_rows));
        let (plane, band) = if self.is_planar { (band, 0) } else { (0, band) };
        let chunks = self.chunks.iter().skip(plane * across * down).take(across * down);
        let mut values = vec![f32::NAN; columns * rows];
        // GDAL leaves out a chunk that is all no-data.
        for (index, &(offset, length)) in chunks.enumerate().filter(|(_, (_, length))| *length > 0) {
            let (left, top) = (index % across * chunk_columns, index / across * chunk_rows);
            let (width, height) = (chunk_columns.min(columns - left), chunk_rows.min(rows - top));
            let rest = &file[offset.min(file.len() as u64) as usize..];
            // Old writers give wrong lengths for samples that are not packed.
            let packed = if self.compression == 1 { rest } else { &rest[..length.min(rest.len() as u64) as usize] };
            let targets = values[top * columns + left..].chunks_mut(columns).take(height).map(|row| &mut row[..width]);
            if self.compression == LERC {
                let samples = unpack::lerc(packed, self.lerc_wrapping, [chunk_columns, height], band)?;
                targets
                    .zip(samples.chunks(chunk_columns))
                    .for_each(|(target, row)| target.copy_from_slice(&row[..width]));
            } else {
                let mut bytes = unpack::bytes(packed, self.compression, height * self.row_bytes())?;
                targets
                    .zip(bytes.chunks_mut(self.row_bytes()))
                    .for_each(|(target, row)| self.read_row(row, band, target));
            }
        }
        Ok(values)
    }

    /// Undoes the predictors of TIFF 6.0 section 14 and of Adobe's Technical Note 3.
    fn read_row(&self, row: &mut [u8], band: usize, target: &mut [f32]) {
        let (stride, width) = (self.interleaved(), self.bits / 8);
        if self.predictor == 3 {
            (stride..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - stride]));
        }
        let (mut bits, count) = (0_u64, self.chunk_size[0] * stride);
        for (value, at) in target.iter_mut().zip((band..).step_by(stride)) {
            let join = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
            let stored = match self.predictor {
                _ if self.bits == 1 => u64::from(row[at / 8] >> (7 - at % 8) & 1),
                3 => row[at..].iter().step_by(count).fold(0, join),
                _ if self.is_big_endian => row[at * width..][..width].iter().fold(0, join),
                _ => row[at * width..][..width].iter().rev().fold(0, join),
            };
            bits = if self.predictor == 2 { bits.wrapping_add(stored) } else { stored };
            let unused = 64 - self.bits;
            *value = match (self.format, self.bits) {
                (FLOAT, 16) => half::f16::from_bits(bits as u16).into(),
                (FLOAT, 32) => f32::from_bits(bits as u32),
                (FLOAT, _) => f64::from_bits(bits) as f32,
                (SIGNED, _) => ((bits << unused).cast_signed() >> unused) as f32,
                _ => (bits << unused >> unused) as f32,
            };
        }
    }
}
