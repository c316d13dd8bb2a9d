//! Writers of small heightmap files.

use png::{BitDepth, ColorType};

pub fn png([columns, rows]: [u32; 2], color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns, rows);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// `placement` is the header's lines after the size.
pub fn esri(columns: usize, rows: usize, placement: &str, height: impl Fn(f64, f64) -> f64) -> String {
    let row = |z: usize| (0..columns).map(|x| format!("{} ", height(x as f64, z as f64))).collect::<String>() + "\n";
    format!("ncols {columns}\nnrows {rows}\n{placement}\n{}", (0..rows).map(row).collect::<String>())
}

/// A little-endian TIFF of one image.
pub struct Tiff {
    /// Each tag's id, type, count and bytes.
    tags: std::collections::BTreeMap<u16, (u16, usize, Vec<u8>)>,
    data: Vec<u8>,
}

impl Tiff {
    /// `format` is 1 for unsigned, 2 for signed and 3 for floats.
    pub fn strip([columns, rows]: [u16; 2], bits: u16, format: u16, data: Vec<u8>) -> Self {
        let length = data.len() as u16;
        let tags = [(256, columns), (257, rows), (258, bits), (262, 1), (273, 8), (279, length), (339, format)];
        tags.iter().fold(Self { tags: Default::default(), data }, |tiff, &(id, value)| tiff.shorts(id, &[value]))
    }

    pub fn floats(size: [u16; 2], heights: &[f32]) -> Self {
        Self::strip(size, 32, 3, heights.iter().flat_map(|height| height.to_le_bytes()).collect())
    }

    /// Takes the data as square tiles of these lengths.
    pub fn tiled(mut self, side: u16, lengths: &[u16]) -> Self {
        self.tags.retain(|id, _| ![273, 279].contains(id));
        let offsets: Vec<u16> = (0..lengths.len()).map(|tile| 8 + lengths[..tile].iter().sum::<u16>()).collect();
        self.shorts(322, &[side]).shorts(323, &[side]).shorts(324, &offsets).shorts(325, lengths)
    }

    pub fn shorts(mut self, id: u16, values: &[u16]) -> Self {
        self.tags.insert(id, (3, values.len(), values.iter().flat_map(|value| value.to_le_bytes()).collect()));
        self
    }

    pub fn doubles(mut self, id: u16, values: &[f64]) -> Self {
        self.tags.insert(id, (12, values.len(), values.iter().flat_map(|value| value.to_le_bytes()).collect()));
        self
    }

    pub fn text(mut self, id: u16, text: &str) -> Self {
        self.tags.insert(id, (2, text.len() + 1, format!("{text}\0").into()));
        self
    }

    /// With its top at `north`, and GeoTIFF keys as ids and values.
    pub fn placed(self, [across, down]: [f64; 2], north: f64, keys: &[[u16; 2]]) -> Self {
        let mut directory = vec![1, 1, 0, keys.len() as u16];
        directory.extend(keys.iter().flat_map(|&[id, value]| [id, 0, 1, value]));
        self.doubles(33550, &[across, down, 0.0])
            .doubles(33922, &[0.0, 0.0, 0.0, 10.0, north, 0.0])
            .shorts(34735, &directory)
    }

    pub fn bytes(self) -> Vec<u8> {
        let (mut body, mut directory) = (self.data, (self.tags.len() as u16).to_le_bytes().to_vec());
        for (id, (kind, count, mut value)) in self.tags {
            if value.len() > 4 {
                let offset = 8 + body.len() as u32;
                body.extend(std::mem::replace(&mut value, offset.to_le_bytes().into()));
            }
            value.resize(4, 0);
            directory
                .extend([&id.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &value].concat());
        }
        [b"II*\0", &(8 + body.len() as u32).to_le_bytes()[..], &body, &directory, &[0; 4]].concat()
    }
}
