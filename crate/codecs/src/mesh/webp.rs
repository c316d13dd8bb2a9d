//! WebP pictures, lossy or lossless.

use std::io::Cursor;

use image_webp::WebPDecoder;

fn open(bytes: &[u8]) -> Result<WebPDecoder<Cursor<&[u8]>>, String> {
    WebPDecoder::new(Cursor::new(bytes)).map_err(|error| error.to_string())
}

/// The width and the height, as `u32`.
pub fn size(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let (width, height) = open(bytes)?.dimensions();
    Ok([width, height].map(u32::to_le_bytes).concat())
}

/// RGB, or RGBA if it has alpha. The caller has made sure that a picture of its size may be held.
pub fn decode(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut decoder = open(bytes)?;
    let mut texels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.read_image(&mut texels).map_err(|error| error.to_string())?;
    Ok(texels)
}
