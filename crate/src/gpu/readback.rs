//! Brings GPU data back to the CPU, late.

use super::{Buffer, Gpu, Texture};
use crate::scene::{Code, Refusal};
use bytemuck::Pod;
use std::pin::Pin;

/// An answer that is on its way. It borrows nothing, so the world may move on meanwhile.
pub type Reading<T> = Pin<Box<dyn Future<Output = Result<T, Refusal>>>>;

impl Gpu {
    /// The first `count` items of a buffer, as they are after all that has been submitted.
    pub fn read<T: Pod>(&self, buffer: &Buffer, count: usize) -> Reading<Vec<T>> {
        self.read_from(buffer, 0, count)
    }

    pub fn read_from<T: Pod>(&self, buffer: &Buffer, first: usize, count: usize) -> Reading<Vec<T>> {
        let bytes = count * size_of::<T>();
        let staging = self.buffer("readback", bytes, wgpu::BufferUsages::MAP_READ);
        let mut recorder = self.record(0, None);
        recorder.copy_buffer((buffer, first * size_of::<T>()), (&staging, 0), bytes);
        recorder.submit();
        self.map(staging, bytes, 1, bytes)
    }

    /// One layer of a texture's largest level, row after row.
    pub fn read_texture<T: Pod>(&self, texture: &Texture, layer: u32) -> Reading<Vec<T>> {
        let (row_bytes, rows) = (texture.row_bytes(), texture.setup.height as usize);
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let staging = self.buffer("readback", stride * rows, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride as u32), rows_per_image: None };
        let mut recorder = self.record(0, None);
        recorder.encoder().copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
                ..texture.raw.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &staging.raw, layout },
            wgpu::Extent3d { depth_or_array_layers: 1, ..texture.raw.size() },
        );
        recorder.submit();
        self.map(staging, row_bytes, rows, stride)
    }

    fn map<T: Pod>(&self, staging: Buffer, row_bytes: usize, rows: usize, stride: usize) -> Reading<Vec<T>> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        staging.raw.map_async(wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped.is_ok()));
        self.drive_callbacks();
        Box::pin(async move {
            let view = if receiver.await == Ok(true) { staging.raw.get_mapped_range(..).ok() } else { None };
            let view =
                view.ok_or_else(|| Refusal::new(Code::DeviceLost, "The GPU was lost before it could answer."))?;
            let mut items = vec![T::zeroed(); rows * row_bytes / size_of::<T>()];
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut items);
            for row in 0..rows {
                bytes[row * row_bytes..][..row_bytes].copy_from_slice(&view[row * stride..][..row_bytes]);
            }
            Ok(items)
        })
    }
}
