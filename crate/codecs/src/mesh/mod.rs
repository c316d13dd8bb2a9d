//! What meshes are packed in: Draco, meshopt, WebP and 3MF. Numbers cross in little-endian order.
//!
//! An error that starts "it has more than" tells of a limit, and any other of damage.

mod draco;
mod meshopt;
mod threemf;
mod webp;

use serde_json::Value;

pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    match request["kind"].as_str() {
        Some("draco") => draco::decode(request, bytes),
        Some("meshopt") => meshopt::decode(request, bytes),
        Some("webp-size") => webp::size(bytes),
        Some("webp") => webp::decode(bytes),
        Some("3mf") => threemf::decode(request, bytes),
        Some("ready") => Ok(Vec::new()),
        _ => Err(format!("there is no decoder for {request}")),
    }
}

fn whole(value: &Value) -> usize {
    value.as_f64().unwrap_or(0.0) as usize
}

const TOO_MANY_TRIANGLES: &str = "it has more than the 2 million triangles allowed a mesh";
const TOO_MANY_BYTES: &str = "it has more than the 256 MB allowed a mesh once it is unpacked";
