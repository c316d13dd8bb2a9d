//! TIFF, and the GeoTIFF and GDAL tags that give it a size and a unit. Heights are the first band of the first image.

use std::io::Cursor;

use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::damaged;
use crate::heightmap::raster::{MAX_SIDE, check_sides};
use crate::heightmap::{Raster, earth};
use crate::{File, MAX_FILE_BYTES, Refusal};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// More bands, or a wider tile, would only be a way to make a small file slow.
const MAX_BANDS: u16 = 4;
const MAX_TILE_SIDE: u32 = 16_384;

const GDAL_METADATA: u16 = 42112;
/// GeoTIFF's keys, and values that they take.
const MODEL_TYPE: u16 = 1024;
const PROJECTION: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;
const GEOGRAPHIC: u16 = 2;
const WEB_MERCATOR: u16 = 3857;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;

pub fn recognises(file: &File) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|start| file.bytes().starts_with(*start))
}

pub fn read(file: &File) -> Result<Raster, Refusal> {
    let unreadable = |what: &str| {
        let remedy = "Save its heights as one band with `gdal_translate -b 1 -co COMPRESS=DEFLATE in.tif out.tif`";
        Refusal::unsupported(format!("{} is a TIFF that cannot be read as heights: {what}. {remedy}.", file.name()))
    };
    let refuse = |error: TiffError| match error {
        TiffError::UnsupportedError(cause) => unreadable(&cause.to_string()),
        TiffError::LimitsExceeded => unreadable("a strip or a tag is too large"),
        other => damaged(file, "TIFF", other),
    };
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (4 * MAX_SIDE * MAX_SIDE, MAX_FILE_BYTES);
    let mut tiff = Decoder::new(Cursor::new(file.bytes())).map_err(refuse)?.with_limits(limits);
    let (columns, rows) = tiff.dimensions().map_err(refuse)?;
    check_sides(file, columns.into(), rows.into())?;
    let bits = match tiff.colortype().map_err(refuse)? {
        ColorType::Gray(bits) | ColorType::Multiband { bit_depth: bits, num_samples: ..=MAX_BANDS } => bits,
        _ => return Err(unreadable("it is a colour picture")),
    };
    let (chunk_columns, chunk_rows) = tiff.chunk_dimensions();
    let is_tiled = tiff.get_chunk_type() == ChunkType::Tile;
    if !matches!(bits, 8 | 16 | 32 | 64) || (is_tiled && chunk_columns.max(chunk_rows) > MAX_TILE_SIDE) {
        return Err(unreadable("its samples or tiles are of an unusual size"));
    }
    let mut raster = Raster::new(columns as usize, first_band(&mut tiff, [columns, rows], is_tiled).map_err(refuse)?);

    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |id: u16| keys.as_chunks::<4>().0.iter().skip(1).find(|key| key[..2] == [id, 0]).map(|key| key[3]);
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    let Some(Placement { cell, northing, runs_west, runs_north }) = Placement::of(&mut tiff, rows) else {
        let is_unsigned = tiff.get_tag_u16_vec(Tag::SampleFormat).map_or(true, |formats| formats.contains(&1));
        if is_unsigned && bits <= 16 && no_data.is_none() {
            raster.take_as_levels(f64::from((1 << bits) - 1), &format!("{bits}-bit greys"));
            return Ok(raster);
        }
        raster.mark_voids(no_data.map(|value| value as f32));
        if raster.values.iter().all(|value| value.is_nan() || (0.0..=1.0).contains(value)) {
            raster.take_as_levels(1.0, "fractions");
        }
        return Ok(raster);
    };
    raster.mark_voids(no_data.map(|value| value as f32));
    raster.flip(runs_west, runs_north);

    let metadata = tiff.get_tag_ascii_string(Tag::from_u16_exhaustive(GDAL_METADATA)).unwrap_or_default();
    let (scale, offset) = (gdal_item(&metadata, "scale").unwrap_or(1.0), gdal_item(&metadata, "offset").unwrap_or(0.0));
    let (vertical, linear) = (metres_in(key(VERTICAL_UNIT)), metres_in(key(LINEAR_UNIT)));
    raster.rescale(scale * vertical, offset * vertical);
    if vertical != 1.0 {
        raster.height_note = Some("Its heights were turned from feet to metres.".into());
    } else if linear != 1.0 && key(VERTICAL_UNIT).is_none() {
        raster.height_note = Some("Its cells are in feet. If its heights are too, set heightScale to 0.3048.".into());
    }
    if key(MODEL_TYPE) == Some(GEOGRAPHIC) {
        raster.set_cell_in_degrees(cell, northing);
    } else {
        let shrink = if key(PROJECTION) == Some(WEB_MERCATOR) { earth::mercator_scale(northing) } else { 1.0 };
        raster.set_cell(cell.map(|side| side * linear * shrink), None);
    }
    Ok(raster)
}

/// A strip or a tile at a time, so that only one is ever held in the file's own type.
fn first_band(tiff: &mut Tiff, [columns, rows]: [u32; 2], is_tiled: bool) -> Result<Vec<f32>, TiffError> {
    let lengths = tiff.get_tag_u64_vec(if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts })?;
    let (chunk_columns, chunk_rows) = tiff.chunk_dimensions();
    let across = columns.div_ceil(chunk_columns);
    let mut values = vec![f32::NAN; (columns * rows) as usize];
    // GDAL leaves out a chunk that is all no-data.
    for (index, _) in (0..across * rows.div_ceil(chunk_rows)).zip(lengths).filter(|(_, length)| *length > 0) {
        let chunk = tiff.read_chunk(index)?;
        let (width, height) = tiff.chunk_data_dimensions(index);
        let corner = index / across * chunk_rows * columns + index % across * chunk_columns;
        let (target, area) = (&mut values[corner as usize..], (width * height) as usize);
        let mut copy = |count: usize, sample: &dyn Fn(usize) -> f32| {
            let cells = target.chunks_mut(columns as usize).flat_map(|row| row.iter_mut().take(width as usize));
            let samples = (0..count).step_by((count / area).max(1));
            cells.take(area).zip(samples).for_each(|(cell, at)| *cell = sample(at));
        };
        match &chunk {
            DecodingResult::U8(samples) => copy(samples.len(), &|at| samples[at].into()),
            DecodingResult::I8(samples) => copy(samples.len(), &|at| samples[at].into()),
            DecodingResult::U16(samples) => copy(samples.len(), &|at| samples[at].into()),
            DecodingResult::I16(samples) => copy(samples.len(), &|at| samples[at].into()),
            DecodingResult::F16(samples) => copy(samples.len(), &|at| samples[at].into()),
            DecodingResult::U32(samples) => copy(samples.len(), &|at| samples[at] as f32),
            DecodingResult::I32(samples) => copy(samples.len(), &|at| samples[at] as f32),
            DecodingResult::F32(samples) => copy(samples.len(), &|at| samples[at]),
            DecodingResult::U64(samples) => copy(samples.len(), &|at| samples[at] as f32),
            DecodingResult::I64(samples) => copy(samples.len(), &|at| samples[at] as f32),
            DecodingResult::F64(samples) => copy(samples.len(), &|at| samples[at] as f32),
        }
    }
    Ok(values)
}

/// Where the image lies, in the units of its map.
struct Placement {
    cell: [f64; 2],
    /// Of the middle row.
    northing: f64,
    runs_west: bool,
    runs_north: bool,
}

impl Placement {
    fn of(tiff: &mut Tiff, rows: u32) -> Option<Self> {
        let [scale, tie, matrix] = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
        // Steps on the map, east and north, from column to column and from row to row; and the top's northing.
        let (column, row, top) = match (&scale[..], &tie[..], &matrix[..]) {
            (&[x, y, ..], &[_, tied_row, _, _, north, ..], _) => ([x, 0.0], [0.0, -y], north + tied_row * y),
            (_, _, &[a, b, _, _, d, e, _, north, ..]) => ([a, d], [b, e], north),
            (&[x, y, ..], ..) => ([x, 0.0], [0.0, -y], 0.0),
            _ => return None,
        };
        Some(Self {
            cell: [column, row].map(|[east, north]| east.hypot(north)),
            northing: top + row[1] * f64::from(rows) / 2.0,
            runs_west: column[0] < 0.0,
            runs_north: row[1] > 0.0,
        })
    }
}

fn metres_in(unit: Option<u16>) -> f64 {
    match unit {
        Some(FOOT) => 0.3048,
        Some(SURVEY_FOOT) => 1200.0 / 3937.0,
        _ => 1.0,
    }
}

/// The number in the first `<Item … role="…">` of GDAL's metadata.
fn gdal_item(metadata: &str, role: &str) -> Option<f64> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    rest.split(['>', '<']).nth(1)?.trim().parse().ok()
}
