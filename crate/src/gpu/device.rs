//! The device and its queue.

use super::pipeline::Shared;
use crate::scene::{Code, Refusal};
use std::cell::Cell;
use std::rc::Rc;

/// A handle on a device. Clones share one total of live bytes.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::Adapter,
    pub instance: wgpu::Instance,
    pub(super) live_bytes: Rc<Cell<u64>>,
    pub load: Rc<super::Load>,
    pub pipelines_built: Rc<Cell<u32>>,
    pub(super) pipelines: Rc<Shared>,
}

impl Gpu {
    /// Asks for default limits, and for no feature but timestamps where there are any.
    ///
    /// The adapter is asked for before this returns, which `web/ocean/adapter.ts` relies on.
    pub fn request() -> impl Future<Output = Result<Self, Refusal>> {
        let instance = wgpu::Instance::default();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options);
        async { Self::open(instance, adapter.await.ok()).await }
    }

    async fn open(instance: wgpu::Instance, adapter: Option<wgpu::Adapter>) -> Result<Self, Refusal> {
        let refuse = |cause: String| Refusal::new(Code::NoWebGpu, format!("WebGPU is not available here: {cause}"));
        let adapter = adapter.ok_or_else(|| refuse("no graphics adapter offers it.".into()))?;
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| refuse(error.to_string()))?;
        let (live_bytes, load, pipelines_built, pipelines) = Default::default();
        Ok(Self { device, queue, adapter, instance, live_bytes, load, pipelines_built, pipelines })
    }

    /// The same device with a total of its own, for a second user of it.
    pub fn with_own_total(&self) -> Self {
        Self { live_bytes: Rc::default(), ..self.clone() }
    }

    /// Runs `record` only to learn which pipelines it needs: the device is asked for each, and nothing is submitted.
    pub fn rehearse(&self, record: impl FnOnce()) {
        self.pipelines.is_rehearsal.set(true);
        record();
        self.pipelines.is_rehearsal.set(false);
    }

    pub fn live_bytes(&self) -> u64 {
        self.live_bytes.get()
    }

    /// Resolves when all that was submitted is done.
    pub fn finished(&self) -> impl Future<Output = ()> + use<> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        self.queue.on_submitted_work_done(move || _ = sender.send(()));
        self.drive_callbacks();
        async { _ = receiver.await }
    }

    /// A browser calls back by itself; a native device has to be waited on.
    pub(super) fn drive_callbacks(&self) {
        #[cfg(not(target_arch = "wasm32"))]
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Gives the share of the nearest texels that are no nearer the light than the reference.
    pub fn shadow_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        })
    }

    /// Clamped, and for textures that are read at one level: software devices would otherwise filter two.
    pub fn bilinear_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        })
    }

    pub fn sampler(&self, address_mode: wgpu::AddressMode, anisotropy: u16) -> wgpu::Sampler {
        // lavapipe's anisotropic filter visits every texel under a pixel, which at the horizon takes minutes.
        #[cfg(not(target_arch = "wasm32"))]
        let anisotropy = if self.adapter.get_info().name.contains("llvmpipe") { 1 } else { anisotropy };
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: anisotropy,
            ..Default::default()
        })
    }
}
