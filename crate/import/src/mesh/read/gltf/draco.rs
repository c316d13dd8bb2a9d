//! The triangles and attributes of a primitive that `KHR_draco_mesh_compression` has packed.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::accessor::{Accessor, Component, normalized_one, width};
use super::container::{Container, DRACO, whole};
use crate::ImportError;
use crate::mesh::MAX_TRIANGLES;

/// Before the corners come the counts of points and triangles.
const HEADER_BYTES: usize = 8;

pub struct Draco<'a> {
    bytes: Vec<u8>,
    points: usize,
    pub triangles: usize,
    /// The components that come before each, and its own.
    attributes: BTreeMap<&'a str, (usize, usize)>,
}

impl<'a> Draco<'a> {
    /// `None` if the primitive is not packed, or is there in plain form too.
    pub fn of(gltf: &'a Container, primitive: &'a Value) -> Result<Option<Self>, ImportError> {
        let accessor = |name: &str| gltf.item("accessors", &primitive["attributes"][name]);
        let is_bare = accessor("POSITION").is_ok_and(|positions| positions.get("bufferView").is_none());
        let Some(packed) = primitive["extensions"].get(DRACO).filter(|_| is_bare) else { return Ok(None) };
        let (mut attributes, mut wanted, mut before) = (BTreeMap::new(), Vec::new(), 0);
        for (name, id) in packed["attributes"].as_object().into_iter().flatten() {
            let Some((accessor, width)) = accessor(name).ok().and_then(|json| Some((json, width(json)?))) else {
                continue;
            };
            wanted.push(json!({ "id": whole(id), "width": width, "one": normalized_one(accessor) }));
            attributes.insert(name.as_str(), (before, width));
            before += width;
        }
        let request = json!({ "kind": "draco", "attributes": wanted, "maxTriangles": MAX_TRIANGLES });
        let bytes = gltf.unpack(request, gltf.bytes_of(packed)?, 0)?;
        // The accessors' counts are often those from before packing, which joins and splits vertices.
        let [points, triangles] = [0, 1].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize);
        Ok(Some(Self { bytes, points, triangles, attributes }))
    }

    pub fn indices(&self) -> Accessor<'_, 1> {
        Accessor::packed(&self.bytes[HEADER_BYTES..][..12 * self.triangles], Component::U32, 1)
    }

    pub fn attribute<const N: usize>(&self, name: &str) -> Option<Accessor<'_, N>> {
        let &(before, width) = self.attributes.get(name).filter(|(_, width)| *width >= N)?;
        let start = HEADER_BYTES + 12 * self.triangles + 4 * before * self.points;
        Some(Accessor::packed(&self.bytes[start..][..4 * width * self.points], Component::F32, width))
    }
}
