//! The device and its queue.

use super::Load;
use super::backlog::Backlog;
use super::bind_groups::BindGroups;
use super::library::Needs;
use super::pipeline_cache::PipelineCache;
use crate::scene::{Code, OceanError};
use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

/// Room for the records that go with one submission.
pub(super) const UNIFORM_BYTES: usize = 512 << 10;

/// One user's handle on a device. Clones share one total of live bytes, and one order of work.
#[derive(Clone)]
pub struct Gpu(Rc<Context>);

pub struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::Adapter,
    pub instance: wgpu::Instance,
    pub load: Load,
    /// The volumes of shaders that a page would have fetched for this user.
    pub volumes: Cell<Needs>,
    pub(super) shared: Rc<Shared>,
    pub(super) live_bytes: Cell<u64>,
    pub(super) backlog: Rc<Backlog>,
    uniforms: OnceCell<(u32, wgpu::Buffer)>,
}

/// What all the users of a device share, so that a second engine on it compiles nothing again.
#[derive(Default)]
pub(super) struct Shared {
    pub pipelines: PipelineCache,
    pub bind_groups: BindGroups,
}

impl Deref for Gpu {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0
    }
}

impl Gpu {
    /// Asks for default limits, and for no feature but timestamps where there are any.
    ///
    /// The adapter is asked for before this returns, which `web/ocean/adapter.ts` relies on.
    pub fn request() -> impl Future<Output = Result<Self, OceanError>> {
        let instance = wgpu::Instance::default();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options);
        async { Self::open(instance, adapter.await.ok()).await }
    }

    async fn open(instance: wgpu::Instance, adapter: Option<wgpu::Adapter>) -> Result<Self, OceanError> {
        let refuse = |cause: String| OceanError::new(Code::NoWebGpu, format!("WebGPU is not available here: {cause}"));
        let adapter = adapter.ok_or_else(|| refuse("no graphics adapter offers it.".into()))?;
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| refuse(error.to_string()))?;
        Ok(Self::of(instance, adapter, (device, queue), Rc::default()))
    }

    fn of(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        (device, queue): (wgpu::Device, wgpu::Queue),
        shared: Rc<Shared>,
    ) -> Self {
        let (load, live_bytes, backlog, uniforms) = Default::default();
        let volumes = Cell::new([true; _]);
        Self(Rc::new(Context {
            device,
            queue,
            adapter,
            instance,
            load,
            volumes,
            shared,
            live_bytes,
            backlog,
            uniforms,
        }))
    }

    /// The same device, for a second user of it.
    pub fn for_another_user(&self) -> Self {
        let device = (self.device.clone(), self.queue.clone());
        Self::of(self.instance.clone(), self.adapter.clone(), device, self.shared.clone())
    }

    pub fn live_bytes(&self) -> u64 {
        self.live_bytes.get()
    }

    /// A browser calls back by itself; a native device has to be waited on.
    pub(super) fn drive_callbacks(&self) {
        #[cfg(not(target_arch = "wasm32"))]
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// The buffer that each submission's records are written to just before it, and its id.
    pub(super) fn uniforms(&self) -> &(u32, wgpu::Buffer) {
        self.uniforms.get_or_init(|| {
            let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
            let (label, size) = (Some("uniforms"), UNIFORM_BYTES as u64);
            self.live_bytes.update(|live| live + size);
            let buffer =
                self.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false });
            (self.shared.bind_groups.new_id(), buffer)
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some((id, buffer)) = self.uniforms.take() {
            self.release(id, buffer.size(), Box::new(move || buffer.destroy()));
        }
    }
}
