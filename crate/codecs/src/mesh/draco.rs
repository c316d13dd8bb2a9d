//! One primitive of `KHR_draco_mesh_compression`.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use serde_json::Value;

use super::{TOO_MANY_BYTES, TOO_MANY_TRIANGLES, whole};

/// Gives the counts of points and triangles and the triangles' corners as `u32`, and then each of the `attributes`
/// as `f32`. Each names its `id`, its `width`, and the integer that stands for `one`.
pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let [max_triangles, max_bytes] = ["maxTriangles", "maxBytes"].map(|name| whole(&request[name]) as u64);
    let limits = DecodeLimits::default().with_max_faces(max_triangles).with_max_decoded_bytes(max_bytes);
    let mut mesh = Mesh::new();
    let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
    decoded.map_err(|error| match error.kind() {
        ErrorKind::LimitExceeded if error.to_string().contains("faces") => TOO_MANY_TRIANGLES.into(),
        ErrorKind::LimitExceeded => TOO_MANY_BYTES.into(),
        _ => format!("its Draco data cannot be unpacked ({error})"),
    })?;

    let wanted = request["attributes"].as_array().map_or(&[][..], Vec::as_slice);
    let width: u64 = wanted.iter().map(|attribute| whole(&attribute["width"]) as u64).sum();
    let size = 4 * (2 + 3 * mesh.num_faces() as u64 + width * mesh.num_points() as u64);
    if size > max_bytes {
        return Err(TOO_MANY_BYTES.into());
    }
    let mut output = Vec::with_capacity(size as usize);
    let corners = mesh.faces().iter().flatten().map(|point| point.0);
    let counts = [mesh.num_points(), mesh.num_faces()].map(|count| count as u32);
    output.extend(counts.into_iter().chain(corners).flat_map(u32::to_le_bytes));
    for wanted in wanted {
        let attribute = mesh.attribute_by_unique_id(whole(&wanted["id"]) as u32);
        let attribute = attribute.ok_or("its Draco data lacks an attribute that it lists")?;
        let is_float = matches!(attribute.data_type(), DataType::Float32 | DataType::Float64);
        let one = if is_float { 1.0 } else { whole(&wanted["one"]).max(1) as f32 };
        let values = attribute.read_f32s(mesh.num_points(), whole(&wanted["width"]));
        output.extend(values.iter().flat_map(|value| (value / one).to_le_bytes()));
    }
    Ok(output)
}
