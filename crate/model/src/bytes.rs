//! A model or heights as bytes, to cross from one wasm module to the other: a row of lists, each after its length in bytes.

use crate::{Heights, Model, Point, Textures};
use bytemuck::Pod;

fn put<T: Pod>(bytes: &mut Vec<u8>, items: &[T]) {
    bytes.extend((size_of_val(items) as u32).to_le_bytes());
    bytes.extend(bytemuck::cast_slice(items));
}

fn take<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (items, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(bytemuck::pod_collect_to_vec(items))
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put(&mut bytes, &[self.textures.side, self.colliders.len() as u32, self.sockets.len() as u32]);
        put(&mut bytes, &self.solid);
        put(&mut bytes, self.walls.as_slice());
        self.colliders.iter().for_each(|points| put(&mut bytes, points));
        for (name, position) in &self.sockets {
            put(&mut bytes, name.as_bytes());
            put(&mut bytes, position);
        }
        let bulk = [size_of_val(&*self.vertices), size_of_val(&*self.indices), size_of_val(&*self.textures.texels)];
        bytes.reserve_exact(bulk.iter().map(|length| 4 + length).sum());
        put(&mut bytes, &self.vertices);
        put(&mut bytes, &self.indices);
        put(&mut bytes, &self.textures.texels);
        bytes
    }

    /// `None` for bytes that end too soon.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let [side, collider_count, socket_count] = *take::<u32>(bytes)?.first_chunk()?;
        let mut model =
            Self { solid: take(bytes)?, walls: take::<f64>(bytes)?.first_chunk().copied(), ..Self::default() };
        for _ in 0..collider_count {
            model.colliders.push(take(bytes)?);
        }
        for _ in 0..socket_count {
            model.sockets.push((String::from_utf8(take(bytes)?).ok()?, *take::<Point>(bytes)?.first()?));
        }
        (model.vertices, model.indices) = (take(bytes)?, take(bytes)?);
        model.textures = Textures { side, texels: take(bytes)? };
        Some(model)
    }
}

impl Heights {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put(&mut bytes, &[self.columns.into(), self.cell, self.file_cell]);
        put(&mut bytes, &self.values);
        bytes
    }

    /// `None` for bytes that end too soon.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let [columns, cell, file_cell] = *take::<f64>(&mut bytes)?.first_chunk()?;
        Some(Self { columns: columns as u32, cell, file_cell, values: take(&mut bytes)? })
    }
}
