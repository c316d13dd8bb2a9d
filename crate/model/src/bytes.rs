//! What importers make as bytes, to cross from one wasm module to the other: a row of lists, each after its length in bytes.

use crate::{Clip, Heights, Model, Panorama, Point, Rig, Textures};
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
        put(&mut bytes, &[self.textures.side, self.maps.side, self.colliders.len() as u32, self.sockets.len() as u32]);
        put(&mut bytes, &self.solid);
        put(&mut bytes, self.walls.as_slice());
        self.colliders.iter().for_each(|points| put(&mut bytes, points));
        for (name, position) in &self.sockets {
            put(&mut bytes, name.as_bytes());
            put(&mut bytes, position);
        }
        put(&mut bytes, &self.materials);
        self.rig.put(&mut bytes);
        let [colors, maps] = [&self.textures, &self.maps].map(|textures| size_of_val(&*textures.texels));
        let bulk = [size_of_val(&*self.vertices), size_of_val(&*self.indices), colors, maps];
        bytes.reserve_exact(bulk.iter().map(|length| 4 + length).sum());
        put(&mut bytes, &self.vertices);
        put(&mut bytes, &self.indices);
        put(&mut bytes, &self.textures.texels);
        put(&mut bytes, &self.maps.texels);
        bytes
    }

    /// `None` for bytes that end too soon.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let [side, map_side, collider_count, socket_count] = *take::<u32>(bytes)?.first_chunk()?;
        let mut model =
            Self { solid: take(bytes)?, walls: take::<f64>(bytes)?.first_chunk().copied(), ..Self::default() };
        for _ in 0..collider_count {
            model.colliders.push(take(bytes)?);
        }
        for _ in 0..socket_count {
            model.sockets.push((String::from_utf8(take(bytes)?).ok()?, *take::<Point>(bytes)?.first()?));
        }
        (model.materials, model.rig) = (take(bytes)?, Rig::take(bytes)?);
        (model.vertices, model.indices) = (take(bytes)?, take(bytes)?);
        model.textures = Textures { side, texels: take(bytes)? };
        model.maps = Textures { side: map_side, texels: take(bytes)? };
        Some(model)
    }
}

impl Rig {
    fn put(&self, bytes: &mut Vec<u8>) {
        put(bytes, &[self.clips.len() as u32]);
        for Clip { name, channels } in &self.clips {
            put(bytes, name.as_bytes());
            put(bytes, channels);
        }
        put(bytes, &self.parents);
        put(bytes, &self.fixed);
        put(bytes, &self.rest);
        put(bytes, &self.keys);
        put(bytes, &self.joints);
        put(bytes, &self.vertices);
        put(bytes, &self.morphs);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let mut clips = Vec::new();
        for _ in 0..*take::<u32>(bytes)?.first()? {
            clips.push(Clip { name: String::from_utf8(take(bytes)?).ok()?, channels: take(bytes)? });
        }
        let (parents, fixed, rest, keys) = (take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?);
        Some(Self {
            parents,
            fixed,
            rest,
            clips,
            keys,
            joints: take(bytes)?,
            vertices: take(bytes)?,
            morphs: take(bytes)?,
        })
    }
}

impl Panorama {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put(&mut bytes, &self.size);
        put(&mut bytes, &[self.sun_direction, self.sunlight, self.sky_light, [self.low_sky; 3]]);
        self.levels.iter().for_each(|level| put(&mut bytes, level));
        bytes
    }

    /// `None` for bytes that end too soon.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let size = *take::<u32>(&mut bytes)?.first_chunk()?;
        let [sun_direction, sunlight, sky_light, [low_sky, ..]] = *take::<Point>(&mut bytes)?.first_chunk()?;
        let levels = std::iter::from_fn(|| take(&mut bytes)).collect();
        Some(Self { size, levels, sun_direction, sunlight, sky_light, low_sky })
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
