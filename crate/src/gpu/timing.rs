//! GPU time per pass, on devices with timestamp queries.

use super::{Buffer, Gpu};
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_PASSES: usize = 128;

/// Times one frame, then rests until that frame's figures have come back.
pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: Buffer,
    staging: Buffer,
    names: RefCell<Vec<&'static str>>,
    /// Set while a frame's figures are on their way; true once they can be read.
    arrived: RefCell<Option<Arc<AtomicBool>>>,
    passes: RefCell<Vec<(&'static str, f64)>>,
}

impl Timer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let count = 2 * MAX_PASSES as u32;
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer("timestamps", 16 * MAX_PASSES, wgpu::BufferUsages::QUERY_RESOLVE),
            staging: gpu.buffer("timestamps", 16 * MAX_PASSES, wgpu::BufferUsages::MAP_READ),
            names: RefCell::default(),
            arrived: RefCell::default(),
            passes: RefCell::default(),
        })
    }

    /// The first of a pair of queries for one pass.
    pub(super) fn claim(&self, name: &'static str) -> Option<(wgpu::QuerySet, u32)> {
        let mut names = self.names.borrow_mut();
        (self.arrived.borrow().is_none() && names.len() < MAX_PASSES).then(|| {
            names.push(name);
            (self.queries.clone(), 2 * (names.len() as u32 - 1))
        })
    }

    pub fn end_frame(&self) {
        let count = self.names.borrow().len();
        if self.arrived.borrow().is_some() || count == 0 {
            return self.collect();
        }
        let mut recorder = self.staging.gpu.record(0);
        let (queries, resolved) = (self.queries.clone(), self.resolved.raw.clone());
        recorder
            .transfer(Box::new(move |encoder| encoder.resolve_query_set(&queries, 0..2 * count as u32, &resolved, 0)));
        recorder.copy_buffer((&self.resolved, 0), (&self.staging, 0), 16 * count);
        let arrived = self.arrived.borrow_mut().insert(Arc::default()).clone();
        recorder.map(&self.staging, Box::new(move |is_mapped| arrived.store(is_mapped, Ordering::Release)));
        recorder.submit();
    }

    /// Milliseconds by pass name in the last frame that was timed.
    pub fn passes(&self) -> Vec<(&'static str, f64)> {
        self.collect();
        self.passes.borrow().clone()
    }

    fn collect(&self) {
        if self.arrived.borrow_mut().take_if(|arrived| arrived.load(Ordering::Acquire)).is_none() {
            return;
        }
        let (names, mut passes) = (self.names.take(), Vec::<(&str, f64)>::new());
        let tick_ms = f64::from(self.staging.gpu.queue.get_timestamp_period()) * 1e-6;
        self.staging.take_mapped(&mut |bytes| {
            for (&name, pair) in names.iter().zip(bytes.chunks_exact(16)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                let ms = end.saturating_sub(start) as f64 * tick_ms;
                match passes.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, total)) => *total += ms,
                    None => passes.push((name, ms)),
                }
            }
        });
        self.passes.replace(passes);
    }
}
