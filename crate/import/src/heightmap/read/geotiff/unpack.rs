//! TIFF's methods of compression. ZSTD and LERC are in the `raster` codec.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use serde_json::json;
use weezl::{BitOrder, LzwStatus};

use super::Fault;
use crate::codec::Codec;

pub const LERC: u64 = 34887;
const DEFLATE: u64 = 8;
const ZSTD: u64 = 50000;
/// A tile of 4096 by 4096 doubles, which is far beyond what is written.
const MAX_LERC_BYTES: usize = 160 << 20;

/// The first `length` bytes of a strip or a tile.
pub fn bytes(packed: &[u8], compression: u64, length: usize) -> Result<Vec<u8>, Fault> {
    Some(at_most(packed, compression, length)?).filter(|bytes| bytes.len() == length).ok_or_else(cut_short)
}

/// A band of at least this size, with NaN where LERC's own mask has no value.
pub fn lerc(packed: &[u8], wrapping: u64, [columns, rows]: [usize; 2], band: usize) -> Result<Vec<f32>, Fault> {
    let blob = at_most(packed, [1, DEFLATE, ZSTD][wrapping.min(2) as usize], MAX_LERC_BYTES)?;
    let request = json!({ "lerc": band, "columns": columns, "rows": rows });
    let bytes = Codec::Raster.decode(&request, &blob).map_err(Fault::Damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect())
}

fn cut_short() -> Fault {
    Fault::Damaged("a strip or a tile is cut short".into())
}

fn at_most(packed: &[u8], compression: u64, most: usize) -> Result<Vec<u8>, Fault> {
    let unread = |name: &str| Err(Fault::Unusual(format!("it is packed by {name}")));
    let unpacked = match compression {
        1 => Ok(packed[..most.min(packed.len())].to_vec()),
        5 => lzw(packed, most),
        DEFLATE | 32946 => {
            let mut bytes = Vec::new();
            let read = ZlibDecoder::new(packed).take(most as u64).read_to_end(&mut bytes);
            read.map(|_| bytes).map_err(|error| error.to_string())
        }
        32773 => Ok(pack_bits(packed, most)),
        ZSTD => Codec::Raster.decode(&json!({ "zstd": most }), packed),
        6 | 7 => return unread("JPEG"),
        34925 => return unread("LZMA"),
        other => return unread(&format!("method {other}")),
    };
    unpacked.map_err(Fault::Damaged)
}

/// It stops once it has enough, so that a missing end code does no harm.
fn lzw(mut packed: &[u8], most: usize) -> Result<Vec<u8>, String> {
    let configuration = weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
    let mut decoder = configuration.with_yield_on_full_buffer(true).build();
    let (mut bytes, mut filled) = (vec![0; most], 0);
    while filled < most {
        let step = decoder.decode_bytes(packed, &mut bytes[filled..]);
        (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
        let status = step.status.map_err(|error| error.to_string())?;
        if matches!(status, LzwStatus::Done) || step.consumed_in + step.consumed_out == 0 {
            break;
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}

/// TIFF 6.0 section 9.
fn pack_bits(packed: &[u8], most: usize) -> Vec<u8> {
    let (mut packed, mut bytes) = (packed.iter().copied(), Vec::new());
    while let Some(count) = packed.next().filter(|_| bytes.len() < most).map(usize::from) {
        match count {
            ..128 => bytes.extend(packed.by_ref().take(count + 1)),
            128 => {}
            _ => bytes.extend(packed.next().into_iter().flat_map(|byte| std::iter::repeat_n(byte, 257 - count))),
        }
    }
    bytes.truncate(most);
    bytes
}
