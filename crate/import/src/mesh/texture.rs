//! PNG, JPEG and WebP images, decoded and fitted to squares of one size.

use std::io::Cursor;

use serde_json::json;
use spindrift_model::Textures;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use super::soup::Picture;
use crate::codec::Codec;

const MAX_SOURCE_SIDE: usize = 8192;
/// Over all of a mesh's images, which bounds the time that decoding takes.
const MAX_SOURCE_TEXELS: usize = 1 << 29;
const MAX_SIDE: usize = 2048;
/// Over all layers of colours, and again of other maps: 64 MB.
const MAX_TEXELS: usize = 1 << 24;
/// WebGPU's limit for an array texture.
const MAX_LAYERS: usize = 256;

pub struct Image {
    width: usize,
    height: usize,
    /// Grey, grey and alpha, RGB or RGBA.
    channels: usize,
    bytes: Vec<u8>,
}

/// Decodes a mesh's pictures within one allowance, and notes those that it cannot.
pub struct Decoder<'a> {
    texels_left: usize,
    notes: &'a mut Vec<String>,
    left_out: Vec<&'a str>,
}

impl<'a> Decoder<'a> {
    pub fn new(notes: &'a mut Vec<String>) -> Self {
        Self { texels_left: MAX_SOURCE_TEXELS, notes, left_out: Vec::new() }
    }

    /// The layers, and for each picture the one that holds it.
    pub fn layers(&mut self, pictures: &[&'a Picture]) -> (Textures, Vec<Option<usize>>) {
        let count = pictures.len().clamp(1, MAX_LAYERS);
        let greatest_side = MAX_SIDE.min(1 << (MAX_TEXELS / count).isqrt().ilog2());
        let (mut images, mut layer_of) = (Vec::new(), Vec::new());
        for (index, picture) in pictures.iter().enumerate() {
            let image = self.decode(picture, index < MAX_LAYERS);
            layer_of.push(image.is_some().then_some(images.len()));
            images.extend(
                image.map(|image| image.squared(image.width.max(image.height).next_power_of_two().min(greatest_side))),
            );
        }
        let side = images.iter().map(|image| image.width).max().unwrap_or(0);
        let mut texels = Vec::with_capacity(side * side * images.len());
        for image in images {
            texels.extend(if image.width == side { image } else { image.squared(side) }.bytes.as_chunks::<4>().0);
        }
        (Textures { side: side as u32, texels }, layer_of)
    }

    pub fn close(self) {
        if let Some(first) = self.left_out.first() {
            let others =
                if self.left_out.len() > 1 { format!(" and {} more", self.left_out.len() - 1) } else { "".into() };
            let rule = "a mesh can have 256 whole WebP, PNG or JPEG images, each up to 8192 pixels a side";
            self.notes.push(format!("Left out the texture {first}{others}: {rule}."));
        }
    }

    fn decode(&mut self, picture: &'a Picture, has_room: bool) -> Option<Image> {
        let mut admit = |width: usize, height: usize| {
            let fits = [width, height].iter().all(|side| (1..=MAX_SOURCE_SIDE).contains(side));
            self.texels_left = self.texels_left.checked_sub((has_room && fits).then(|| width * height)?)?;
            Some(())
        };
        let image = [png, jpeg, webp].iter().find_map(|decode| decode(&picture.bytes, &mut admit));
        let image = image.filter(|image| image.bytes.len() >= image.width * image.height * image.channels);
        if image.is_none() {
            self.left_out.push(&picture.name);
        }
        image
    }
}

/// Says whether an image of this width and height may be decoded.
type Admit<'a> = &'a mut dyn FnMut(usize, usize) -> Option<()>;

fn png(bytes: &[u8], admit: Admit) -> Option<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    admit(reader.info().width as usize, reader.info().height as usize)?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut bytes).ok()?;
    Some(Image {
        width: frame.width as usize,
        height: frame.height as usize,
        channels: frame.color_type.samples(),
        bytes,
    })
}

fn jpeg(bytes: &[u8], admit: Admit) -> Option<Image> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let (width, height) = decoder.dimensions()?;
    admit(width, height)?;
    let bytes = decoder.decode().ok()?;
    Some(Image { width, height, channels: decoder.output_colorspace()?.num_components(), bytes })
}

pub fn is_webp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP")
}

fn webp(bytes: &[u8], admit: Admit) -> Option<Image> {
    let ask = |kind: &str| is_webp(bytes).then(|| Codec::Mesh.decode(&json!({ "kind": kind }), bytes).ok())?;
    let size = ask("webp-size")?;
    let [width, height] = size.as_chunks().0.first_chunk()?.map(|side| u32::from_le_bytes(side) as usize);
    admit(width, height)?;
    let bytes = ask("webp")?;
    Some(Image { width, height, channels: bytes.len() / (width * height), bytes })
}

impl Image {
    fn texel(&self, x: usize, y: usize) -> [u8; 4] {
        match self.bytes[(y * self.width + x) * self.channels..][..self.channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [255; 4],
        }
    }

    /// Each new texel is the mean of those under it, which keeps a palette's patches apart when it is enlarged.
    fn squared(&self, side: usize) -> Self {
        let under = |at: usize, old: usize| at * old / side..((at + 1) * old).div_ceil(side);
        let mut bytes = Vec::with_capacity(4 * side * side);
        for row in 0..side {
            for column in 0..side {
                let (mut sums, mut count) = ([0_u32; 4], 0);
                for y in under(row, self.height) {
                    for x in under(column, self.width) {
                        sums.iter_mut().zip(self.texel(x, y)).for_each(|(sum, part)| *sum += u32::from(part));
                        count += 1;
                    }
                }
                bytes.extend(sums.map(|sum| ((sum + count / 2) / count) as u8));
            }
        }
        Self { width: side, height: side, channels: 4, bytes }
    }
}
