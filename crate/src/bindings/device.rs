//! The device that all of a page's viewers share.

use crate::gpu::Gpu;
use crate::scene::{Code, Refusal};
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

thread_local! {
    /// wgpu's callbacks must be `Send`, which a JavaScript function is not; so they carry an index into this.
    static LISTENERS: RefCell<Vec<js_sys::Function>> = RefCell::default();
}

fn notify(listener: usize, code: &str, message: &str) {
    let listener = LISTENERS.with_borrow(|listeners| listeners[listener].clone());
    let _ = listener.call2(&JsValue::NULL, &code.into(), &message.into());
}

#[wasm_bindgen]
pub struct Device {
    pub(super) gpu: Gpu,
}

#[wasm_bindgen]
impl Device {
    pub async fn request(
        #[wasm_bindgen(unchecked_param_type = "(code: 'device-lost' | 'gpu-error', message: string) => void")] on_error: js_sys::Function,
    ) -> Result<Device, Refusal> {
        let navigator = js_sys::Reflect::get(&js_sys::global(), &"navigator".into());
        if !navigator
            .and_then(|navigator| js_sys::Reflect::get(&navigator, &"gpu".into()))
            .is_ok_and(|gpu| gpu.is_object())
        {
            return Err(Refusal::new(Code::NoWebGpu, "This browser does not offer WebGPU."));
        }
        let gpu = Gpu::request().await?;
        let listener = LISTENERS.with_borrow_mut(|listeners| {
            listeners.push(on_error);
            listeners.len() - 1
        });
        gpu.device
            .on_uncaptured_error(Arc::new(move |error: wgpu::Error| notify(listener, "gpu-error", &error.to_string())));
        gpu.device.set_device_lost_callback(move |_, message| notify(listener, Code::DeviceLost.as_str(), &message));
        Ok(Self { gpu })
    }

    #[wasm_bindgen(unchecked_return_type = "GPUDevice")]
    pub fn raw(&self) -> JsValue {
        self.gpu.device.as_webgpu().map_or(JsValue::UNDEFINED, |device| device.clone().into())
    }

    /// Submits nothing, which makes a browser look at what has been finished.
    pub fn nudge(&self) {
        self.gpu.queue.submit([]);
    }
}
