//! The engine as JavaScript sees it. JSON crosses as text, and a refusal is thrown as `{ code, path?, message }`.

mod bakes;
mod crests;
mod device;
mod draft;
mod graphs;
mod handling;
mod instruments;
mod shapes;
mod snapshot;
mod time;
mod touches;
mod viewer;

use crate::scene::{Document, Refusal, link};
use wasm_bindgen::prelude::*;

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        let object = js_sys::Object::new();
        for (key, text) in [
            ("code", Some(refusal.code.as_str())),
            ("path", refusal.path.as_deref()),
            ("message", Some(&refusal.message)),
        ] {
            let _ = js_sys::Reflect::set(&object, &key.into(), &text.into());
        }
        object.into()
    }
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = encodeScene)]
pub fn encode_scene(text: &str) -> Result<String, Refusal> {
    Ok(link::encode(&Document::parse(text)?))
}

#[wasm_bindgen(js_name = decodeScene)]
pub fn decode_scene(link: &str) -> Result<String, Refusal> {
    Ok(link::decode(link)?.text())
}
