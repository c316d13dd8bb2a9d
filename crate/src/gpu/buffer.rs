//! Buffers that are counted while they live and freed when dropped, without waiting for a collector.

use super::{Gpu, Slot};
use bytemuck::Pod;
use wgpu::BufferUsages;

pub struct Buffer {
    pub(super) raw: wgpu::Buffer,
    pub(super) id: u32,
    pub(super) gpu: Gpu,
}

impl Gpu {
    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> Buffer {
        let size = bytes.max(Buffer::LEAST_BYTES).next_multiple_of(16) as u64;
        let usage = if usage.contains(BufferUsages::MAP_READ) { usage } else { usage | BufferUsages::COPY_SRC };
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        self.live_bytes.update(|live| live + size);
        Buffer { raw: self.device.create_buffer(&descriptor), id: self.shared.bind_groups.new_id(), gpu: self.clone() }
    }

    pub fn storage(&self, label: &str, bytes: usize) -> Buffer {
        self.buffer(label, bytes, BufferUsages::STORAGE)
    }

    /// For records that outlast a submission. Others go in `Recorder::push`.
    pub fn slots(&self, label: &str, count: usize) -> Buffer {
        self.buffer(label, count.max(1) * Slot::STRIDE, BufferUsages::UNIFORM | BufferUsages::STORAGE)
    }

    pub fn buffer_of<T: Pod>(&self, label: &str, contents: &[T], usage: BufferUsages) -> Buffer {
        let buffer = self.buffer(label, size_of_val(contents), usage);
        buffer.write(contents);
        buffer
    }
}

impl Buffer {
    pub(super) const LEAST_BYTES: usize = 256;

    pub fn bytes(&self) -> usize {
        self.raw.size() as usize
    }

    pub fn write<T: Pod>(&self, contents: &[T]) {
        self.write_at(0, contents);
    }

    pub fn write_at<T: Pod>(&self, byte_offset: usize, contents: &[T]) {
        self.gpu.load.check_upload(contents);
        self.write_bytes(byte_offset as u64, bytemuck::cast_slice(contents));
    }

    fn write_bytes(&self, offset: u64, bytes: &[u8]) {
        if !bytes.is_empty() {
            let raw = self.raw.clone();
            self.gpu.upload(bytes, Box::new(move |queue, bytes| queue.write_buffer(&raw, offset, bytes)));
        }
    }

    /// Reads a staging buffer that `Recorder::map` has mapped, and unmaps it.
    pub fn take_mapped(&self, read: &mut dyn FnMut(&[u8])) {
        if let Ok(bytes) = self.raw.get_mapped_range(..) {
            read(&bytes);
        }
        self.raw.unmap();
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let raw = self.raw.clone();
        self.gpu.release(self.id, raw.size(), Box::new(move || raw.destroy()));
    }
}
