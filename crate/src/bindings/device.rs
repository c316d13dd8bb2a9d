//! The device that all of a page's viewers share.

use crate::gpu::Gpu;
use crate::scene::Code;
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
    #[wasm_bindgen(unchecked_return_type = "Promise<Device>")]
    pub fn request(
        #[wasm_bindgen(unchecked_param_type = "(code: 'device-lost' | 'gpu-error', message: string) => void")] on_error: js_sys::Function,
    ) -> js_sys::Promise {
        let gpu = Gpu::request();
        wasm_bindgen_futures::future_to_promise(async {
            let gpu = gpu.await?;
            let listener = LISTENERS.with_borrow_mut(|listeners| {
                listeners.push(on_error);
                listeners.len() - 1
            });
            gpu.compile_in_background();
            let device = &gpu.device;
            device.on_uncaptured_error(Arc::new(move |error| notify(listener, "gpu-error", &error.to_string())));
            device.set_device_lost_callback(move |_, message| notify(listener, Code::DeviceLost.as_str(), &message));
            Ok(Self { gpu }.into())
        })
    }

    #[wasm_bindgen(unchecked_return_type = "GPUDevice")]
    pub fn raw(&self) -> JsValue {
        self.gpu.device.as_webgpu().map_or(JsValue::UNDEFINED, |device| device.clone().into())
    }

    /// The pipeline that was asked for with this ticket is compiled.
    pub fn compiled(&self, ticket: u32) {
        self.gpu.compiled(ticket);
    }

    /// Submits nothing, which makes a browser look at what has been finished.
    pub fn nudge(&self) {
        self.gpu.queue.submit([]);
    }
}
