//! GPU time per pass, on devices with timestamp queries.

use super::{Buffer, Gpu};
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_PASSES: usize = 128;

/// Times one frame, then rests until that frame's figures have come back.
pub struct Timer {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: Buffer,
    staging: Buffer,
    names: RefCell<Vec<&'static str>>,
    /// Set while a frame's figures are on their way; true once they can be read.
    arrived: Option<Arc<AtomicBool>>,
    passes: Vec<(&'static str, f64)>,
}

impl Timer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let count = 2 * MAX_PASSES as u32;
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            gpu: gpu.clone(),
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer("timestamps", 16 * MAX_PASSES, wgpu::BufferUsages::QUERY_RESOLVE),
            staging: gpu.buffer("timestamps", 16 * MAX_PASSES, wgpu::BufferUsages::MAP_READ),
            names: RefCell::default(),
            arrived: None,
            passes: Vec::new(),
        })
    }

    /// The first of a pair of queries for one pass.
    pub(super) fn claim(&self, name: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let mut names = self.names.borrow_mut();
        (self.arrived.is_none() && names.len() < MAX_PASSES).then(|| {
            names.push(name);
            (&self.queries, 2 * (names.len() as u32 - 1))
        })
    }

    pub fn end_frame(&mut self) {
        let count = self.names.get_mut().len();
        if self.arrived.is_some() || count == 0 {
            return self.collect();
        }
        let mut recorder = self.gpu.record(0, None);
        recorder.encoder().resolve_query_set(&self.queries, 0..2 * count as u32, &self.resolved.raw, 0);
        recorder.copy_buffer((&self.resolved, 0), (&self.staging, 0), 16 * count);
        recorder.submit();
        let arrived = self.arrived.insert(Arc::default()).clone();
        self.staging
            .raw
            .map_async(wgpu::MapMode::Read, .., move |mapped| arrived.store(mapped.is_ok(), Ordering::Release));
    }

    /// Milliseconds by pass name in the last frame that was timed.
    pub fn passes(&mut self) -> &[(&'static str, f64)] {
        self.collect();
        &self.passes
    }

    fn collect(&mut self) {
        if self.arrived.take_if(|arrived| arrived.load(Ordering::Acquire)).is_none() {
            return;
        }
        self.passes.clear();
        let tick_ms = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-6;
        if let Ok(view) = self.staging.raw.get_mapped_range(..) {
            for (&name, pair) in self.names.get_mut().iter().zip(view.chunks_exact(16)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                let ms = end.saturating_sub(start) as f64 * tick_ms;
                match self.passes.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, total)) => *total += ms,
                    None => self.passes.push((name, ms)),
                }
            }
        }
        self.names.get_mut().clear();
        self.staging.raw.unmap();
    }
}
