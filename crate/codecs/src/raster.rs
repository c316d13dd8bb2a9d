//! The strips and tiles of a TIFF that are packed by ZSTD or LERC.
//!
//! `{ zstd: most }` gives at most so many bytes. `{ lerc: band, columns, rows }` gives those rows of a band as
//! little-endian floats, with NaN where there is no value.

use std::error::Error;
use std::io::Read;

use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

/// They are decoded as doubles.
const MAX_LERC_SAMPLES: u64 = 1 << 26;

pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let [band, columns, rows] = ["lerc", "columns", "rows"].map(|name| request[name].as_u64().unwrap_or(0) as usize);
    let decoded = match request["zstd"].as_u64() {
        Some(most) => zstd(bytes, most),
        None => lerc(bytes, band, [columns, rows]),
    };
    decoded.map_err(|error| error.to_string())
}

fn zstd(packed: &[u8], most: u64) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    StreamingDecoder::new(packed)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn lerc(blob: &[u8], band: usize, [columns, rows]: [usize; 2]) -> Result<Vec<u8>, Box<dyn Error>> {
    let info = lerc_reader::inspect_first(blob)?;
    let samples = [info.width, info.height, info.depth].map(u64::from).into_iter().fold(1, u64::saturating_mul);
    if info.width as usize != columns || (info.height as usize) < rows || samples > MAX_LERC_SAMPLES {
        return Err("a LERC tile is of the wrong size".into());
    }
    let (decoded, depth) = (lerc_reader::decode_first_to_f64(blob)?, info.depth as usize);
    let sample = |pixel: usize| match &decoded.mask {
        Some(mask) if mask.get(pixel) == Some(&0) => f32::NAN,
        // A band of opacity is kept as the mask.
        _ if band >= depth => 1.0,
        _ => decoded.pixels.get(pixel * depth + band).map_or(f32::NAN, |value| *value as f32),
    };
    Ok((0..columns * rows).flat_map(|pixel| sample(pixel).to_le_bytes()).collect())
}
