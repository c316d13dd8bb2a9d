//! Typed rows of a buffer, read in place: plain, interleaved, quantized or sparse.

use serde_json::Value;

use super::container::{Container, whole};
use crate::ImportError;

#[derive(Clone, Copy)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(owner: &Value) -> Option<Self> {
        const CODES: [usize; 6] = [5120, 5121, 5122, 5123, 5125, 5126];
        let position = CODES.iter().position(|&code| Some(code) == whole(&owner["componentType"]))?;
        Some([Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32][position])
    }

    fn bytes(self) -> usize {
        [1, 1, 2, 2, 4, 4][self as usize]
    }

    /// What stands for 1 in a normalized accessor.
    fn one(self) -> f64 {
        [127.0, 255.0, 32_767.0, 65_535.0, u32::MAX.into(), 1.0][self as usize]
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => (bytes[0] as i8).into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// How many components each of an accessor's elements has.
pub fn width(accessor: &Value) -> Option<usize> {
    let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
    widths.into_iter().find_map(|(name, width)| (accessor["type"] == name).then_some(width))
}

/// What stands for 1 in it, if it is normalized.
pub fn normalized_one(accessor: &Value) -> Option<f64> {
    Component::of(accessor).filter(|_| accessor["normalized"] == true).map(Component::one)
}

/// Rows of `N` components, all of which lie within `bytes`.
struct Rows<'a, const N: usize> {
    bytes: &'a [u8],
    component: Component,
    stride: usize,
    count: usize,
}

impl<'a, const N: usize> Rows<'a, N> {
    fn new(
        gltf: &'a Container,
        user: &Value,
        component: Component,
        width: usize,
        count: usize,
    ) -> Result<Self, ImportError> {
        let (bytes, row) = (gltf.bytes_of(user)?, width * component.bytes());
        let stride = whole(&gltf.item("bufferViews", &user["bufferView"])?["byteStride"]).unwrap_or(0).max(row);
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(row) > bytes.len() {
            return Err(gltf.damaged("an accessor runs past the end of its buffer"));
        }
        Ok(Self { bytes, component, stride, count })
    }

    fn get(&self, row: usize) -> [f64; N] {
        std::array::from_fn(|part| {
            self.component.read(&self.bytes[row * self.stride + part * self.component.bytes()..])
        })
    }
}

/// Gives the first `N` components of each element.
pub struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// Without them, every element starts as zero.
    rows: Option<Rows<'a, N>>,
    /// The rising indices of the elements that are replaced, and their values.
    sparse: Option<(Rows<'a, 1>, Rows<'a, N>)>,
    normalized_one: Option<f64>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    /// `None` where `index` is absent.
    pub fn at(gltf: &'a Container, index: &Value) -> Result<Option<Self>, ImportError> {
        if index.is_null() {
            return Ok(None);
        }
        let json = gltf.item("accessors", index)?;
        let wrong = || gltf.damaged("an accessor is of the wrong type");
        let width = width(json).filter(|&width| width >= N).ok_or_else(wrong)?;
        let (component, count) = Component::of(json).zip(whole(&json["count"])).ok_or_else(wrong)?;
        let rows = json.get("bufferView").map(|_| Rows::new(gltf, json, component, width, count)).transpose()?;
        let sparse = json.get("sparse").map(|sparse| {
            let (indices, values) = (&sparse["indices"], &sparse["values"]);
            let (index_component, count) = Component::of(indices).zip(whole(&sparse["count"])).ok_or_else(wrong)?;
            Ok((
                Rows::new(gltf, indices, index_component, 1, count)?,
                Rows::new(gltf, values, component, width, count)?,
            ))
        });
        Ok(Some(Self { count, rows, sparse: sparse.transpose()?, normalized_one: normalized_one(json) }))
    }

    /// Over rows of `width` components with no gaps, which is at least `N`.
    pub fn packed(bytes: &'a [u8], component: Component, width: usize) -> Self {
        let stride = width * component.bytes();
        let count = bytes.len() / stride;
        Self { count, rows: Some(Rows { bytes, component, stride, count }), sparse: None, normalized_one: None }
    }

    /// `None` past the end.
    pub fn get(&self, index: usize) -> Option<[f64; N]> {
        if index >= self.count {
            return None;
        }
        let stored = self.replacement(index).or_else(|| Some(self.rows.as_ref()?.get(index))).unwrap_or([0.0; N]);
        Some(self.normalized_one.map_or(stored, |one| stored.map(|part| (part / one).max(-1.0))))
    }

    fn replacement(&self, index: usize) -> Option<[f64; N]> {
        let (indices, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, indices.count);
        while low < high {
            let middle = low.midpoint(high);
            match (indices.get(middle)[0] as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(values.get(middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
