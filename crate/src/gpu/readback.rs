//! Brings GPU data back to the CPU, late.

use super::{Buffer, Gpu, Recorder, Texture};
use crate::scene::{Code, OceanError};
use bytemuck::Pod;
use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

/// An answer that is on its way. It borrows nothing, so the world may move on meanwhile.
pub type Reading<T> = Pin<Box<dyn Future<Output = Result<T, OceanError>>>>;

/// Staging buffers for whoever reads again and again, so that a steady frame makes none.
#[derive(Clone, Default)]
pub struct Staging {
    idle: Rc<RefCell<Vec<Buffer>>>,
}

impl Staging {
    /// `count` items of a buffer from the `first` on, as they are after all that has been submitted.
    pub fn read<T: Pod>(&self, buffer: &Buffer, first: usize, count: usize) -> Reading<Vec<T>> {
        buffer.gpu.submit_reads(|recorder| self.read_in(recorder, buffer, first, count))
    }

    /// The same, as part of a submission that has yet to be made.
    pub fn read_in<T: Pod>(
        &self,
        recorder: &mut Recorder,
        buffer: &Buffer,
        first: usize,
        count: usize,
    ) -> Reading<Vec<T>> {
        let bytes = count * size_of::<T>();
        let staging = self.take(buffer, bytes);
        recorder.copy_buffer((buffer, first * size_of::<T>()), (&staging, 0), bytes);
        self.map(recorder, staging, bytes, 1, bytes)
    }

    fn take(&self, buffer: &Buffer, bytes: usize) -> Buffer {
        // Few sizes, so that a count that varies finds a buffer again.
        let size = bytes.next_power_of_two().clamp(Buffer::LEAST_BYTES, buffer.bytes());
        let mut idle = self.idle.borrow_mut();
        match idle.iter().position(|staging| staging.bytes() == size) {
            Some(index) => idle.swap_remove(index),
            None => buffer.gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ),
        }
    }

    /// `copy` fills `staging`.
    fn map<T: Pod>(
        &self,
        copy: &mut Recorder,
        staging: Buffer,
        row_bytes: usize,
        rows: usize,
        stride: usize,
    ) -> Reading<Vec<T>> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        copy.map(&staging, Box::new(move |is_mapped| _ = sender.send(is_mapped)));
        let idle = self.idle.clone();
        Box::pin(async move {
            let mut answer = None;
            if receiver.await == Ok(true) {
                staging.take_mapped(&mut |mapped| {
                    let items = answer.insert(vec![T::zeroed(); rows * row_bytes / size_of::<T>()]);
                    let bytes: &mut [u8] = bytemuck::cast_slice_mut(items);
                    for row in 0..rows {
                        bytes[row * row_bytes..][..row_bytes].copy_from_slice(&mapped[row * stride..][..row_bytes]);
                    }
                });
                idle.borrow_mut().push(staging);
            }
            answer.ok_or_else(|| OceanError::new(Code::DeviceLost, "The GPU was lost before it could answer."))
        })
    }
}

impl Gpu {
    /// Submits the reads that `record` asks for.
    pub fn submit_reads<T>(&self, record: impl FnOnce(&mut Recorder) -> T) -> T {
        let mut recorder = self.record(0);
        let readings = record(&mut recorder);
        recorder.submit_with_reads();
        readings
    }

    /// The first `count` items of a buffer, for a reader that does not come back.
    pub fn read<T: Pod>(&self, buffer: &Buffer, count: usize) -> Reading<Vec<T>> {
        Staging::default().read(buffer, 0, count)
    }

    /// One layer of a texture's largest level, row after row.
    pub fn read_texture<T: Pod>(&self, texture: &Texture, layer: u32) -> Reading<Vec<T>> {
        let (row_bytes, rows) = (texture.row_bytes(), texture.setup.height as usize);
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let staging = self.buffer("readback", stride * rows, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride as u32), rows_per_image: None };
        let (mut recorder, from, to) = (self.record(0), texture.raw.clone(), staging.raw.clone());
        recorder.transfer(Box::new(move |encoder| {
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z: layer }, ..from.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &to, layout },
                wgpu::Extent3d { depth_or_array_layers: 1, ..from.size() },
            )
        }));
        let reading = Staging::default().map(&mut recorder, staging, row_bytes, rows, stride);
        recorder.submit_with_reads();
        reading
    }
}

impl Recorder {
    pub fn submit_with_reads(mut self) {
        self.flush();
        self.gpu.drive_callbacks();
    }
}
