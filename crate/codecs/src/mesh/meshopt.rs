//! One buffer view of `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use bytemuck::cast_slice_mut as cast;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value;

use super::whole;

/// The request has the extension's own fields. The caller has made sure that `count` rows of `byteStride` may be held.
pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let (count, stride) = (whole(&request["count"]), whole(&request["byteStride"]));
    let (mode, filter) = (request["mode"].as_str().unwrap_or_default(), request["filter"].as_str().unwrap_or("NONE"));
    let unknown =
        || format!("meshopt has no {count} rows of {stride} bytes in the mode {mode}, with the filter {filter}");
    // Words, so that it can be seen as numbers of any size.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let rows: &mut [u8] = &mut cast(&mut words)[..count * stride];
    let is_sound = match (mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(rows, count, stride, bytes).is_ok()
        }
        ("TRIANGLES", 2) if count % 3 == 0 => indexcodec::decode_index_buffer::<u16>(cast(rows), bytes).is_ok(),
        ("TRIANGLES", 4) if count % 3 == 0 => indexcodec::decode_index_buffer::<u32>(cast(rows), bytes).is_ok(),
        ("INDICES", 2) => indexcodec::decode_index_sequence::<u16>(cast(rows), bytes).is_ok(),
        ("INDICES", 4) => indexcodec::decode_index_sequence::<u32>(cast(rows), bytes).is_ok(),
        _ => return Err(unknown()),
    };
    if !is_sound {
        return Err("its meshopt data cannot be unpacked".into());
    }
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast(rows)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast(rows)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast(rows)),
        ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(cast(rows)),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(rows),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast(rows)),
        _ => return Err(unknown()),
    }
    Ok(rows.to_vec())
}
